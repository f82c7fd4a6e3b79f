"""What the writing needs to know of a campaign."""

from bot.news import writing
from bot.store.reader import Reader
from bot.store.records import OwnLine


async def voice_of(reader: Reader) -> writing.Voice:
    # Sorted by their words, since keys are random and must not choose a line.
    own_lines = sorted(await reader.all(OwnLine), key=lambda line: line.text)
    return writing.Voice(reader.campaign.starter, reader.campaign.tone, tuple(own_lines))
