"""A player's own moves: the choice, its stakes, and what came of it. None of these gives a DC."""

from collections.abc import Iterator

from bot.news.characters import OwnCharacter
from bot.news.moves import Choices, MoveAnswered, MoveLost, OwnMove, dice, named
from bot.news.openings import Opening
from bot.text import words
from bot.text.markup import clip
from cogs.moves.routes import OpenMoveForm, ReadAnswer, WithdrawMove
from cogs.ui.card import Block, Button, Card, Colour, Emphasis, Item, Option
from cogs.ui.form import LONGEST_ROLL, Form, PickField, TextField
from cogs.ui.layout import MAX_OPTIONS
from cogs.ui.text import bold, dotted, paragraphs, quoted, safe, small
from rules import heat, moves
from rules.investigation import Status
from rules.moves import Effect, MoveKind, MoveOutcome, Result, Verdict
from rules.standing import Standing

WITHDRAWN = Card(
    "", ["Withdrawn. You still have your move for this week."], [Button("Act", OpenMoveForm(), Emphasis.MAIN)]
)
_IN_A_WORD = {Effect.GONE: "gone", Effect.FOUND: "found", Effect.ARRESTED: "arrest", Effect.GOT_AWAY: "gets away"}
_CAME_OF_IT = {
    (MoveKind.COVER_UP, Effect.NOTHING): "It has not slowed the police at all, and you were noticed.",
    (MoveKind.COVER_UP, Effect.HARDER): "The trail is harder to follow.",
    (MoveKind.TAMPER, Effect.GUARDED): "It failed, and was reported. The police now guard {target}.",
    (MoveKind.TAMPER, Effect.GONE): "The police have lost {target} for good.",
    (MoveKind.ASSIST, Effect.HARDER): "You followed a false trail, and the case is harder for it.",
    (MoveKind.ASSIST, Effect.EASIER): "You found no clue, but you have narrowed the search.",
    (MoveKind.ASSIST, Effect.FOUND): "You found a clue: {target}.",
    (MoveKind.GUARD, Effect.GUARDED): "Nobody will get to {target} now.",
    (MoveKind.RAID, Effect.GOT_AWAY): "The raid missed {target}, and the manhunt is off.",
    (MoveKind.RAID, Effect.ARRESTED): "You have arrested {target}.",
}


def in_brief(outcome: MoveOutcome) -> str:
    parts = (
        f"{abs(outcome.dc)} {outcome.effect}" if outcome.dc else _IN_A_WORD.get(outcome.effect),
        f"heat {words.signed(outcome.heat)}" if outcome.heat else "",
        "Disorder rises" if outcome.disorder else "",
        "any scheme ends" if outcome.ends_scheme else "",
        "reported" if outcome.is_reported else "",
    )
    return ", ".join(filter(None, parts))


def stakes(kind: MoveKind, their_heat: int) -> str:
    """What each result would do and cost, for someone with this much heat."""
    by_outcome: dict[str, list[str]] = {}
    for result in Result:
        outcome = moves.listed_outcome(kind, moves.as_counted(result, their_heat))
        by_outcome.setdefault(in_brief(outcome), []).append(result)
    return " · ".join(f"{'/'.join(results).capitalize()}: {outcome}" for outcome, results in by_outcome.items())


def _urgency(it: Opening) -> str:
    """What a player needs to know of a case, to choose between its moves and another's."""
    if it.kind is MoveKind.GUARD:
        return "threatened"
    if it.countdown is not None:
        return f"solved within {words.counted(it.countdown, 'week')}"
    return it.case.status.label.lower() if it.case.status is not Status.OPEN else f"{it.clues_held} of 2 clues"


def _option(it: Opening, their_heat: int) -> Option:
    what = clip(named(it.kind, it.clue, it.target), 42)
    label = f"{what} ({clip(it.case.title, 32)}: {_urgency(it)})"
    detail = (
        stakes(it.kind, their_heat)
        if it.kind in moves.ROLLED
        else "Safe for good, with no roll. Unguarded, it is lost 1 time in 2."
    )
    return Option(label, f"{it.kind}/{it.case.key}/{it.clue or it.suspect or ''}", detail=detail)


def standing(character: OwnCharacter | None) -> str:
    """A character's heat and standing, in plain text."""
    if character is None:
        return ""
    name = clip(character.name, 24)
    if character.standing is Standing.CUSTODY:
        return f"{name} is in custody, and can only try something else."
    if character.standing is Standing.CONVICTED:
        return f"{name} is in jail. For any move but the last, name a new character."
    wanted = " and is wanted" if character.standing is Standing.WANTED else ""
    if character.heat is None:
        return f"{name} is wanted." if wanted else ""
    watched = ": watched, so results count one step worse" if heat.is_watched(character.heat) else ""
    return f"{name} has heat {character.heat} of {heat.MAX_HEAT}{watched}{'' if watched else wanted}."


def form(choices: Choices, case: str) -> Form:
    character = choices.character
    is_in_jail = character is not None and character.standing is Standing.CONVICTED
    their_heat = character.heat or 0 if character else 0
    always = [Option("Something else", MoveKind.OTHER, detail="Say what you do, and the GM answers.")]
    if choices.may_lie_low:
        always.insert(0, Option("Lie low", MoveKind.LIE_LOW, detail="Heat −1, with no roll."))
    options = [_option(it, their_heat) for it in choices.openings[: MAX_OPTIONS - len(always)]]
    more = "/case act reaches the rest." if choices.openings[len(options) :] else ""
    lowest = moves.lowest_totals(choices.usual_bonus)
    results = [
        Option(it.label, it, detail=f"On a d20, a total of {lowest[it]} or more" if it in lowest else None)
        for it in Result
    ]
    rolls = f"Leave this and the next empty, and I roll a d20 {words.signed(choices.usual_bonus)}."
    name = character.name if character else ""
    fields: list[TextField | PickField] = [
        PickField("move", "Your move this week", options + always, standing(character) or more or None),
        TextField(
            "character",
            "Your character",
            choices.longest_name,
            name,
            "The paper names them only for helping the law.",
            required=True,
        ),
        TextField("what", "How?", choices.longest_words, hint="Only the GM reads this.", long=True),
        PickField("result", "Rolled your own dice?", results, rolls, required=False),
        TextField(
            "check",
            "Or a d20 total, or a bonus",
            LONGEST_ROLL,
            hint="17 is a total. +7 is a bonus for me to roll with.",
        ),
    ]
    # Once the character is known, only the first field needs a touch.
    return Form(
        "Act", OpenMoveForm(case), [fields[0], *fields[2:], fields[1]] if character and not is_in_jail else fields
    )


def _what(move: OwnMove) -> str:
    return dotted(bold(named(move.kind, move.clue, move.target)), move.case and safe(move.case))


def _came_of_it(move: OwnMove) -> str:
    target = bold(move.target) if move.target else "it"
    sentence = _CAME_OF_IT.get((move.kind, move.effect), "") if move.effect else ""
    if move.kind is MoveKind.RAID and move.counted is Result.PARTIAL and sentence:
        sentence += " It was rough, and the district did not like it."
    cost = f"Heat {words.signed(move.heat)}." if move.heat else ""
    return " ".join(filter(None, (sentence.format(target=target), cost)))


def _withdrawal(move: OwnMove, text: str) -> Item:
    return Item(text, Button("Withdraw", WithdrawMove(move.key)))


def line(move: OwnMove) -> Block:
    """One of their moves, on a case's card."""
    if move.verdict is Verdict.WAITING:
        return _withdrawal(move, f"{_what(move)}\nYour move is **waiting for the GM**.")
    told = _came_of_it(move) or f"Your move was **{move.verdict}**."
    return "\n".join((f"{_what(move)}: {told}", *quoted(move.answer)))


def _heat(move: OwnMove, character: OwnCharacter | None) -> Iterator[str]:
    if character and character.heat is not None and (character.heat or move.heat) and not character.standing.is_held:
        yield f"🔥 {safe(standing(character))}"


def sent(move: OwnMove, character: OwnCharacter | None, *, can_post_here: bool) -> Card:
    blocks: list[Block] = [dotted(_what(move), dice(move)), *quoted(move.what)]
    if move.kind in moves.ROLLED:
        blocks.append(small(stakes(move.kind, character.heat or 0 if character else 0)))
    told = "I will tell you here when they answer."
    if not can_post_here:
        told = "I cannot post here, so I will tell you with the news when they answer."
    return Card("Sent to the GM", [*blocks, _withdrawal(move, small(told))], colour=Colour.GOOD)


def turn_taken(move: OwnMove) -> Card:
    blocks = [line(move), small("You get another move after the next update.")]
    return Card("You have made your move for this week", blocks, colour=Colour.MUTED)


def answered(news: MoveAnswered, post_key: str) -> Card:
    read = Button("Read the answer", ReadAnswer(news.move, post_key), Emphasis.MAIN)
    return _for_player(news.player, "The GM has answered your move.", "Only you can read the answer.", read)


def lost(news: MoveLost, post_key: str) -> Card:
    again = Button("Act", OpenMoveForm(post=post_key), Emphasis.MAIN)
    why = "The GM has taken it back, or the case that it was on. You can make another."
    return _for_player(news.player, "Your move no longer stands.", why, again)


def _for_player(player: int, headline: str, line: str, button: Button) -> Card:
    return Card("", [line], [button], notifies=[*filter(None, [player])], notification=f"🎲 {headline}")


def answer(move: OwnMove, character: OwnCharacter | None) -> Card:
    is_allowed = move.verdict is Verdict.ALLOWED
    counts_as_another = move.result and move.counted and move.counted is not move.result
    blocks = [
        dotted(_what(move), None if move.result else dice(move)),
        *map(small, paragraphs(" ".join(move.what.split()))),
    ]
    blocks += [small(f"Your {move.result} counted as a {move.counted}.")] if counts_as_another else []
    blocks += [*filter(None, [_came_of_it(move)]), *quoted(move.answer), *_heat(move, character)]
    if move.verdict is Verdict.REFUSED:
        blocks.append(small("It has cost you nothing."))
    title = (
        move.counted.label
        if move.counted
        else "Your move is waiting for the GM"
        if move.verdict is Verdict.WAITING
        else f"Your move is {move.verdict}"
    )
    buttons = [Button("Act", OpenMoveForm(), Emphasis.MAIN)] if move.verdict is Verdict.REFUSED else []
    colour = Colour.ALARM if move.counted is Result.BOTCH else Colour.GOOD if is_allowed else Colour.MUTED
    return Card(title, blocks, buttons, colour=colour)
