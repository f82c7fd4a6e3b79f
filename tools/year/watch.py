"""A city watch of two squads. One calms the worst district, and the other goes after the gang."""

from bot.game.casework import moves
from bot.game.gangs import gang_editing
from bot.store.records import Case, District, Gang, OfferKind
from rules.patrol import Pace
from tools.year.table import USUALLY_TAKEN, Table

SQUADS = (("Carrow", "Nib"), ("Ida Fairfax", "Tansy"))
OWN_GANGS = (
    ("the Red Eels", "Mother Pike, Sprat, Long Tom, Gudgeon"),
    ("The Candle Club", "Deacon, Snuff, Wax Annie, Taper"),
    ("Harker's Crew", "Jo Harker, Mule, Penny Black, Stitch"),
)
HANDLED, WEEKS_PER_LEAD = 0.75, 5


class Watch(Table):
    taken = (*USUALLY_TAKEN, OfferKind.STRIKE, OfferKind.GANG_LEAD, OfferKind.NEXT_GANG, OfferKind.LANDMARK)
    characters = tuple(name for squad in SQUADS for name in squad)

    async def take_turns(self):
        await self._bring_in_a_gang()
        worst = sorted(await self.all(District), key=lambda it: (-it.disorder, it.name))
        turf = [name for gang in await self.all(Gang, is_broken=False) for name in gang.turf]
        hunted = next((it for it in worst if it.name in turf), worst[1])
        calming, hunting = SQUADS[:: -1 if self.week % 2 else 1]
        await self.patrol(next(it for it in worst if it is not hunted).name, Pace.FAST, HANDLED, ", ".join(calming))
        await self.patrol(hunted.name, self.choices.choice((Pace.NORMAL, Pace.CAUTIOUS)), HANDLED, ", ".join(hunting))
        if self.answers and not self.week % WEEKS_PER_LEAD:
            for lead in (await self.on_offer(OfferKind.LEAD))[:1]:
                await self.take(lead)
        if await self.all(Case):
            await self._act()

    async def _bring_in_a_gang(self):
        """With no starter city, the GM makes one up whenever the last is broken."""
        gangs = await self.all(Gang)
        if not any(it.origin or not it.is_broken for it in gangs) and OWN_GANGS[len(gangs) :]:
            name, members = OWN_GANGS[len(gangs)]
            await gang_editing.add(self.context, name, self.districts[len(gangs)], members)

    async def _act(self):
        """Two of the four do the most pressing thing that Act lists: a guard, a raid or an assist."""
        for seat in self.choices.sample(range(len(self.characters)), len(SQUADS)):
            for opening in (await moves.choices(self.player(seat), "")).openings[:1]:
                await self.move(seat, self.characters[seat], opening.kind, opening)
