"""The words of a shift. A quiet moment and an unnoticed crime both arrive here as None."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.news.writing import gangs, library, people, starter_gangs
from bot.news.writing.compose import Composer
from bot.news.writing.facts import GRAVE_MOODS, Seen, ShiftFacts, Told, Voice
from bot.store.records import GangWork, Tone
from rules.disorder import Band, Mood
from rules.patrol import Outcome, Slot

# Shifts that are open together start from one tally, so each is set this far on from the one before.
OPEN_SHIFT_GAP = 61
SIGN_OF_UNREST_EVERY = 3
# Two shifts a week can use up a list. It then takes turns with these, which are true wherever it is.
_STAND_INS = {
    "all_clear": ("all_clear",),  # the serious ones, for the wry
    "all_clear_panic": ("all_clear_unrest",),
    "all_clear_riots": ("all_clear_unrest", "all_clear_panic"),
    "all_clear_breakdown": ("all_clear_unrest", "all_clear_panic"),
}


def shift(voice: Voice, facts: ShiftFacts, moments: Sequence[Seen | None]) -> tuple[Told, ...]:
    """A line for each moment shown so far. A later moment never changes an earlier line."""
    return _Telling(voice, facts).tell(moments)


def tally_after(
    tally: Mapping[str, int], voice: Voice, facts: ShiftFacts, moments: Sequence[Seen | None]
) -> dict[str, int]:
    """The campaign's tally with a finished shift added, so that the next one takes up where it stopped."""
    telling = _Telling(voice, facts)
    telling.tell(moments)
    return dict(Counter(tally) + telling.used + Counter(shifts=1))


class _Telling:
    def __init__(self, voice: Voice, facts: ShiftFacts) -> None:
        self.voice = voice.toned(Tone.SERIOUS) if facts.area.troubled else voice
        self.facts = facts
        self.used: Counter[str] = Counter()

    def tell(self, moments: Sequence[Seen | None]) -> tuple[Told, ...]:
        told, after_violence = [], False
        for seen in moments:
            told.append(self._encounter(seen) if seen else self._all_clear(after_violence))
            after_violence = seen is not None and seen.slot is Slot.OVERT_3
        return tuple(told)

    def _turn(self, topic: str) -> int:
        open_shifts = self.facts.number - self.facts.tally.get("shifts", 0)
        self.used[topic] += 1
        return self.facts.tally.get(topic, 0) + self.used[topic] - 1 + open_shifts * OPEN_SHIFT_GAP

    def _write(self, composer: Composer, topic: str) -> str:
        return composer.write(topic, self._turn(f"{topic} {composer.voice.tone}"))

    def _all_clear(self, after_violence: bool) -> Told:
        topic = self._all_clear_topic(after_violence)
        voice = self.voice if topic == "all_clear" else self.voice.toned(Tone.SERIOUS)
        stand_ins = ((voice.toned(Tone.SERIOUS), it) for it in _STAND_INS.get(topic, ()))
        voice, topic = min([(voice, topic), *stand_ins], key=lambda it: self._times_round(*it))
        return Told(self._write(Composer(voice, self.facts.area.name), topic))

    def _times_round(self, voice: Voice, topic: str) -> int:
        counted = f"{topic} {voice.tone}"
        return (self.facts.tally.get(counted, 0) + self.used[counted]) // len(Composer(voice).lines(topic))

    def _all_clear_topic(self, after_violence: bool) -> str:
        area = self.facts.area
        if after_violence:
            return "all_clear_after_violence"
        # A mood stays until the GM clears it, but a district that is known to be quieter shows only signs of it.
        if area.mood in GRAVE_MOODS and area.band not in (Band.CALM, Band.UNEASY):
            return f"all_clear_{area.mood}"
        # Unrest can last for months, so ordinary life goes on between the signs of it.
        is_on_edge = area.troubled or area.mood is Mood.UNREST or area.band is Band.TENSE
        return "all_clear_unrest" if is_on_edge and self._turn("on edge") % SIGN_OF_UNREST_EVERY == 0 else "all_clear"

    def _encounter(self, seen: Seen) -> Told:
        cast = people.local_cast(self.voice, self.facts.area.name, self._turn("cast"))
        scene = self._scene(Composer(self.voice, self.facts.area.name, cast), seen)
        if seen.slot is Slot.OVERT_3:
            # Nothing is funny for the rest of this shift.
            self.voice = self.voice.toned(Tone.SERIOUS)
        composer = Composer(self.voice, self.facts.area.name, cast)
        bystander = self._write(composer, "bystander_covert" if seen.slot.covert else "bystander_overt")
        if seen.work:
            sign, ending = self._gangs_part(composer, seen.work, seen.outcome)
            return Told(f"{scene} {sign} {bystander}", cast, ending)
        return Told(f"{scene} {bystander}", cast, self._write(composer, seen.outcome) if seen.outcome else None)

    def _gangs_part(self, composer: Composer, work: GangWork, outcome: Outcome | None) -> tuple[str, str | None]:
        """What shows whose work it is, and how it ended. A starter gang's own signs come in turn with the others."""
        composer = composer.knowing(gang=gangs.in_a_sentence(work.gang), member=work.member)
        starter, (turn, is_general) = starter_gangs.called(work.origin), divmod(self._turn("gang sign"), 2)
        own = composer.choose(starter.signs, (), turn) if starter and not is_general else ""
        sign = own or composer.write("gang_sign", turn if starter else turn * 2 + is_general)
        return sign, composer.write(f"gang_{outcome}", self._turn(f"gang {outcome}")) if outcome else None

    def _scene(self, composer: Composer, seen: Seen) -> str:
        lines = library.crime_lines(seen.name, self.voice.tone)
        # A campaign may hold copies of the wry lines, which are not the GM's own and must not reach a serious scene.
        own = [line for line in seen.lines if line not in library.crime_lines(seen.name, Tone.WRY)]
        if not lines and not own:
            return self._write(composer, "encounter")
        return composer.choose(() if own else lines, own, self._turn(f"{seen.slot} {self.voice.tone}"))
