from collections.abc import Mapping

from bot.game.gangs.unguarded import Unguarded
from bot.store.records import Case, District, Gang
from bot.text import words
from cogs.cases.gm.phrases import case_name
from cogs.gangs.player import MARK
from cogs.ui.card import DIVIDER, Card, Colour
from cogs.ui.text import bar, bold, dotted, percent, safe, small
from rules.house import HouseRules, Rule
from rules.investigation import ENDINGS, Status
from rules.keys import total
from rules.odds import CaseOdds, Spread, case_odds, mean, quantile, reaction_odds, shift_odds
from rules.patrol import Outcome, Pace


def _middle(spread: Spread) -> tuple[int, int]:
    return quantile(spread, 0.1), quantile(spread, 0.9)


def _chances(by_ending: Mapping[Status, float]) -> str:
    return dotted(*(f"{ending.label} **{percent(by_ending[ending])}**" for ending in reversed(ENDINGS)))


def endings(odds: CaseOdds) -> str:
    return _chances(odds.endings)


def timing(odds: CaseOdds) -> str:
    early, late = _middle(odds.last_week)
    usual = f" (usually {early} to {late})" if early != late else ""
    weeks = words.counted(quantile(odds.last_week, 0.5), "week")
    about = "about " if len(odds.last_week) > 1 else ""
    return f"It should last {about}{weeks} in all{usual}."


def warnings(odds: CaseOdds) -> list[str]:
    hopeless = "⚠️ **This case cannot be solved.** The police still roll each week."
    return [] if odds.endings[Status.SOLVED] else [hopeless]


def forecast(odds: CaseOdds) -> list[str]:
    return [endings(odds), small(timing(odds)), *warnings(odds)]


def if_guarded(gang: str) -> str:
    return f"{MARK} That is if every threat of {bold(gang)} meets a guard."


def with_no_guard(it: Unguarded | None) -> list[str]:
    return [f"{if_guarded(it.gang)} With none: {_chances(it.endings)}"] if it else []


def case(it: Case, unguarded: Unguarded | None) -> Card:
    odds = case_odds(it)
    needs = [f"{skill.label} needs {max(1, it.d20_needed(skill))} or more on the d20." for skill in it.to_pass]
    blocks = [
        f"{case_name(it.number, it.title)} · week {it.week} of {it.last_week}",
        *(
            f"{bar(odds.endings[ending])} {ending.label} **{percent(odds.endings[ending])}**"
            for ending in reversed(ENDINGS)
        ),
        timing(odds),
        *map(small, needs),
        *warnings(odds),
    ]
    blocks += with_no_guard(unguarded)
    return Card("The odds of a case", blocks, colour=Colour.GM)


def _average(spread: Spread) -> str:
    return f"{mean(spread):+.1f}".replace("-", "−")


def _change(spread: Spread) -> str:
    low, high = map(words.signed, _middle(spread))
    rises = sum(chance for net, chance in spread.items() if net > 0)
    return f"Disorder {_average(spread)} (usually {low} to {high}). It rises {percent(rises)} of the time."


def _setback(spread: Spread) -> str:
    how_often = percent(1 - spread[0])
    return f"If all are handled: scheme −{mean(spread):.2f} on average. It is set back {how_often} of the time."


def patrol(district: District, house: HouseRules, gang: Gang | None = None) -> Card:
    blocks = [
        f"{words.counted(total(district.pool), 'die', 'dice')} a shift, at Disorder {words.figure(district.disorder)}."
    ]
    blocks += [f"{MARK} The turf of {bold(gang.name)}, whose scheme is at {gang.progress}."] if gang else []
    for pace in Pace:
        blocks.append(
            f"**{pace.label}**: an encounter in **{percent(shift_odds(district, house, pace).encounter)}** of shifts"
        )
        for outcome, condition in zip(Outcome, ("If all are handled", "If all escape"), strict=True):
            blocks.append(small(f"{condition}: {_change(shift_odds(district, house, pace, outcome).net)}"))
        blocks += [small(f"{MARK} {_setback(shift_odds(district, house, pace).setback)}")] if gang else []
    if Rule.LIVING_CITY in house:
        blocks += ["**A week with no patrol**", small(_change(shift_odds(district, house, None).net))]
    floor = "" if Rule.NEGATIVE_DISORDER in house else " Disorder stops at 0."
    blocks += [small(f"“Usually” is at least 8 times in 10.{floor}"), DIVIDER, "**A shock today**"]
    blocks += (
        f"{bar(chance)} {mood.label} {percent(chance)}" for mood, chance in reaction_odds(district.disorder).items()
    )
    return Card(f"The odds in {safe(district.name)}", blocks, colour=Colour.GM)
