import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.store.records import Case, District, HistoryLine
from bot.store.records.campaign import MAX_REROLLED
from bot.store.spool import CHUNK
from bot.transfer import archive, json_file, json_reader
from bot.transfer.campaign_file import file_model
from bot.transfer.json_reader import JsonReader
from rules.refusal import Refusal
from tests.transfer.test_archive import CASE, DISTRICT, SHIFT, document

MOVE = {"case_number": 1, "player": 1, "at": 0, "kind": "other"}
WANTED = CASE | {"status": "cold", "suspects": ["Vex"]}
BOUNDS = {"array": {"maxItems"}, "string": {"maxLength", "enum", "const", "pattern"}, "object": {"properties"}}


def unbounded(node, place):
    if isinstance(node, dict):
        if isinstance(kind := node.get("type"), str) and kind in BOUNDS and not BOUNDS[kind] & node.keys():
            yield place
        if isinstance(pattern := node.get("pattern"), str) and set(pattern) & set("*+"):
            yield place
    for key, inner in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield from unbounded(inner, f"{place}/{key}")


def test_every_list_and_text_in_a_file_has_a_limit():
    assert [*unbounded({"a": [{"type": "array"}, {"type": "string", "pattern": "x+"}]}, "")] == ["/a/0", "/a/1"]
    assert [*unbounded(file_model().model_json_schema(), "")] == []


def filed(**filing):
    return {"cases": [CASE | {"filing": filing}]}


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"rerolled": [1] * (MAX_REROLLED + 1)}, "rerolled: a file can have at most 5,000"),
        ({"rules": ["living_city"] * 1000}, "rules: .* at most"),
        (filed(scene={"cover_up": [0] * 1000}), "cover_up: .* at most"),
        (filed(scene={"cover_up": [-(10**100)]}), "cover-up check below"),
        (filed(scene={"modifiers": [{"label": "x", "value": 0}] * 1000}), "modifiers: .* at most"),
        ({"shifts": [SHIFT | {"outcomes": ["handled"] * 1000}]}, "outcomes: .* at most"),
        (filed(scene={"cover_up": [0] * 10**6}), "an item that is far too long, from line 1"),
        ({"cases": [CASE], "moves": [MOVE] * 2001}, "more than 2,000 are waiting"),
        ({"cases": [CASE], "moves": [MOVE | {"verdict": "refused"}] * 2001}, "case 1 has more than 2,000"),
        ({"cases": [WANTED | {"number": n} for n in range(1, 5002)]}, "more than 5,000 have suspects"),
        ({"name": "x" * 10**6}, "an item that is far too long"),
    ],
)
def test_a_list_past_its_limit_is_refused(parts, cause):
    with pytest.raises(Refusal, match=cause):
        archive.unpack(document(**parts))


def test_the_longest_cover_up_that_can_be_typed_can_be_imported():
    checks = [-9999] * 39 + [5]
    term = {"label": f"Cover-up: checks of {', '.join(map(str, checks))}", "value": 1}
    [case] = archive.unpack(document(**filed(scene={"cover_up": checks}, dc=[term]))).all(Case)
    assert case.filing.dc[0].label == term["label"]


@pytest.mark.parametrize("blank", ["", None])
def test_a_blank_value_is_left_out(blank):
    typed = document(districts=[DISTRICT | {"disorder": blank, "locale": blank}], week=blank, cases=blank)
    assert archive.unpack(typed) == archive.unpack(document())
    with pytest.raises(Refusal, match="item 1 › size is missing"):
        archive.unpack(document(districts=[DISTRICT | {"size": blank}]))


def test_a_schedule_is_read_as_the_command_reads_it():
    schedule = archive.unpack(document(schedule={"time": "8pm", "zone": "new york"})).schedule
    assert (schedule.time, schedule.zone) == ("20:00", "America/New_York")
    with pytest.raises(Refusal, match="schedule › time: Is “7:30” 7:30 AM or 7:30 PM"):
        archive.unpack(document(schedule={"time": "7:30"}))


def test_names_that_only_look_alike_stay_apart():
    names = ["Phố Mã", "Phố Ma"]
    districts = [{"name": name, "size": "small", "crime_rate": "slum"} for name in names]
    cases = [CASE | {"number": n, "district": name.upper()} for n, name in enumerate(names, start=1)]
    file = archive.unpack(document(districts=districts, cases=cases))
    assert [it.district_key for it in file.all(Case)] == [it.key for it in file.all(District)]


@pytest.mark.parametrize("indent", [2, None])
def test_a_file_written_in_pieces_is_the_same_as_one_written_whole(indent):
    lines = [{"at": n, "week": 0, "text": f"“Line” [{n}],\\n"} for n in range(2 * CHUNK + 1)]
    file = archive.unpack(document(history=lines))
    written = b"".join(json_file.write(file, readable=bool(indent)))
    assert written == file_model().model_validate(json.loads(written)).model_dump_json(indent=indent).encode()
    assert [line.text for line in archive.unpack(written).all(HistoryLine)] == [line["text"] for line in lines]


ITEMS = st.integers(-(10**6), 10**6) | st.text('a"\\,]', max_size=3) | st.lists(st.integers(0, 99), max_size=2)


@given(st.dictionaries(st.text("ab", max_size=3), st.lists(ITEMS, max_size=30), max_size=5), st.sampled_from([None, 1]))
def test_reading_through_a_small_window_gives_what_json_gives(whole, indent):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_reader, "LONGEST_ITEM", 24)
        reader = JsonReader(io.StringIO(json.dumps(whole, indent=indent)))
        assert {key: [*reader.items()] for key in reader.keys()} == whole  # noqa: SIM118
        reader.require_end()


@pytest.mark.parametrize("slip", ['{"at": 1 "week"', '{"at": 1}, ]', '{"at": 1} {', '{"at": 1}]} x', '{"at": 1}], 5'])
@pytest.mark.parametrize("between", [",", ",\n  "])
def test_a_slip_far_into_a_file_is_placed_as_json_places_it(slip, between):
    text = '{"history": [' + ('{"at": 1, "week": 1, "text": "%s"}' % ("x" * 3000) + between) * 300 + slip
    with pytest.raises(json.JSONDecodeError) as whole:
        json.loads(text)
    line = f"Line {whole.value.lineno}, column " + ("" if slip.endswith("]") else f"{whole.value.colno}:")
    with pytest.raises(Refusal, match=line):  # Python 3.13 points at a trailing comma, and 3.11 after it
        archive.unpack(text.encode())
