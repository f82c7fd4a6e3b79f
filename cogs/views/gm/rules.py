"""The house rules, the tone, and the limit on shifts."""

from bot.store.records import Campaign
from bot.text import words
from cogs.views import notices
from cogs.views.card import Card
from cogs.views.gm import schedule
from cogs.views.text import small


def _limit(campaign: Campaign) -> str:
    if not campaign.shift_limit:
        return "There is no limit on shifts."
    return f"Each channel or thread can start **{words.counted(campaign.shift_limit, 'shift')}** a game week."


def limited(campaign: Campaign) -> Card:
    if not campaign.shift_limit:
        return notices.done(_limit(campaign))
    return notices.done(_limit(campaign), schedule.next_update(campaign), small("A cancelled shift does not count."))
