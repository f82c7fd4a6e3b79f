"""What a campaign is made of. Each record is declared once, and is one table's row."""

import pkgutil
from importlib import import_module

from bot.store.records.campaign import (
    Binding,
    Campaign,
    Day,
    Mode,
    PatrolKind,
    Patrolled,
    Schedule,
    Starter,
    Style,
    Tone,
)
from bot.store.records.cases import (
    Case,
    CaseName,
    Characters,
    Clue,
    Filing,
    Milestone,
    MilestoneKind,
    Roll,
    Threat,
    Visibility,
)
from bot.store.records.cast import Cast
from bot.store.records.charges import Charge
from bot.store.records.city import Agency, Crime, District, LocalStanding, Modifier, OwnLine
from bot.store.records.gangs import Deed, DeedKind, Gang
from bot.store.records.history import HistoryLine, UndoEntry, UndoStep
from bot.store.records.moves import Move
from bot.store.records.offers import Offer, OfferKind, Pending
from bot.store.records.people import Person, Venue
from bot.store.records.posts import Audience, Post
from bot.store.records.shifts import FoundClue, GangWork, MetCrime, Shift, ShiftStart
from bot.store.records.suspects import HeatChange, PlayerCharacter, Suspect
from rules.moves import Verdict

__all__ = [
    "Agency",
    "Audience",
    "Binding",
    "Campaign",
    "Case",
    "CaseName",
    "Cast",
    "Characters",
    "Charge",
    "Clue",
    "Crime",
    "Day",
    "Deed",
    "DeedKind",
    "District",
    "Filing",
    "FoundClue",
    "Gang",
    "GangWork",
    "HeatChange",
    "HistoryLine",
    "LocalStanding",
    "MetCrime",
    "Milestone",
    "MilestoneKind",
    "Mode",
    "Modifier",
    "Move",
    "Offer",
    "OfferKind",
    "OwnLine",
    "PatrolKind",
    "Patrolled",
    "Pending",
    "Person",
    "PlayerCharacter",
    "Post",
    "Roll",
    "Schedule",
    "Shift",
    "ShiftStart",
    "Starter",
    "Style",
    "Suspect",
    "Threat",
    "Tone",
    "UndoEntry",
    "UndoStep",
    "Venue",
    "Verdict",
    "Visibility",
]

# A record in a module that is not named above is declared all the same.
for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    import_module(_module.name)
