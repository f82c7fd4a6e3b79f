"""What a campaign is made of. Each record is declared once, and is one table's row."""

import pkgutil
from importlib import import_module

from bot.store.records.campaign import Binding, Campaign, Day, Mode, Schedule, Starter, Tone
from bot.store.records.cases import Case, CaseName, Characters, Filing, Milestone, MilestoneKind, Roll, Visibility
from bot.store.records.cast import Cast
from bot.store.records.city import Agency, Crime, District, Modifier, OwnLine, Standing
from bot.store.records.history import HistoryLine, UndoEntry, UndoStep
from bot.store.records.moves import Move, Verdict
from bot.store.records.offers import Offer, OfferKind, Pending
from bot.store.records.posts import Audience, Post
from bot.store.records.shifts import MetCrime, Shift, ShiftStart
from bot.store.records.suspects import Suspect

__all__ = [
    "Agency",
    "Audience",
    "Binding",
    "Campaign",
    "Case",
    "CaseName",
    "Cast",
    "Characters",
    "Crime",
    "Day",
    "District",
    "Filing",
    "HistoryLine",
    "MetCrime",
    "Milestone",
    "MilestoneKind",
    "Mode",
    "Modifier",
    "Move",
    "Offer",
    "OfferKind",
    "OwnLine",
    "Pending",
    "Post",
    "Roll",
    "Schedule",
    "Shift",
    "ShiftStart",
    "Standing",
    "Starter",
    "Suspect",
    "Tone",
    "UndoEntry",
    "UndoStep",
    "Verdict",
    "Visibility",
]

# A record in a module that is not named above is declared all the same.
for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    import_module(_module.name)
