"""A crew of four. Two of them do a crime every third week, and each makes a move in every week."""

from itertools import count

from bot.game.casework import moves
from bot.news import characters
from rules import heat
from rules.investigation import Status
from rules.moves import MoveKind
from rules.police import Skill
from rules.standing import Standing
from tools.year.table import Table

WEEKS_PER_CRIME = 3
CREW = ("Nightjar", "Old Mo", "Vex", "Tansy Quill")
RECRUITS = ("Brass", "Little Wick", "Jory Finch", "Sixpence", "Dace", "Lark Ames", "Nib", "Marlow")
TITLES = (
    "The ferry job",
    "The warehouse fire",
    "The forged will",
    "A theft at the mint",
    "Blackmail of a judge",
    "The missing clerk",
    "The payroll snatch",
    "Bombing at the archive",
    "The false auction",
    "A break-in at the embassy",
    "The poisoned toast",
    "The vault job",
    "The stolen portrait",
    "A ransom for the heir",
    "The rigged fight",
    "The customs swindle",
    "Sabotage at the pumps",
    "The last big score",
)


class Outlaws(Table):
    async def set_up(self):
        await super().set_up()
        self.crew, self.culprits = [*CREW], {}
        self.recruits = (name + " Junior" * again for again in count() for name in RECRUITS)

    async def take_turns(self):
        free = await self._free()
        number, since = divmod(self.week, WEEKS_PER_CRIME)
        if free and not since:
            title = TITLES[number]
            self.culprits[title] = self.choices.sample([it.name for it in free.values()], min(2, len(free)))
            await self.file(title, self.culprits[title])
        for seat, character in free.items():
            await self._act(seat, character)

    async def _free(self):
        """The characters who are at large, by seat. A convict's player comes back with a recruit."""
        free = {}
        async with self.context.reading() as reader:
            for seat, name in enumerate(self.crew):
                character = await characters.own(reader, self.player(seat).member, name)
                if character.standing is Standing.CONVICTED:
                    self.crew[seat] = next(self.recruits)
                elif not character.standing.is_held:
                    free[seat] = character
        return free

    async def _act(self, seat, character):
        """Get to a clue once the police have both, unless watched. Or lie low if warm, or cover up their own crime."""
        openings = (await moves.choices(self.player(seat), "")).openings
        dangers = [
            it
            for it in openings
            if it.kind is MoveKind.TAMPER and (it.clues_held == len(Skill) or it.case.status is not Status.OPEN)
        ]
        cover_ups = [
            it for it in openings if it.kind is MoveKind.COVER_UP and character.name in self.culprits[it.case.title]
        ]
        if dangers and not heat.is_watched(character.heat or 0):
            await self.move(seat, character.name, MoveKind.TAMPER, self.choices.choice(dangers))
        elif character.heat:
            await self.move(seat, character.name, MoveKind.LIE_LOW)
        elif cover_ups:
            await self.move(seat, character.name, MoveKind.COVER_UP, cover_ups[0])
