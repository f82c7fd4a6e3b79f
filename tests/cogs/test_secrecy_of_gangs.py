"""The secrecy comparison, for campaigns that differ in gangs, their schemes and members, and the GM's notes."""

from random import Random

import pytest

from bot.game.gangs import threats
from rules.dice import RandomDice
from tests.cogs.test_secrecy import dice
from tests.cogs.test_secrecy_of_people import GameWithPeople
from tests.support import gangs
from tests.support.effort import effort
from tests.support.moves import open_act
from tests.support.server import DOCKS, open_server
from tests.support.sheets import merge

# Players meet the first two. The others are in the gang, on a case or in a cell in one campaign only.
MEMBERS = ("Pike", "Sprat", "Elver", "Loach", "Hoot")
UNMET = MEMBERS[2:]
TITLES = ("Arson", "Heist", "Fraud")


class GameWithGangs(GameWithPeople):
    """Only one of the two campaigns `has_owls`, who never show themselves."""

    has_owls = False

    def unmet(self):
        return self.secrets.sample(UNMET, self.secrets.randrange(3))

    async def set_up(self):
        server, secrets = self.server, self.secrets
        self.absent_gm, self.wall = server.member("absent"), server.guild.create_text_channel("wall")
        server.may_notify.add(server.player.id)
        await server.run("setup", gm_channel=server.private_channel("screen"))
        await server.run("campaign rules", rule="closing_in", enabled=True)
        await server.run("board", where=self.wall)
        for name, disorder in (("Docks", 20), ("Hill", 60), ("Mews", 0)):
            await server.run("district add", **DOCKS | {"name": name, "disorder": disorder + secrets.randrange(5)})
        people = "".join(f"{name},cook,{secrets.random()}\n" for name in ("Marta", "Odo", "Lark", "Wren", "Ida"))
        await merge(server, f"Name,Trade,Notes\n{people}", "People.csv")
        if self.has_owls:
            await server.run("agency add", name="Spooks")
            await server.press("Pause", on=await server.run("gang add", name="Owls", district="Mews", members="Hoot"))
        await server.run("gang add", **gangs.EELS | {"members": ", ".join(["Pike", "Sprat", *self.unmet()])})

    async def hidden_event(self):
        server, secrets = self.server, self.secrets
        secret = [f"#{case['number']}" for case in await self.cases(secret=True)]
        match secrets.randrange(5):
            case 0:
                await gangs.edit(server, scheme=str(secrets.random()), notes=str(secrets.random()))
            case 1 if secret:
                await server.run("case close", case=secret[0], ending=secrets.choice(["solved", "suspected", "cold"]))
            case 2:
                await server.file("Plot", suspects=(name := secrets.choice(UNMET)), visibility="secret")
                newest = (await self.cases(secret=True))[-1]["number"]
                await server.run("case close", case=f"#{newest}", ending="arrested")
                await server.press("Escape", on=await server.run("suspect show", suspect=name))
            case _:  # the police find a clue at once, which brings heat and a threat
                await server.file(
                    secrets.choice(TITLES),
                    district=secrets.choice(["Docks", "Hill", "Mews"]),
                    agency="Spooks" if self.has_owls else "City Police",
                    suspects=secrets.choice(MEMBERS),
                    visibility="secret",
                    other=-20,
                    length=30,
                )

    async def patrol(self, district="Docks"):
        """A covert crime is spotted in the Docks, and an overt one elsewhere. What the patrol misses is secret."""
        missed = [self.secrets.choice([1, 4, 6]) for _ in range(3)]
        crimes = [4, *(self.secrets.randint(1, 6) for it in missed if it > 3)]
        typed = {"pool": dice([6 if district == "Docks" else 4, *missed]), "crimes": dice(crimes), "spots": "1 6 6 6"}
        # Which member does a job goes by how many are at large, so only those who will be met are.
        await gangs.edit(self.server, members="Pike, Sprat")
        await self.server.run("patrol start", district=district, squad="Nib, Tansy", **typed)
        await self.observe()
        step = await self.server.press("Normal", by=self.server.player)
        await self.server.press(self.script.choice(["Handled", "Handled", "Escaped"]), on=step)
        await gangs.edit(self.server, members=", ".join(["Pike", "Sprat", *self.unmet()]))

    async def patrol_the_mews(self):
        await self.patrol("Mews")

    async def report(self):
        title, suspects = TITLES[self.reports % 3], ", ".join(["Sprat", *self.unmet()])
        self.reports += 1
        options = {"district": self.script.choice(["Docks", "Hill"]), "agency": "City Police", "lucky_dice": "5 5"}
        await self.server.file(title, suspects=suspects, characters="hunting", length=200, **options)
        await self.level_the_odds()

    async def level_the_odds(self):
        """Heat and moves have changed each DC, so it is set where an 11 passes. The unmet are never named."""
        for case in await self.cases(secret=False):
            skill = case["investigate" if case["evidence"]["state"] == "unfound" else "gather"]
            await self.server.run("case adjust", case=f"#{case['number']}", dc=skill + 10 - case["dc"])
            await self.server.run("case edit", case=f"#{case['number']}", suspects="Sprat")

    async def advance(self, progress=range(6)):
        """The scheme's progress is anywhere in a range that gives the same news."""
        await gangs.edit(self.server, progress=str(self.secrets.choice(progress)))
        await self.level_the_odds()
        d20s = [
            self.secrets.randint(
                *(1, 20) if case["visibility"] == "secret" else self.script.choice([(11, 20), (1, 10)])
            )
            for case in (await self.server.export())["cases"]
            if case["status"] == "open" and "unfound" in (case["witness"]["state"], case["evidence"]["state"])
        ]
        digest = await self.server.run("week advance", **{"dice": dice(d20s)} if d20s else {})
        assert "Week" in digest, digest

    async def warn(self):
        await self.advance(range(7, 10))

    async def strike(self):
        await self.advance(range(11, 13))
        form = await self.server.press("Tell the players", on=await gangs.card(self.server))
        await gangs.edit(self.server, form=form)

    async def arrest(self):
        case = f"#{(await self.cases(secret=False))[0]['number']}"
        if self.has_owls:
            await gangs.arrest(self.server, "Sprat", "Snatch", visibility="secret")
        await self.server.run("case close", case=case, ending="solved")
        await self.server.run("case arrest", case=case)

    async def look_around(self):
        server, player = self.server, self.server.player
        asked = [("gang show", {}), ("suspect list", {}), ("case list", {}), ("district list", {})]
        asked += [("gang show", {"gang": name}) for name in ("Red Eels", "Owls", "ow")]
        asked += [("district show", {"district": name}) for name in ("Docks", "Mews")]
        asked += [("suspect show", {"suspect": name}) for name in MEMBERS]
        asked += [("case act", {"move": "raid", "target": name, "character": "Nib"}) for name in UNMET]
        asked += [("case show", {"case": title}) for title in TITLES]
        for command, options in asked:
            await self.record(await server.run(command, by=player, **options))
        await self.record(await open_act(server))
        for label in ("Read it all", "The city"):
            if control := server.posts().control(label):
                await self.record(await server.use(control, player))
        for command, option in (("gang show", "gang"), ("suspect show", "suspect"), ("case act", "target")):
            self.transcript.append([*await server.suggest(command, option, by=player)])

    async def play(self):
        await self.set_up()
        self.reports = 0
        events = [self.look_around, self.report, self.patrol, self.advance, self.patrol_the_mews, self.warn]
        events += [self.report, self.patrol, self.strike, self.look_around, self.advance, self.arrest, self.report]
        for event in (*events, self.advance, self.move_house, self.advance, self.look_around):
            await self.hidden_event()
            await event()
            await self.observe()
        return self.transcript, await self.server.export()


@pytest.mark.parametrize("seed", range(effort(1, thorough=3)))
async def test_a_player_learns_nothing_of_a_gang_but_what_it_shows(tmp_path, monkeypatch, seed):
    table_dice, games = Random(seed), []
    monkeypatch.setattr(RandomDice, "roll", lambda _, sides: table_dice.randint(1, sides))
    monkeypatch.setattr(threats, "threat_works", lambda dice: seed % 2 == 0)
    for variant in "ab":
        async with open_server(tmp_path / f"{variant}.db") as server:
            game = GameWithGangs(server, Random(seed), Random(f"{seed}{variant}"), table_dice, street_talk=False)
            game.has_owls = variant == "a"
            games.append(await game.play())
    (seen_in_a, truth_of_a), (seen_in_b, truth_of_b) = games
    for in_a, in_b in zip(seen_in_a, seen_in_b, strict=True):
        assert in_a == in_b
    shown = ("about to strike", "A threat", "Sprat", "Marta", "Tansy", "Word reaches")
    assert [words for words in shown if words not in str(seen_in_a)] == []
    assert all(truth_of_a[part] != truth_of_b[part] for part in ("gangs", "suspects", "cases", "people", "agencies"))
