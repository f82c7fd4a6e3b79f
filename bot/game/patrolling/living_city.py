"""The house rule by which a district that nobody patrols rolls a shift for itself."""

from collections.abc import Collection, Sequence

from bot.game.city import crimes
from bot.game.patrolling import leads
from bot.store.records import Crime, District, Offer
from bot.store.unit import Unit
from bot.text import words
from rules import disorder
from rules.dice import Dice
from rules.patrol import Slot, roll_shift

Unwatched = tuple[District, Slot]


def is_patrolled(district: District, week: int, with_open_shifts: Collection[str | None]) -> bool:
    return district.patrolled_week == week - 1 or district.key in with_open_shifts


def live_week(unit: Unit, district: District, week: int, dice: Dice) -> tuple[District, list[Unwatched]]:
    shift = roll_shift(district, unit.campaign.rules, dice)
    moments = shift.moments
    net = sum(moment.change for moment in moments)
    after = disorder.move(district, net, unit.campaign.rules)
    unit.log(
        f"Nobody patrolled {district.name}: pool {words.faces(shift.pool)}, "
        f"crimes {words.faces(shift.crimes) or 'none'}, "
        f"net {words.signed(net)}. Disorder {words.moved(district.disorder, after.disorder)}.",
        week=week,
        district=district,
        disorder=after.disorder,
    )
    return after, [(after, moment.crime) for moment in moments if moment.crime]


def worst(unwatched: Sequence[Unwatched]) -> list[Unwatched]:
    """The gravest crime, if there is any. Of equals, the one where Disorder is highest."""
    return sorted(unwatched, key=lambda it: (it[1].rating, it[0].disorder, it[0].rolls_as))[-1:]


def offer_lead(unit: Unit, district: District, slot: Slot, table: Sequence[Crime], earlier: Sequence[Offer]) -> Offer:
    leads.make_room(unit, earlier)
    possible = crimes.among(table, district.key)[slot]
    return leads.offer(unit, district, possible[unit.campaign.week % len(possible)].name)
