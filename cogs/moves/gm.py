"""A player's move, as the GM sees it."""

from collections.abc import Iterator, Sequence
from hashlib import blake2s

from bot.game.casework.move_answers import Answered
from bot.news.forecasts import Forecast, WaitingMove
from bot.news.moves import dice, named
from bot.store.fields import MAX_MOVE_TEXT
from bot.store.records import Case, Move, Verdict
from bot.text import words
from cogs.cases.gm.phrases import case_name
from cogs.cases.routes import AdjustCase, ShowCase
from cogs.desk.gm.offers import offer
from cogs.gangs import gm as gang_cards
from cogs.moves.routes import AllowAll, AnswerMove, DecideMove
from cogs.ui.card import Block, Button, Card, Colour, Emphasis, Item, Option
from cogs.ui.form import Form, PickField, TextField
from cogs.ui.text import bold, dotted, member, percent, quoted, safe, small
from rules import gangs, heat
from rules.investigation import Status
from rules.moves import Effect, MoveKind, Result
from rules.odds import case_odds


def _heading(move: Move, case: Case | None) -> str:
    who = f"{bold(move.character)} ({member(move.player)})" if move.character else member(move.player)
    what = safe(named(move.kind, move.clue, move.target))
    return dotted(f"{who}: {what}", case_name(case.number, case.title, case.visibility) if case else None)


def _result(move: Move, it: Forecast) -> str:
    if not it.counted:
        return dice(move)
    why = "watched" if heat.is_watched(it.heat) else "your ruling"
    changed = f" ({why}, from {it.result})" if it.counted is not it.result else ""
    return dotted(f"**{it.counted.label}**{changed}", None if move.result else dice(move))


def _effects(move: Move, case: Case | None, it: Forecast) -> Iterator[str]:
    outcome, clue = it.outcome, case and it.clue and bold(case.named_clue(it.clue).name)
    target = bold(move.target or "")
    yield from filter(
        None,
        [
            {
                Effect.FOUND: f"the police have {clue}",
                Effect.GONE: f"{clue} is gone",
                Effect.GUARDED: f"{clue} is guarded",
                Effect.ARRESTED: f"{target} is arrested",
                Effect.GOT_AWAY: f"the manhunt for {target} is off",
            }.get(outcome.effect)
        ],
    )
    if case and it.after and outcome.dc:
        yield f"DC {words.moved(case.dc, it.after.dc)}"
    if outcome.disorder and case and case.district:
        yield f"Disorder {words.signed(outcome.disorder)} in {safe(case.district)}"
    for gang in it.gangs:
        after = 0 if outcome.ends_scheme else gangs.moved(gang.progress, -gangs.SETBACK_FOR_AN_ARREST)
        is_boss = gang.member_keys[0] == move.suspect_key and gang.turf[1:]
        yield f"the scheme of {safe(gang.name)} {words.moved(gang.progress, after)}"
        yield from [f"it loses {safe(gang.turf[-1])}"] if is_boss else []
    heats = {each.name: each.heat for each in it.suspects} or ({move.character: 0} if move.character else {})
    for name, was in heats.items():
        if was != (now := heat.changed(was, outcome.heat)):
            yield f"heat {words.moved(was, now)}" + ("" if move.character else f" for {safe(name)}")
    if outcome.is_reported:
        yield "you are offered a report of it"


def _odds(before: Case | None, after: Case | None) -> str:
    if not (before and after) or before.status is not Status.OPEN or after == before:
        return ""
    was, now = (percent(case_odds(case).endings[Status.SOLVED]) for case in (before, after))
    return f"Solved **{was} → {now}**" if was != now else f"Solved stays **{now}**"


def _forecast(move: Move, case: Case | None, it: Forecast) -> list[str]:
    if it.obstacle:
        return [f"It can no longer matter, so it is given back. {safe(it.obstacle)}"]
    odds = "" if it.outcome.effect is Effect.GUARDED else _odds(case, it.after)
    effects = ", ".join(_effects(move, case, it)) or "it changes nothing by itself"
    return [*filter(None, (_result(move, it), dotted(effects[0].upper() + effects[1:], odds)))]


def _cautions(move: Move, it: Forecast) -> Iterator[str]:
    if it.is_second and not it.obstacle:
        yield small("⚠️ That player has another move in the same week.")
    if it.shows_heat and move.character and not it.obstacle:
        name = safe(it.suspects[0].name if it.suspects else move.character)
        yield small(f"👁️ If you allow this, that player sees the heat of {name} from now on.")


def _text(waiting: WaitingMove) -> str:
    move, case, it = waiting.move, waiting.case, waiting.forecast
    assert it
    return "\n".join(
        (f"🎲 {_heading(move, case)}", *quoted(move.what), *_forecast(move, case, it), *_cautions(move, it))
    )


def block(waiting: WaitingMove, *, is_brief: bool = False) -> Item:
    """A waiting move with its buttons. A brief one has only **Allow**."""
    key = waiting.move.key
    allow, refuse = (
        Button("Allow", DecideMove(key, allow=True), Emphasis.GOOD),
        Button("Refuse", DecideMove(key, allow=False)),
    )
    answer = Button("Answer", AnswerMove(key))
    if waiting.forecast and waiting.forecast.obstacle:
        return Item(_text(waiting), Button("Give it back", DecideMove(key, allow=False)))
    return Item(_text(waiting), allow, [] if is_brief else [refuse, answer])


def allow_all(every: Sequence[WaitingMove]) -> list[Block]:
    """The button for them all, to go under them. It works only while they would all read the same."""
    shown = blake2s("\n".join(it.move.key + _text(it) for it in every).encode(), digest_size=5).hexdigest()
    text = small(f"All {len(every)}, in that order. To refuse one or change its result, use the **Inbox**.")
    return [Item(text, Button("Allow all", AllowAll(shown), Emphasis.GOOD))] if every[1:] else []


def requests(every: Sequence[WaitingMove]) -> Card:
    return Card("Waiting moves", [*map(block, every), *allow_all(every)], colour=Colour.GM)


def request(it: WaitingMove) -> Card:
    if it.move.verdict is Verdict.WAITING:
        return Card("A move", [block(it)], colour=Colour.GM)
    answer = ["**The answer**", *quoted(it.move.answer)] if it.move.answer else []
    told = [dotted(_heading(it.move, it.case), it.move.counted and it.move.counted.label), *quoted(it.move.what)]
    return Card(f"Move {it.move.verdict}", [*told, *answer], colour=Colour.MUTED)


def answer_form(waiting: WaitingMove) -> Form:
    verdicts = [Option("Allow", Verdict.ALLOWED, chosen=True), Option("Refuse", Verdict.REFUSED)]
    fields: list[TextField | PickField] = [PickField("verdict", "Your decision", verdicts)]
    if counted := waiting.forecast and waiting.forecast.counted:
        results = [Option(it.label, it, it is counted) for it in Result]
        fields.append(PickField("result", "The result", results, "One that you choose counts as it is."))
    fields.append(TextField("answer", "Your words", MAX_MOVE_TEXT, hint="Only that player reads them.", long=True))
    move = waiting.move
    return Form(named(move.kind, move.clue, move.target), AnswerMove(move.key), fields)


def answered(*every: Answered) -> Card:
    blocks: list[Block] = []
    for it in every:
        is_refused = it.move.verdict is Verdict.REFUSED and not it.forecast.obstacle
        told = ["Nothing has changed."] if is_refused else _forecast(it.move, it.case, it.forecast)
        broken = [gang_cards.blow(each) for each in it.blows if each.after.is_broken]
        blocks += ["\n".join((_heading(it.move, it.case), *told, *broken)), *map(offer, it.offers)]
    first, *others = every
    buttons = [Button("Show the case", ShowCase(first.case.key))] if first.case and not others else []
    if first.case and buttons and first.move.kind is MoveKind.OTHER and first.case.status is Status.OPEN:
        buttons.append(Button("Adjust", AdjustCase(first.case.key)))
    title = f"{len(every)} moves answered" if others else f"Move {first.move.verdict}"
    return Card(title, blocks, buttons, colour=Colour.GM)


def line(move: Move) -> str:
    who = safe(move.character) if move.character else member(move.player)
    what = safe(named(move.kind, move.clue, move.target))
    return small(dotted(f"Game week {move.week}, {who}: {what}", move.counted or dice(move)))
