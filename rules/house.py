"""What a campaign can switch on. Everything is off by default."""

from collections.abc import Collection
from typing import Self

from rules.keys import Key


class Rule(Key):
    effect: str

    ACTIVITY_BY_DISTRICT = "activity_by_district", "Crime is more covert in orderly districts, and all overt in slums"
    NEGATIVE_DISORDER = "negative_disorder", "Disorder can fall below 0"
    DENSE_HELPS_POLICE = "dense_helps_police", "A dense crowd is −3 to the DC, not +3"
    MEET_OR_BEAT = "meet_or_beat", "A total equal to the DC passes"
    STRICT_CLOCK = "strict_clock", "Cuts shorten a case at once, even with a check still to pass"
    SHOW_DISORDER = "show_disorder", "Players see Disorder, and can infer missed crimes from it"
    GM_STARTS_PATROLS = "gm_starts_patrols", "Only a GM can start a patrol"
    LIVING_CITY = "living_city", "Blotter's own addition: each week, unpatrolled districts roll an unwatched shift"
    STREET_TALK = "street_talk", "Blotter's own addition: players learn each district's band, from calm to lawless"
    CLOSING_IN = "closing_in", "Blotter's own addition: with no clue left to find, a case ends within 3 weeks"
    NO_HEAT = "no_heat", "Blotter's own addition: a suspect's heat does not lower the DC of a new case"

    def __new__(cls, key: str, effect: str) -> Self:
        member = str.__new__(cls, key)
        member._value_ = key
        member.effect = effect
        return member

    @property
    def label(self) -> str:
        return super().label.replace("Gm", "GM").replace("disorder", "Disorder")


HouseRules = Collection[Rule]
