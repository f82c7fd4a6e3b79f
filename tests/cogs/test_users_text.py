"""Spoilers, emoji, paragraphs and lists of names, on the screens that show them."""

import re
import unicodedata
from random import Random

import pytest

from bot.store.records import Case
from bot.store.tables import TABLES
from bot.transfer import archive
from rules.refusal import Refusal
from tests.cogs.test_privacy import stored
from tests.support.campaigning import Table
from tests.support.effort import effort
from tests.support.server import DOCKS, HOPELESS, PLAIN

ANCHOR = "<:anchor:123456789012345678>"


async def test_a_spoiler_stays_covered_or_is_left_out(server):
    await server.file("The ||mayor's|| fire", **HOPELESS)
    await server.run("week advance")
    screens = [server.posts(), await server.run("case list", by=server.player)]
    screens.append(await server.run("case show", by=server.player, case="fire"))
    assert all("||mayor's||" in it and "mayor" not in it.text.replace("||mayor's||", "") for it in screens)
    assert [*await server.suggest("case show", "case", by=server.player)] == ["The [spoiler] fire"]
    assert "Cover up (The [spoiler] fire: " in str((await server.press("Act", by=server.player)).form.modal)


async def test_a_long_spoiler_is_covered_on_every_line(server):
    await server.run("district add", **DOCKS, description=f"Tar.\n\n||{'ghoul ' * 200}\nand more|| Gulls.")
    card = await server.run("district show", by=server.player, district="Docks")
    assert "Tar.\n\n||ghoul" in card
    uncovered = [part for line in card.text.splitlines() for part in line.split("||")[::2]]
    assert not any("ghoul" in it or "more" in it for it in uncovered)
    assert " Gulls." in uncovered


async def test_a_servers_emoji_is_drawn_or_named(server):
    await server.run("district add", **DOCKS | {"name": f"{ANCHOR} Docks"})
    listed = await server.run("district list")
    assert f"**{ANCHOR} Docks**" in listed
    assert [it["label"] for it in listed.control("Open a district")[1]["options"]] == [":anchor: Docks"]
    assert "Disorder" in await server.run("district show", district=":anchor: docks")


async def test_notes_keep_their_paragraphs_through_an_export(server):
    await server.file("Arson", notes="One.\n\n\n# Two\n- three", **PLAIN)
    await server.load(await server.export())
    assert "> One.\n> \u200b\n> \\# Two\n> \\- three" in await server.run("case show", case="Arson")


async def test_a_known_name_with_a_comma_or_other_quotes_is_one_suspect(server):
    await server.file("First", suspects='Harlan Voss, Jr., Erik "Patch" Stone, and “Crane, of Ely”', **PLAIN)
    await server.file("Second", suspects="Erik „Patch“ Stone, harlan voss, jr.; crane, of ely", **PLAIN)
    assert (await server.case(2))["suspects"] == ['Erik "Patch" Stone', "Harlan Voss, Jr.", "Crane, of Ely"]
    assert len((await server.export())["suspects"]) == 3


async def test_a_pool_with_no_crimes_says_so_in_one_sentence(server):
    await server.run("district add", name="Hill", size="small", crime_rate="orderly")
    refused = await server.run("patrol start", district="Hill", pool="1 2", crimes="3")
    assert refused.text == "Leave “crimes” out, since there is nothing to roll it for here."


@pytest.mark.parametrize("place", ["name", "notes"])
def test_stacked_accents_are_refused_and_never_sorted(monkeypatch, place):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    with pytest.raises(Refusal, match=f"{place}: .* at most"):
        archive.checked({"districts": [DOCKS | {place: "a" + "\u0301" * 50_000 + "\u0316" * 50_000}]})
    assert max(lengths, default=0) < 1000


async def test_a_report_with_the_most_and_the_longest_modifiers_fits(server):
    modifiers = [{"name": chr(0x4E00 + number) * 60, "dc": 1} for number in range(25)]
    districts = [DOCKS | {"name": chr(0x5E00 + number) * 60} for number in range(25)]
    await server.load({"districts": districts, "modifiers": modifiers})
    form = await server.press("Cover-up and more", on=await server.run("crime report", title="Arson", **PLAIN))
    every = [it["value"] for it in form.form.modal["components"][-1]["component"]["options"]]
    draft = await server.fill(form, modifiers=every)
    assert len(draft) == 1
    assert "DC 45" in await server.press("File", on=draft)


async def test_a_reply_that_outgrows_a_message_pages_by_itself(server):
    await server.run("district add", **DOCKS)
    server.sql("UPDATE districts SET description = ?", "* " * 2000)
    card = await server.run("district show", by=server.player, district="Docks")
    assert "no longer have" in await server.forge(card.control("Next")[1]["custom_id"], server.member("other"))
    assert (await server.every_page(card, by=server.player)).count("\\*") == 2000


async def test_a_players_suggestions_of_suspects_read_no_case(server, monkeypatch):
    await server.file("Arson", suspects="Vex, Moth", **PLAIN)
    await server.file("Cult", suspects="Hale", visibility="secret", **PLAIN)
    for title in ("Arson", "Cult"):
        await server.run("case close", case=title, ending="solved")
    monkeypatch.delattr(TABLES[Case], "_readers")
    assert [*await server.suggest("suspect show", "suspect", by=server.player)] == ["Moth", "Vex"]


@pytest.mark.parametrize("seed", range(effort(1, thorough=2)))
async def test_the_longest_names_of_gangs_and_the_cast_stay_text_fit_and_are_forgotten(server, seed):
    mentioned = server.member("Wilhelmina")

    def dress(word, length=60):
        """Each character after the link doubles, by its escape or in UTF-16."""
        return f"{word} __x__ [a](b) <@{mentioned.id}>".ljust(length, "🔥*"[seed % 2])

    table = Table(server, Random(seed), dress)
    await server.run("setup", gm_channel=(screen := server.private_channel("screen")))
    await table.set_the_scene()
    each_once = (table.name_things, table.patrol, table.move, table.advance, table.advance, table.look_around)
    for action in (*each_once, *table.actions(effort(0, thorough=66))):
        table.saved = await server.export()
        table.exports.append(table.saved)
        await action()
    table.note(server.posts(screen))
    table.note(server.posts())
    lines = {line for text in table.texts for line in text.splitlines()}
    assert any(r"\_\_x\_\_" in line for line in lines)
    assert not (live := [line for line in lines if re.search(r"__x|x__|(?<!\\)\[a", line)]), "\n".join(live)

    await server.run("forget", by=mentioned)
    assert str(mentioned.id) not in stored(server)
    await server.load(await server.export())
