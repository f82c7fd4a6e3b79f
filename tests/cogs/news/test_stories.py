"""What leads the paper, whom it remembers, and whose names it uses."""

from tests.support.gangs import JOB, LONG, arrest, city
from tests.support.moves import allowed, last_post
from tests.support.server import DOCKS, HOPELESS, PLAIN


def lead(server):
    return next(line for line in last_post(server).text.splitlines() if line.startswith("### "))


async def test_what_the_characters_did_leads_and_their_words_are_not_printed(server):
    for title in ("Arson", "Theft"):
        await server.file(title, suspects="Vex", **LONG)
    await server.run("week advance", dice="1 1")
    await allowed(server, "cover_up", case="Arson", character="Vex", what="I pay the porter", result="success")
    await server.run("week advance", dice="1 20")
    assert "**Arson**: a muddied trail" in lead(server)
    assert not any(secret in last_post(server) for secret in ("porter", "Vex"))


async def test_a_patrol_is_told_once_by_its_squad_and_starts_no_paper_by_itself(server):
    await server.run("district add", **DOCKS)
    await server.run("patrol start", squad="Nib", **JOB)
    await server.press("Handled", on=server.posts())
    await server.run("week advance")
    assert "Shift over" in last_post(server)
    await server.file("Arson", **HOPELESS)
    await server.run("week advance")
    assert "**Docks**: Burglary, stopped by Nib" in lead(server)
    await server.run("week advance")
    assert "Nib" not in last_post(server)


async def test_quiet_cases_are_named_only_in_a_week_with_no_other_story(server):
    await server.file("Arson", **HOPELESS)
    for _ in range(2):
        await server.run("week advance")
    assert "No news: **Arson**" in last_post(server)
    await server.file("Theft", **HOPELESS)
    await server.run("week advance")
    assert "1 other case" in last_post(server)
    assert "Arson" not in last_post(server)


async def test_three_detectives_keep_their_districts_whatever_is_secret_or_renamed(server):
    for name in "ABCD":
        await server.run("district add", **DOCKS | {"name": name})
    await server.file("Hushed up", district="D", visibility="secret", **HOPELESS)
    for name in "ABCD":
        await server.file(f"In {name}", district=name, **HOPELESS)
    await server.run("district edit", district="B", name="Z")
    await server.file("Again", district="Z", **HOPELESS)
    a, b, c, d, again = (it["investigator"] for it in (await server.export())["cases"][1:])
    assert (len({a, b, c}), d, again) == (3, a, b)


async def test_the_paper_remembers_a_detectives_record_and_a_second_offence(server):
    for title in ("Arson", "Theft"):
        await server.file(title, suspects="Vex", **PLAIN | {"length": 3})
        for d20 in ("8", "11", ""):
            await server.run("week advance", **{"dice": d20} if d20 else {})
    assert "“Arson”" in last_post(server)
    assert "(2 solved, 0 not)" in last_post(server)


async def test_it_remembers_nothing_of_a_secret_case(server):
    for title, visibility in (("Arson", "secret"), ("Theft", "rumours")):
        await server.file(title, suspects="Vex", visibility=visibility, **PLAIN | {"length": 2})
        await server.run("week advance", weeks=2, dice="8 11")
    assert "Arson" not in server.seen()
    assert "(1 solved, 0 not)" in last_post(server)


async def test_it_calls_back_to_a_lost_witness(server):
    await server.file("Arson", suspects="Vex", **PLAIN | {"length": 4})
    await server.run("week advance", weeks=2, dice="8 11")
    await allowed(server, "tamper", target="witness", character="Vex", result="critical")
    for _ in range(2):
        await server.run("week advance")
    assert "suspected" in lead(server)
    assert (await server.case())["witness"]["name"] in last_post(server)


async def test_the_gms_people_are_witnesses_first_and_once_and_stay_secret_until_found(server):
    people = [{"name": "Old Marta Quill", "trade": "ferry keeper", "place": "the slip", "notes": "A spy"}]
    await server.load({"districts": [DOCKS], "people": people, "paper": "The Gull"})
    await server.file("Hushed up", visibility="secret", **HOPELESS)
    for title in ("Arson", "Theft"):
        await server.file(title, **LONG)
    assert [it["witness"]["name"] == "Old Marta Quill" for it in (await server.export())["cases"]] == [
        False,
        True,
        False,
    ]
    await server.run("week advance", dice="1 8 1")
    assert "Marta" not in server.seen()
    await server.run("week advance", dice="1 11 1")
    assert "**Old Marta Quill**, ferry keeper, at the slip" in last_post(server)
    assert "The Gull" in last_post(server)
    assert "spy" not in server.seen()


async def test_a_patrol_meets_the_gms_people_and_places_in_their_own_district(server):
    cast = {"people": [{"name": "Old Marta Quill", "district": "Docks"}], "places": [{"name": "the Gilded Carp"}]}
    await server.load({"districts": [DOCKS, DOCKS | {"name": "Hill"}]} | cast)
    await server.run("patrol start", **JOB)
    assert all(name in server.posts() for name in ("Old Marta Quill", "the Gilded Carp"))
    await server.run("patrol cancel")
    await server.run("patrol start", **JOB | {"district": "Hill"})
    assert "Marta" not in last_post(server)


async def test_a_hook_is_told_to_the_players_in_the_gms_words_and_an_undo_takes_it_back(server):
    await server.file("Arson", **LONG)
    form = await server.press("Tell the players", on=await server.run("week advance", dice="8"))
    assert (await server.case())["evidence"]["name"].lower() in form.form.modal["components"][0]["component"][
        "value"
    ].lower()
    await server.fill(form, text="The clerk has *debts*, @everyone.")
    assert "The clerk has \\*debts\\*" in last_post(server)
    await server.undo()
    assert "debts" not in server.seen()


async def test_a_hook_cannot_be_told_once_its_case_is_secret(server):
    await server.file("Arson", **LONG)
    form = await server.press("Tell the players", on=await server.run("week advance", dice="8"))
    await server.run("case edit", case="Arson", visibility="secret")
    assert "That case is secret" in await server.fill(form, text="The clerk has debts.")
    assert "debts" not in server.seen()
    assert not (await server.run("week advance", dice="11")).control("Tell the players")


async def test_a_strikes_hook_is_told_once_even_after_its_report_is_filed(server):
    await city(server)
    digest = await server.run("week advance", weeks=6)
    await server.press("File", on=await server.press("Open a case", on=digest))
    assert "a strike by" not in await server.run("status")
    for answer in ("Sent to", "told just that already"):
        assert answer in await server.fill(await server.press("Tell the players", on=digest), text="A porter saw it.")
    assert server.seen().text.count("A porter saw it.") == 1


async def test_a_patrol_makes_a_paper_once_a_case_is_known_and_the_first_paper_tells_of_no_old_one(server):
    await server.run("district add", **DOCKS)
    quiet = {"district": "Docks", "pace": "fast", "pool": "1 1 1 1"}
    await server.run("patrol start", squad="Nib", **quiet)
    await server.restart(seconds=30 * 86400)
    await server.file("Arson", **HOPELESS | {"length": 1})
    await server.run("week advance")
    assert "Nib" not in last_post(server)
    await server.run("patrol start", **quiet)
    await server.run("week advance")
    assert "Nib had nothing to report" in lead(server)


async def test_a_suspect_is_no_witness(server):
    await server.load({"districts": [DOCKS], "people": [{"name": "Marta"}]})
    for title in ("Arson", "Theft"):
        await server.file(title, **LONG | ({"suspects": "Marta"} if title == "Arson" else {}))
    assert all(it["witness"]["name"] != "Marta" for it in (await server.export())["cases"])


async def test_someone_in_a_cell_is_charged_and_not_arrested_again(server):
    await arrest(server, "Vex", "Arson")
    await arrest(server, "Vex", "Theft")
    assert "**Theft**: a further charge" in lead(server)
