import pytest

from bot.news import writing
from bot.news.writing import Area, CaseFacts, Event, Need, Seen, ShiftFacts, Voice, library
from bot.news.writing.cases import NAMING
from bot.news.writing.compose import Composer
from bot.store.records import Clue, OwnLine, Starter, Tone
from rules.disorder import Band, Mood
from rules.patrol import Outcome, Slot
from rules.police import Skill

DOCKS = Area("Docks")
SERIOUS = Voice(tone=Tone.SERIOUS)
ASSAULT = Seen(Slot.OVERT_3, "Assault", outcome=Outcome.HANDLED)
ROBBERY = Seen(Slot.OVERT_2, "Robbery", outcome=Outcome.ESCAPED)
AWKWARD = r"{place} {0} \1 \g<0> %s **x**"


def shifts(voice, moments, count, area=DOCKS):
    tally, told = {}, []
    for number in range(count):
        facts = ShiftFacts(area, number, tally)
        told += writing.shift(voice, facts, moments)
        tally = writing.tally_after(tally, voice, facts, moments)
    return told


def jokes(topic):
    return set(library.lines(None, Tone.WRY, topic)) - set(library.lines(None, Tone.SERIOUS, topic))


def test_shifts_meet_every_all_clear_before_any_twice():
    count = len(library.lines(None, Tone.WRY, "all_clear"))
    assert len({told.line for told in shifts(Voice(), [None] * 4, count // 4)}) == count // 4 * 4


def test_shifts_that_are_open_together_differ():
    first, second = (writing.shift(Voice(), ShiftFacts(DOCKS, number), [None] * 6) for number in (0, 1))
    assert not {*first} & {*second}


def test_a_later_moment_never_changes_an_earlier_line():
    facts, moments = ShiftFacts(DOCKS, 0), [None, ROBBERY, None, ASSAULT, None, ROBBERY]
    whole = writing.shift(Voice(), facts, moments)
    assert all(writing.shift(Voice(), facts, moments[:shown]) == whole[:shown] for shown in range(len(moments)))


def test_an_encounter_keeps_its_line_and_cast_when_it_ends():
    [waiting] = shifts(Voice(), [Seen(Slot.OVERT_2, "Robbery")], 1)
    [ended] = shifts(Voice(), [ROBBERY], 1)
    assert (waiting.line, waiting.cast, waiting.ending) == (ended.line, ended.cast, None)
    assert ended.ending


@pytest.mark.parametrize("area", [Area("Docks", Mood.RIOTS), Area("Docks", band=Band.LAWLESS)])
def test_a_district_in_trouble_reads_the_same_in_both_tones(area):
    moments = [None, ROBBERY, None]
    assert shifts(Voice(), moments, 20, area) == shifts(SERIOUS, moments, 20, area)


def test_signs_of_unrest_do_not_start_again_when_the_tone_changes():
    told = shifts(Voice(), [None, ROBBERY, ASSAULT, None, None, None], 20, Area("Docks", Mood.UNREST))
    signs = [it.line for it in told if it.line in library.lines(None, Tone.SERIOUS, "all_clear_unrest")]
    assert len(signs) == len(set(signs)) > 5


def test_no_joke_follows_an_assault():
    assert not {told.line for told in shifts(Voice(), [ASSAULT, None, None], 60)} & jokes("all_clear")
    assert {told.line for told in shifts(Voice(), [ROBBERY, None, None], 60)} & jokes("all_clear")


def test_a_crime_is_known_by_name_in_any_setting_and_case():
    [told] = shifts(Voice(Starter.MODERN), [Seen(Slot.OVERT_1, "tavern RIOT")], 1)
    assert told.line.startswith(library.crime_lines("Tavern Riot", Tone.WRY))


def test_a_crime_of_the_gms_own_has_its_own_lines_or_general_ones():
    described = shifts(Voice(), [Seen(Slot.OVERT_1, "Duelling", (AWKWARD,))], 5)
    assert all(told.line.startswith(AWKWARD) for told in described)
    named = shifts(Voice(), [Seen(Slot.OVERT_1, "Duelling")], 5)
    assert all(told.line.startswith(library.lines(None, Tone.WRY, "encounter")) for told in named)


def test_stored_copies_of_wry_lines_stay_out_of_a_serious_campaign():
    copies = library.crime_lines("Robbery", Tone.WRY)[:8]
    assert not any(
        told.line.startswith(copies) for told in shifts(SERIOUS, [Seen(Slot.OVERT_2, "Robbery", copies)], 30)
    )


def test_a_gms_line_comes_as_typed_now_and_then_and_only_in_its_district():
    voice = Voice(own_lines=(OwnLine(topic="all_clear", text=AWKWARD, district="Docks"),))
    assert [told.line for told in shifts(voice, [None] * 4, 12)].count(AWKWARD) == 2
    assert AWKWARD not in [told.line for told in shifts(voice, [None] * 4, 12, Area("Hill"))]


@pytest.mark.parametrize("event", Event)
def test_a_gms_line_for_a_case_is_told_within_a_few_cases(event):
    voice = Voice(own_lines=(OwnLine(topic=event, text=AWKWARD),))
    assert any(AWKWARD in writing.case_news(voice, CaseFacts(number=number), event).line for number in range(1, 13))


@pytest.mark.parametrize("event", NAMING)
@pytest.mark.parametrize("hunting", [False, True])
def test_news_names_every_suspect_as_typed(event, hunting):
    voice = Voice(own_lines=(OwnLine(topic=event, text="No names here."),))
    for number in range(40):
        case = CaseFacts(number=number, hunting=hunting, suspects=("the Red Hand", AWKWARD))
        assert f"the Red Hand and {AWKWARD}" in writing.case_news(voice, case, event).line


def test_a_case_keeps_its_investigator_and_the_cast_of_its_encounter():
    for number, told in enumerate(shifts(Voice(), [ROBBERY], 20)):
        case = CaseFacts(number=number, investigator="Reeve Ash", cast=told.cast)
        line = writing.case_news(Voice(Starter.STATION), case, Event.FILED).line
        assert all(name in line for name in ("Reeve Ash", told.cast.person, told.cast.place))
        assert told.cast.person in told.line


def test_a_serious_case_is_told_seriously_in_a_wry_campaign():
    for number in range(30):
        grave, plain = CaseFacts(number=number, tone=Tone.SERIOUS), CaseFacts(number=number + 1)
        assert all(writing.case_news(Voice(), grave, it) == writing.case_news(SERIOUS, grave, it) for it in Event)
        assert writing.no_news(Voice(), [grave, plain], number) == writing.no_news(SERIOUS, [grave, plain], number)


def test_a_second_breakthrough_is_not_told_like_the_first():
    for number in range(30):
        first, second = (
            writing.case_news(
                Voice(),
                CaseFacts(number=number, times_before=count, about=Skill.GATHER, clues={Skill.GATHER: Clue("Vik")}),
                Event.BREAKTHROUGH,
            )
            for count in (0, 1)
        )
        assert first.line != second.line


def test_news_that_follows_on_does_not_introduce_the_investigator_again():
    for number in range(30):
        case = CaseFacts(number=number, investigator="Chief Reeve Vell")
        line = writing.case_news(Voice(Starter.FANTASY), case, Event.BREAKTHROUGH, follows_on=True).line
        assert "Reeve" not in line


def test_a_change_of_band_says_which_way():
    for was, now, topic in (
        (Band.CALM, Band.TENSE, "band_rose"),
        (Band.LAWLESS, Band.TENSE, "band_eased"),
        (Band.TENSE, Band.CALM, "band_fell"),
    ):
        openings = tuple(Composer(Voice()).fill(line, 0) for line in library.lines(None, Tone.WRY, topic))
        assert all(writing.band_change(Voice(), "Docks", was, now, turn).startswith(openings) for turn in range(20))


def test_a_city_with_no_districts_has_a_year_of_small_news():
    assert len({writing.city_item(Voice(), [], turn) for turn in range(45)}) == 45


def test_a_line_is_chosen_only_where_its_needs_hold():
    lines = ("[at_large] On the run.", "[held, one_suspect] In a cell.", "Word from {witness}.", "Nothing new.")

    def chosen(**known):
        return {Composer(Voice(), **known).choose(lines, (), turn) for turn in range(12)}

    assert chosen(facts=frozenset({Need.HELD})) == {"Nothing new."}
    assert chosen(facts=frozenset({Need.AT_LARGE}), words={"witness": "Vik"}) == {
        "On the run.",
        "Word from Vik.",
        "Nothing new.",
    }
