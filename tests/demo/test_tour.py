"""The tour follows whatever the visitor chooses, and whatever the dice give."""

from itertools import cycle

import pytest

from bot.demo import stand_in
from bot.demo.tour import Tour
from bot.game.patrolling import patrols
from tests.support.server import Screen


class Visitor:
    def __init__(self, stage, tour):
        self.stage, self.tour, self.who = stage, tour, stage.player

    async def press(self, label, **form):
        await self.stage.press(self.who, self.stage.channel, label, **form)
        await self.tour.go_on(self.who)

    async def patrol(self, district, pace):
        await self.press("Patrol", district=district)
        await self.press(pace)

    def last(self, count=1):
        return Screen(self.stage.channel.history(viewer=self.who)[-count:])

    async def paper(self):
        """The front page, which must be followed by the tour's last card."""
        await self.press("Next paper")
        paper, card = (Screen([it]) for it in self.stage.channel.history(viewer=self.stage.player)[-2:])
        assert "The Harrowmere Crier" in paper
        assert "To play on" in card
        return paper


class Faces:
    def __init__(self, *faces):
        self._faces = cycle(faces)

    def roll(self, sides):
        return next(self._faces)


@pytest.fixture
async def visitor(empty_stage):
    await empty_stage.bot.add_cog(tour := Tour(empty_stage, "UTC"))
    await tour.post()
    return Visitor(empty_stage, tour)


async def test_the_outlaw_is_watched_with_a_week_left(visitor):
    await visitor.press("Play outlaws")
    assert "solved at the next update" in visitor.last(2)
    await visitor.press("Act", move="Lie low")
    assert "heat 2 of 5" in visitor.last(2)


@pytest.mark.parametrize(
    ("form", "chosen", "printed", "is_wanted"),
    [
        ({"move": "Get to Odo Finch", "result": "Success"}, "Get to Odo Finch (partial)", "**Odo Finch**", False),
        ({"move": "Get to Odo Finch", "result": "Partial"}, "Get to Odo Finch (botch)", "tried for the witness", True),
        ({"move": "Cover up", "result": "Critical"}, "Cover up (success)", "The tower fire", True),
        ({"move": "Cover up", "result": "Botch"}, "Cover up (botch)", "The tower fire", True),
        ({"move": "Lie low"}, "Lie low", "solved", True),
        ({"move": "Something else", "what": "I run."}, "Something else", "solved", True),
        ({}, "to do nothing", "solved", True),
    ],
)
async def test_the_paper_has_what_came_of_an_outlaws_choice(visitor, form, chosen, printed, is_wanted):
    await visitor.press("Play outlaws")
    if form:
        await visitor.press("Act", **form)
        assert "The demo's GM" in visitor.last()
    paper = await visitor.paper()
    assert printed in paper
    assert ("Wanted: **Nightjar**" in paper) == is_wanted
    assert f"You chose: {chosen}." in visitor.last()


async def test_the_gang_strikes_if_the_watch_does_nothing(visitor):
    await visitor.press("Play the watch")
    assert all(words in visitor.last(2) for words in ("about to strike", "may be lost", "boiling in Tanners' Ditch"))
    assert "a strike in" in await visitor.paper()


@pytest.mark.parametrize(("die", "ending", "printed"), [(3, "handled", "foiled"), (4, "escaped", "a strike in")])
async def test_the_paper_has_what_came_of_the_watchs_week(visitor, monkeypatch, die, ending, printed):
    await visitor.press("Play the watch")
    monkeypatch.setattr(patrols, "CHANCE", Faces(6, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1))  # one small job, spotted
    monkeypatch.setattr(stand_in, "CHANCE", Faces(die))
    await visitor.patrol("Eelmarket", "Cautious")
    assert f"Encounters: 1 {ending}" in visitor.last(2)
    assert "Left this week: 1 patrol and your move" in visitor.last()
    await visitor.patrol("Tanners' Ditch", "Fast")
    await visitor.press("Act", move="Guard Marta Reed")
    paper = await visitor.paper()
    assert printed in paper
    assert "guarded by **Sergeant Wren**" in paper
    assert "a cautious patrol in Eelmarket; a fast patrol in Tanners' Ditch; Guard Marta Reed" in visitor.last()
    if "Read it all" in paper:
        await visitor.press("Read it all")
        paper = visitor.last()
    assert "🚶 **Eelmarket**" in paper


async def test_a_shift_that_is_left_open_does_not_hold_the_tour_up(visitor):
    await visitor.press("Play the watch")
    await visitor.press("Patrol", district="Eelmarket")
    await visitor.paper()
    await visitor.press("Play outlaws")
    assert "You are Nightjar" in visitor.last()


async def test_the_demos_gm_steps_down_after_the_paper(visitor):
    await visitor.press("Play outlaws")
    await visitor.paper()
    await visitor.press("Act", move="Something else", what="I run.")
    assert "Sent to the GM" in visitor.last()


async def test_a_visitor_who_is_the_gm_answers_for_themselves(visitor):
    visitor.who = visitor.stage.gm
    await visitor.press("Play outlaws")
    await visitor.press("Act", move="Get to Odo Finch", character="Magpie")
    assert "Sent to the GM" in visitor.last(2)
    await visitor.paper()
    assert "Get to Odo Finch (waiting for the GM)" in visitor.last()


async def test_deleting_the_campaign_goes_back_to_the_sides(visitor):
    await visitor.press("Play outlaws")
    await visitor.stage.prepare("campaign delete", "Confirm")
    await visitor.tour.go_on(visitor.stage.gm)
    await visitor.press("Play the watch")
    assert "You are Sergeant Wren" in visitor.last()
