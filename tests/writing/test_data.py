"""Every authored line, in every setting."""

import re
from collections import Counter
from itertools import combinations
from math import gcd

import pytest

from bot.game.city.crimes import STANDARD
from bot.game.city.starter_cities import city
from bot.news import writing
from bot.news.writing import library, needs, starter_gangs
from bot.news.writing.compose import Composer
from bot.store.fields import MAX_LINE, MAX_NAME
from bot.store.records import Starter, Tone
from bot.text import parsing

every_setting = pytest.mark.parametrize("setting", [None, *Starter])


def topics(setting):
    return {topic for folder in library.folders(setting) for topic in library.tables(folder)} - {"parts"}


def authored(setting, *wanted):
    return {
        line for topic in wanted or topics(setting) for tone in Tone for line in library.lines(setting, tone, topic)
    }


def crime_lines():
    return [line for table in library.tables("crimes").values() for lines in table.values() for line in lines]


def starter_lines(setting):
    gangs = starter_gangs.of_city(setting)
    of_schemes = (line for gang in gangs for it in gang.schemes for line in (it.warning, it.strike, it.hook))
    return [*of_schemes, *(sign for gang in gangs for sign in gang.signs)]


def headlines(setting):
    return authored(setting, *(topic for topic in topics(setting) if topic.startswith("headline_")))


@every_setting
def test_every_line_fills_to_a_sentence_that_fits_a_phone(setting):
    words = dict.fromkeys(needs.FROM_THE_RECORD, "Vik Wong") | {
        "investigator": "Inspector Vane",
        "gang": "the Red Hand",
    }
    composer = Composer(writing.Voice(setting), words=words | {"suspects": "the Red Hand"})
    for line in (*authored(setting) - headlines(setting), *crime_lines(), *starter_lines(setting)):
        for turn in range(3):
            text = composer.fill(line, turn)
            assert re.fullmatch(r'"?[A-Z][^{}]*[.?!]"?', text), text
            assert not re.search(r"\b(an?|the) (an?|the)\b|  |\. [a-z]", text), text
            assert len(text) <= MAX_LINE + 20, text


@every_setting
@pytest.mark.parametrize("tone", Tone)
def test_every_topic_has_lines_in_both_tones_and_none_twice(setting, tone):
    for topic in topics(setting):
        lines = library.lines(setting, tone, topic)
        assert lines, topic
        assert [line for line, count in Counter(lines).items() if count > 1] == []


@every_setting
def test_a_gm_may_write_only_for_topics_that_are_told(setting):
    assert set(writing.TOPICS) <= topics(setting)


@every_setting
def test_headlines_are_short(setting):
    filled = (Composer(writing.Voice(setting)).fill(it, 0) for it in headlines(setting))
    assert [it for it in filled if not re.fullmatch(r"[A-Z][^{}.]{3,39}", it)] == []


@every_setting
def test_names_of_any_number_fit_where_they_stand(setting):
    starts_a_sentence = r"(^|\. )\{(suspects|district)\}"
    governs_a_verb = r"(?<!against )(?<!for )(?<!of )(?<!on )(?<!with )\{suspects\} (is|are|was|were|has|have)\b"
    wrong = re.compile(rf"{starts_a_sentence}|{governs_a_verb}|\{{suspects\}}'s", re.IGNORECASE)
    assert [line for line in authored(setting) if wrong.search(line)] == []


@every_setting
def test_news_that_names_suspects_has_a_gap_for_them_in_every_line(setting):
    named = authored(setting, *(topic for topic in topics(setting) if topic.endswith("_named")))
    assert [line for line in named if "{suspects}" not in line] == []


@every_setting
def test_an_encounter_and_its_case_both_name_the_person_and_the_place(setting):
    for line in authored(setting, "bystander_overt", "bystander_covert", "filed_witnessed"):
        assert "{person}" in line.lower(), line
        assert "{place}" in line.lower(), line


@every_setting
def test_a_cast_can_be_stored_and_does_not_come_round_again(setting):
    lengths = [len(library.parts(setting, kind)) for kind in ("given", "family", "trade", "place", "thing")]
    assert all(gcd(*pair) == 1 for pair in combinations(lengths, 2))
    casts = [writing.cast(setting, turn) for turn in range(1000)]
    assert len({cast.person for cast in casts}) == len(casts)
    assert all(len(text) <= MAX_NAME for cast in casts for text in vars(cast).values())


@pytest.mark.parametrize("setting", [Starter.FANTASY, Starter.STATION])
def test_a_setting_with_no_police_does_not_speak_of_them(setting):
    assert [line for line in authored(setting) if re.search(r"(?<!\{)\bpolice\b", line, re.IGNORECASE)] == []


@pytest.mark.parametrize("setting", Starter)
def test_every_crime_of_a_starter_has_lines(setting):
    names = [*city(setting).crimes.values(), *(crime.name for crime in STANDARD.values())]
    assert all(library.crime_lines(name, tone) for name in names for tone in Tone)


def test_no_crime_has_one_line_for_both_tones():
    assert len(set(crime_lines())) == len(crime_lines())
    assert all(len(library.crime_lines(name, tone)) >= 8 for name in library.tables("crimes") for tone in Tone)


@pytest.mark.parametrize("setting", Starter)
def test_a_starter_has_three_gangs_that_fit_their_records_and_last_a_year(setting):
    gangs = starter_gangs.of_city(setting)
    assert len({gang.district for gang in gangs} & {district.name for district in city(setting).districts}) == 3
    for gang in gangs:
        assert len({it.aim for it in gang.schemes}) >= 52 // 6
        assert all(len(it.aim) <= MAX_LINE and len(it.title) <= MAX_NAME for it in gang.schemes)
        assert parsing.name_list(", ".join(it.name for it in gang.members)) == [it.name for it in gang.members]
