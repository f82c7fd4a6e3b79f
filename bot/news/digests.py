"""A digest as the GM reads it: with a hook for each breakthrough, and with what waits at that moment."""

from dataclasses import replace

from bot.context import Context
from bot.news import forecasts, open_offers, writing
from bot.news.briefings import Account, Digest, DigestBacklog, Hook, Progress
from bot.news.voices import case_facts, voice_of
from bot.store.reader import Reader
from bot.store.records import Case, Offer, Shift
from bot.store.retention import has_lapsed
from rules.police import Skill


async def read_now(context: Context, digest: Digest) -> Digest:
    async with context.reading() as reader:
        return await as_it_stands(reader, digest)


async def as_it_stands(reader: Reader, digest: Digest) -> Digest:
    live = await _live_offers(reader)
    its_own = tuple(live.pop(offer.key) for offer in digest.offers if offer.key in live)
    others = (it for it in live.values() if it.is_on_desk)
    shifts = sorted((it for it in await reader.all(Shift) if not it.finished), key=lambda it: it.waiting_since)
    waiting = DigestBacklog(
        tuple(shifts), tuple(await forecasts.waiting(reader)), tuple(sorted(others, key=lambda it: it.at))
    )
    return replace(digest, cases=await _with_hooks(reader, digest.cases), offers=its_own, waiting=waiting)


async def account_as_it_stands(reader: Reader, account: Account) -> Account:
    live = await _live_offers(reader) if account.offers else {}
    return replace(account, offers=tuple(live[offer.key] for offer in account.offers if offer.key in live))


async def _live_offers(reader: Reader) -> dict[str, Offer]:
    # Those that lapse with real time are gone by the next daily sweep.
    fresh = (it for it in await reader.all(Offer) if not has_lapsed(it, reader.campaign.week, it.at))
    return {it.key: it for it in await open_offers.that_apply(reader, fresh)}


def hook_for(voice: writing.Voice, case: Case, skill: Skill) -> Hook:
    return Hook(case.key, skill, writing.hook(voice, case_facts(case, voice.setting), skill))


async def _with_hooks(reader: Reader, progress: tuple[Progress, ...]) -> tuple[Progress, ...]:
    """Give each breakthrough a hook, while the police still have that clue."""
    if not (passed := [it.number for it in progress if any(roll.passed for roll in it.rolls)]):
        return progress
    voice, cases = await voice_of(reader), {it.number: it for it in await reader.holding(Case, "number", passed)}

    def hooks(it: Progress, case: Case) -> tuple[Hook, ...]:
        found = (roll.skill for roll in it.rolls if roll.passed and roll.week > case.named_clue(roll.skill).since)
        return tuple(hook_for(voice, case, skill) for skill in found if skill in case.held)

    return tuple(replace(it, hooks=hooks(it, cases[it.number])) if it.number in cases else it for it in progress)
