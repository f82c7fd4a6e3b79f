"""simcord's page, made to behave as Discord does: time passes, and the channel scrolls to each answer.

simcord has no public hook for either, nor for the tour's turn, so this overrides private methods of the version
that the package pins.
"""

import asyncio
from collections.abc import Mapping
from typing import Any

import simcord

from bot.demo.clock import RunningClock
from bot.demo.fast_forward import FastForwarding
from bot.demo.stage import Stage, StepFailed
from bot.demo.tour import Tour


class BrowserPage(simcord.Preview):
    def __init__(self, stage: Stage, tour: Tour, zone: str) -> None:
        super().__init__(
            stage.env,
            stage.channel,
            (stage.player, stage.gm),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone=zone,
            presentation_time=None,
            assets=None,
            port=0,  # any that is free
        )
        self._clock, self._tour = RunningClock(stage.env), tour
        self.failure: StepFailed | None = None
        self._newest_before: int | None = None

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> Any:
        """Open at the newest message, or a reload would go back to the tour's first step."""
        newest = self._initial_target(self.viewers[0], self.channel.id)
        return super()._open_page(viewer_id, target_id or newest)

    def _prepare_action(self, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        """Catch the clock up before an action. It then stands still, so a slow machine misses no deadline."""
        self._clock.catch_up()
        self._newest_before = self._newest(page)
        plan = super()._prepare_action(page, kind, body)

        async def then_the_tour(action: Any, cursor: int) -> Any:
            receipt = await plan(action, cursor)
            if action.interaction:
                await self._let_the_tour_go_on(page)
            return receipt

        return then_the_tour

    async def _let_the_tour_go_on(self, page: Any) -> None:
        """Show what the tour adds to the bot's answer. If it cannot prepare a side, the demo ends."""
        newest = self._newest(page)
        try:
            await self._tour.go_on(page.viewer)
        except StepFailed as failure:
            self.failure, self._closing = failure, asyncio.create_task(self.close())
        if self._newest(page) != newest:
            page.target_id = page.window_end_id = self._newest(page)
            self._publish(page)

    def _finish_action(self, page: Any, *arguments: Any, **options: Any) -> dict[str, Any]:
        """Scroll to the action's answer, if that is a new message."""
        self.capture_time = self.env.now()  # by which the page words “in 3 days”
        interaction = options.get("interaction")
        if interaction and (newest := self._newest(page)) != self._newest_before:
            page.target_id = page.window_end_id = _reply_to_command(interaction) or newest
        return super()._finish_action(page, *arguments, **options)

    def _newest(self, page: Any) -> int | None:
        return self._initial_target(page.viewer, page.channel_id)


def _reply_to_command(interaction: Any) -> int | None:
    """The last message of a typed command's reply. A press has none, nor has /fast-forward, whose point is the news."""
    if interaction.command_name in (None, FastForwarding.fast_forward.name):
        return None
    last: int | None = [interaction.message_id, *interaction.followup_ids][-1]
    return last
