"""What the GM is told after acting on a case."""

from collections.abc import Sequence

from bot.game.casework import case_changes, endings
from bot.game.casework.case_changes import Edited
from bot.game.casework.endings import Turned, WhoIsArrested
from bot.game.casework.reports import Filed
from bot.news import public_cases
from bot.store.records import Campaign, Case, MilestoneKind, Offer, Visibility
from bot.text import words
from cogs.cases.gm import cards
from cogs.cases.gm.phrases import case_name
from cogs.cases.routes import Arrest, DeleteCase, HideCase, ShowCase, WithdrawCase
from cogs.desk.gm.offers import offer
from cogs.gangs import gm as gang_cards
from cogs.odds import gm as gm_odds
from cogs.reports.gm.cards import audience
from cogs.ui import notices
from cogs.ui.card import DIVIDER, Block, Button, Card, Colour, Emphasis, Item, Option, Picker, confirmation
from cogs.ui.text import bold, channel, run_on, safe, small
from cogs.weeks.gm import cards as week_cards
from rules.investigation import Status
from rules.odds import case_odds

OFFERS_SHOWN = 4
VERBS = {
    MilestoneKind.QUESTIONING: "Questioning in",
    MilestoneKind.REOPENED: "Reopened",
    MilestoneKind.ARRESTED: "An arrest in",
    MilestoneKind.CLOSING_IN: "Closing in on",
}


def _offers(offers: Sequence[Offer]) -> list[Block]:
    rest = [small(f"{len(offers) - OFFERS_SHOWN} more are in `/status`.")] if offers[OFFERS_SHOWN:] else []
    return [*map(offer, offers[:OFFERS_SHOWN]), *rest]


def _card(case: Case, verb: str, blocks: Sequence[Block], colour: Colour = Colour.GM) -> Card:
    return Card(cards.title(case, verb), blocks, [Button("Show the case", ShowCase(case.key))], colour=colour)


def filed(it: Filed, campaign: Campaign, problems: Sequence[str]) -> Card:
    case = it.case
    blocks: list[Block] = [
        small(safe(cards.whereabouts(case))),
        *cards.suspects(case),
        *cards.clues(case),
        *cards.numbers(case),
    ]
    blocks += [DIVIDER, *gm_odds.forecast(case_odds(case)), *_offers(it.offers)]
    blocks += [audience(case.visibility, campaign.news_channel), *problems]
    if it.chose_news_channel and not problems:
        blocks.append(small("I can post there. `/week schedule channel` moves the news."))
    blocks.append(week_cards.next_update(campaign))
    if it.started_clock:
        blocks.append(
            small(f"The weekly update has started: {week_cards.rhythm(campaign)}. `/week schedule` changes it.")
        )
    return _card(case, "Filed", blocks, Colour.GOOD)


def _why_no_change(case: Case) -> str:
    if not case.to_pass:
        return (
            "**This does not change how the case ends**, since the police have no clue left to find. "
            "You can still take a clue away, move the end, or close the case now."
        )
    if case.passes:
        return f"**This does not change the odds.** Only {case.to_pass[0].label} against the DC matters now, and time."
    return "**This does not change the odds.** It takes a larger change to the DC, a skill or the length."


def adjusted(old: Case, new: Case) -> Card:
    before, after = case_odds(old), case_odds(new)
    compared = [f"Before: {gm_odds.endings(before)}", f"After: {gm_odds.endings(after)}"]
    unchanged = gm_odds.endings(before) == gm_odds.endings(after) and before.last_week == after.last_week
    blocks = [
        f"From next week: {case_changes.adjustments(old, new)}.",
        *([_why_no_change(new)] if unchanged else compared),
    ]
    return _card(new, "Adjusted", [*blocks, small(gm_odds.timing(after)), *gm_odds.warnings(after)])


def turned(it: Turned, campaign: Campaign) -> Card:
    case = it.case
    told = audience(case.visibility, campaign.news_channel)
    if case.visibility is not Visibility.SECRET and campaign.news_channel:
        told = f"Players are told in {channel(campaign.news_channel)}."
    others = [case_name(each.number, each.title, each.visibility) for each in it.also_answers_for]
    if case.visibility is Visibility.SECRET and any(
        each.visibility is not Visibility.SECRET for each in it.also_answers_for
    ):
        told = "🔒 Players see nothing of this case, but are told of the arrest for the ones that they know."
    blocks = [
        cards.progress(case),
        *cards.suspects(case),
        *run_on("It also answers for ", others),
        *map(gang_cards.blow, it.blows),
        told,
        *_offers(it.offers),
    ]
    return _card(case, VERBS.get(it.how, "Closed"), blocks)


@notices.refused.register
def _who_is_arrested(it: WhoIsArrested, *, is_gm: bool) -> Card:
    options = [Option(name, key) for key, name in endings.at_large(it.case).items()]
    picker = Picker("Who is arrested?", Arrest(it.case.key, it.overruled), options, many=True)
    blocks = ["Pick everyone whom the police arrest. Nothing has changed yet."]
    return Card(cards.title(it.case, "An arrest in"), blocks, pickers=[picker], colour=Colour.GM)


def _seen(case: Case) -> str:
    """What players have had of a case that was not secret."""
    parts = ["its title, district and agency"]
    if case.week > 0:
        parts.append(f"its news up to week {case.week}")
    if case.visibility is Visibility.PUBLIC:
        parts.append("its rolls and DC")
    if case.named:
        parts.append(f"the {'names' if case.named[1:] else 'name'} of {words.counted(len(case.named), 'suspect')}")
    return words.listed(parts)


def _withdrawal(it: Edited) -> list[Block]:
    if not (posts := it.posts_that_told_more):
        return []
    text = f"It is in {words.counted(posts, 'post')} that I can still edit."
    return [Item(text, Button("Withdraw", WithdrawCase(it.case.key), Emphasis.GRAVE))]


def edited(it: Edited, campaign: Campaign) -> Card:
    old, case = it.old, it.case
    blocks: list[Block] = [cards.progress(case), *cards.suspects(case)]
    if (old.witness.name, old.evidence.name) != (case.witness.name, case.evidence.name):
        blocks += cards.clues(case)
        if not old.public_number and case.public_number:
            blocks.append(
                small("Its clues have new names, so that nothing shows that it was secret. **More** renames them.")
            )
    if case.visibility is Visibility.SECRET and case.public_number:
        how = "have been told" if old.in_the_news or it.posts_that_told_more else "could look up"
        blocks.append(f"🔒 From now on players see nothing of this case. Until now they {how} {_seen(old)}.")
    else:
        blocks.append(audience(case.visibility, campaign.news_channel))
    if case.visibility is not Visibility.SECRET and (
        old.visibility is Visibility.SECRET or {*case.named} - {*old.named}
    ):
        blocks += run_on("Players can now read the names: ", map(bold, public_cases.named(case)))
    let_go = (name for key, name in old.names.items() if key in {*old.arrested} - {*case.arrested})
    blocks += run_on("⚠️ No longer arrested or held for it, unless you `/undo`: ", map(bold, let_go))
    if case.suspect_keys != old.suspect_keys and case.status is Status.OPEN:
        blocks.append(small("Heat counts when a case is filed, so its DC stays."))
    if case.next_line and case.next_line != old.next_line:
        when = "Once the case is no longer secret" if case.visibility is Visibility.SECRET else "Next in the news"
        blocks.append(f"{when}: *{safe(case.next_line)}*")
    unprinted = [old.next_line] if old.next_line != case.next_line else []
    unprinted += (each.line for each in old.milestones if each not in case.milestones)
    blocks += (small(f"No longer to be printed: {safe(line)}") for line in unprinted[:OFFERS_SHOWN] if line)
    blocks += _withdrawal(it)
    for other in it.still_known[:OFFERS_SHOWN]:
        text = f"Players still know of {case_name(other.number, other.title)}, with {safe(other.agency)}."
        blocks.append(Item(text, Button("Hide it too", HideCase(other.key))))
    return _card(case, "Edited", blocks)


def withdrawn(posts: int) -> Card:
    told = f"I am editing {words.counted(posts, 'post')} to say only what players may know now."
    return Card("", [told if posts else "No post that I can edit tells of it."], colour=Colour.GOOD)


def ask_to_delete(case: Case, going: Sequence[str]) -> Card:
    blocks = [
        notices.also_removes(["its rolls", *going] if case.week else going),
        "This is for a report filed by mistake. To end a real case, use `/case close`.",
    ]
    return confirmation(f"{cards.title(case, 'Delete')}?", blocks, DeleteCase(case.key))


def deleted(it: Edited) -> Card:
    return Card("", [f"Deleted {case_name(it.case.number, it.case.title)}.", *_withdrawal(it)], colour=Colour.GOOD)
