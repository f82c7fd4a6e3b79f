"""A case's line that has a telltale word must have a need, a gap or a topic that makes the word true."""

import re
import tomllib
from pathlib import Path

import pytest

DATA = Path(__file__).parents[2] / "bot/news/writing/data"
FILES = ("cases", "sides", "headlines", "no_news", "hooks", "stories", "news")
LINES = [
    (topic, line)
    for name in FILES
    for path in sorted(DATA.glob(f"*/{name}.toml"))
    for topic, table in tomllib.loads(path.read_text("utf-8")).items()
    if topic != "city"
    for lines in table.values()
    for line in lines
]
BYSTANDER = r"\{(person|name|worker|thing)\}"
ON_THE_RUN = "manhunt hunt_off got_away escaped"
IN_A_CELL = "arrested charged raided trial convicted cleared released escaped"
# The words, and the needs, gaps and topics of which a line with them must have one.
TELLTALES = {
    r"flee\w*|on the run|disguise|hiding|false beards|moustaches|repack|small bag|surrender|shelter(ing)?": (
        f"at_large {ON_THE_RUN}"
    ),
    r"lie low|not to travel|free to go|at (large|liberty)": f"at_large filed_witnessed released {ON_THE_RUN}",
    r"baffled|no leads|out of leads|(nothing|want of anything) to go on": "stuck no_clue no_witness",
    r"cells?|custody|dungeon|brig|behind bars": f"held escaped_before got_away {IN_A_CELL}",
    r"witness(es)?|statements?": "witness witness_name about_witness no_witness both_clues old_witness gather",
    r"evidence|exhibits?|forensic": "evidence about_evidence no_evidence both_clues investigate",
    r"persons? unknown|no name has": "nobody_named",
    r"search is over|pursuit ends|stood down|game is up": "all_taken hunt_off",
    r"file is closed|closed the (file|inquiry)|case is closed": "cold suspected",
    r"found \w+ guilty|found guilty|convicted|conviction": "convicted convicted_before",
}


def grounds(topic, line):
    """What a line may take as true: its needs, its gaps, and its topic with and without its affixes."""
    needs = re.match(r"\[(.*?)\] ", line)
    bare = re.sub(r"^(story|headline|found|hook)_|_(named|hunted|hunting)$", "", topic)
    return {topic, bare, *(needs[1].split(", ") if needs else ()), *re.findall(r"\{(\w+)\}", line.lower())}


def tells(words, line):
    return re.search(rf"\b({words})\b", re.sub(r"^\[.*?\] |\{\w+\}", "", line), re.IGNORECASE)


@pytest.mark.parametrize(("words", "excuses"), TELLTALES.items())
def test_a_telltale_word_comes_with_its_need(words, excuses):
    telling = [(topic, line) for topic, line in LINES if tells(words, line)]
    assert telling
    assert [it for it in telling if grounds(*it).isdisjoint(excuses.split())] == []


def test_a_bystander_or_a_prop_is_never_the_clue():
    passers_by = [line for topic, line in LINES if topic != "filed_witnessed" and re.search(BYSTANDER, line.lower())]
    assert [line for line in passers_by if tells("witness|statement|evidence|saw|found", line)] == []
