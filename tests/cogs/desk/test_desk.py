import pytest

from bot.store.records import Starter
from tests.support.server import BURGLARY, DOCKS, HOPELESS, open_server


async def test_history_answers_why_it_is_13(server):
    await server.run("district add", **DOCKS)
    await server.run("patrol start", **BURGLARY)
    await server.press("Escaped")
    await server.run("disorder adjust", district="Docks", amount=1, reason="A duel")
    await server.file("Elsewhere")
    history = await server.run("history", district="Docks")
    for fact in (
        "10 → 12",
        "Assault, unnoticed (pool 4, crime 6, spot 5) +3",
        "12 → 13. Reason: A duel",
        f"<@{server.gm.id}>",
    ):
        assert fact in history
    assert "Elsewhere" not in history


async def test_history_is_paged_and_follows_a_rename(server):
    await server.run("district add", **DOCKS)
    for number in range(14):
        await server.run("disorder adjust", district="Docks", amount=1, reason=f"event {number}.")
    await server.run("district edit", district="Docks", name="🏙" * 60)
    newest = await server.run("history", district="🏙" * 60)
    assert ("event 13." in newest, "event 0." in newest) == (True, False)
    assert "event 0." in await server.press("Older", on=newest)


async def test_undo_names_the_change_and_asks_again_if_someone_acted_since(server):
    assert "nothing to undo" in await server.run("undo")
    await server.run("district add", **DOCKS)
    question = await server.run("undo")
    assert "Added Docks" in question
    await server.run("patrol start", by=server.player, district="Docks")
    assert "done nothing yet" in await server.press("Confirm", on=question)
    assert len((await server.export())["shifts"]) == 1


async def test_undo_goes_100_deep_across_a_restart(server):
    await server.run("district add", **DOCKS)
    for _ in range(102):
        await server.run("disorder adjust", district="Docks", amount=1)
    await server.restart()
    for _ in range(100):
        await server.undo()
    assert (await server.district())["disorder"] == 12
    assert "nothing to undo" in await server.run("undo")


async def test_an_undone_encounter_has_working_buttons(server):
    await server.run("district add", **DOCKS)
    await server.run("patrol start", **BURGLARY)
    await server.press("Escaped")
    await server.undo()
    assert ("Corrected" in server.posts(), "Shift over" in server.posts()) == (True, False)
    await server.press("Handled")
    assert (await server.district())["disorder"] == 9


async def test_an_undone_update_is_corrected_and_does_not_fire_again(server):
    await server.file("Arson", **HOPELESS)
    await server.restart(until="2026-01-05 12:01")
    await server.undo()
    await server.restart(until="2026-01-12 11:00")
    assert ((await server.case())["week"], len(server.posts())) == (0, 1)
    assert ("Corrected" in server.posts(), "Arson" in server.posts()) == (True, False)
    await server.wait(seconds=3601)
    assert (await server.case())["week"] == 1


async def test_a_replay_rolls_the_same_dice_unless_the_gm_asks(server):
    async def play():
        await server.run("week advance", weeks=10)
        return [roll["d20"] for roll in (await server.export())["rolls"]][-10:]

    await server.file("Arson", **HOPELESS)
    early, late = await play(), await play()
    await server.undo()
    assert await play() == late
    await server.undo("Undo, with fresh dice")
    await server.undo()
    assert await play() == early
    assert await play() != late


async def test_undoing_the_first_report_stops_the_clock(server):
    await server.file("Arson")
    await server.undo()
    await server.restart(until="2026-01-06 00:00")
    assert (await server.export())["week"] == 0


async def test_a_command_finds_its_campaign_by_channel_then_parent_then_category(server):
    category = server.guild.create_category("games")
    loose, bound = (server.guild.create_text_channel(name, category=category) for name in ("loose", "bound"))
    inherits, own, screen = (
        server.thread(bound, "inherits"),
        server.thread(bound, "own"),
        server.private_channel("screen"),
    )
    for name, place in (("Category", category), ("Channel", bound), ("Thread", own)):
        await server.run("campaign create", name=name)
        await server.run("campaign bind", campaign=name, channel=place)
    await server.run("setup", where=bound, gm_channel=screen)

    async def names(*places):
        return [(await server.export(where=place))["name"] for place in places]

    assert await names(server.channel, loose, bound, inherits, own, screen) == [
        "Main",
        "Category",
        "Channel",
        "Channel",
        "Thread",
        "Channel",
    ]
    await server.run("campaign bind", campaign="Main", channel=bound)
    assert await names(inherits) == ["Main"]
    await server.undo()
    assert await names(inherits) == ["Channel"]
    await server.run("campaign unbind", channel=bound)
    assert await names(inherits) == ["Category"]


@pytest.mark.parametrize("with_gm_channel", ["Main", "Second"])
async def test_a_gm_channel_wins_no_other_channel_for_its_campaign(server, with_gm_channel):
    contested = server.guild.create_text_channel("contested")
    await server.run("campaign create", name="Second")
    await server.run("campaign bind", campaign=with_gm_channel, channel=contested)
    await server.run("setup", where=contested, gm_channel=server.private_channel("screen"))
    assert (await server.export())["name"] == "Main"
    for name in ("Main", "Second"):
        await server.run("campaign bind", campaign=name, channel=contested)
        assert (await server.export(where=contested))["name"] == name


async def test_the_gm_of_one_campaign_is_a_player_in_another(server):
    elsewhere, role = server.guild.create_text_channel("elsewhere"), server.guild.create_role("Second GM")
    second_gm = server.member("second", role)
    await server.run("campaign create", name="Second")
    await server.run("campaign bind", where=elsewhere, campaign="second")
    await server.run("setup", where=elsewhere, gm_role=role)
    await server.file("Bribe", by=second_gm, where=elsewhere, visibility="secret")
    assert "for the GM of Second" in await server.run("status", where=elsewhere)
    assert "Bribe" not in await server.run("case list", where=elsewhere)
    assert "for the GM of Main" in await server.run("status", by=second_gm)
    await server.press("Confirm", by=second_gm, on=await server.run("undo", by=second_gm, where=elsewhere))
    assert "nothing to undo" in await server.run("undo", by=second_gm, where=elsewhere)


async def test_a_deleted_gm_role_gives_players_nothing(server):
    role = server.guild.create_role("GM")
    await server.run("setup", gm_role=role)
    server.env.backend.delete_role(server.guild.id, role.id)
    assert "for the GM" in await server.run("status", by=server.player)
    assert "The GM role is gone" in await server.run("setup")
    assert "no players" in await server.run("setup", gm_role=server.guild.default_role)
    await server.run("setup", gm_role=server.admins)
    assert "desk" in await server.run("status")


@pytest.mark.parametrize("starter", Starter)
async def test_a_starter_is_ready_to_play(server, starter):
    await server.run("setup", starter=starter.value)
    city = await server.export()
    assert [len(city[part]) for part in ("districts", "agencies", "crimes")] == [6, 3, 6]
    assert city["agencies"][0]["name"] in await server.file("Arson")


async def test_a_starter_overwrites_nothing(server):
    await server.run("district add", **DOCKS | {"name": "EELMARKET"})
    await server.run("table edit", slot="overt_1", name="Duelling")
    await server.run("agency edit", agency="City Police", size="large")
    before = await server.export()
    await server.run("setup", starter="fantasy")
    after = await server.export()
    assert all(before[part][0] in after[part] for part in ("districts", "crimes", "agencies"))
    assert (len(after["districts"]), after["agencies"][0]["name"]) == (6, "City Police")


async def test_a_campaign_moves_hosts_with_its_open_shift_and_its_future_dice(tmp_path):
    async with open_server(tmp_path / "old.db") as old:
        screen = old.private_channel("screen")
        await old.run("setup", gm_role=old.admins, gm_channel=screen)
        await old.run("district add", **DOCKS)
        await old.file("Arson", **HOPELESS)
        await old.run("patrol start", **BURGLARY)
        saved = await old.export()
        await old.run("week advance", weeks=9)
        rolls = (await old.export())["rolls"]
        assert not any(str(thing.id) in str(saved) for thing in (screen, old.channel, old.admins, old.guild))
    async with open_server(tmp_path / "new.db") as new:
        await new.load(saved)
        await new.press("Bring here", on=await new.run("status"))
        await new.press("Handled")
        await new.run("week advance", weeks=9)
        assert ((await new.export())["rolls"], (await new.district())["disorder"]) == (rolls, 9)
        assert "Arson" in new.posts()


async def test_an_import_previews_and_a_short_file_is_enough(server):
    await server.file("Arson")
    await server.run("week schedule", day="friday")
    preview = await server.run(
        "campaign import",
        file=("city.json", b'{"districts": [{"name": "Hill", "size": "small", "crime_rate": "orderly"}]}'),
    )
    assert "1 district, 1 agency and 0 cases" in preview
    assert len((await server.export())["cases"]) == 1
    await server.press("Confirm")
    saved = await server.export()
    assert (saved["cases"], saved["agencies"][0]["name"], saved["schedule"]["day"]) == ([], "City Police", "friday")


async def test_an_import_takes_no_name_that_another_campaign_has(server):
    await server.run("campaign create", name="Second")
    await server.load({"name": "second", "districts": []})
    assert (await server.export())["name"] == "Main"
    await server.run("campaign rename", name="../First\\")
    await server.run("campaign create", name="Main")
    assert "put to another use" in await server.undo()
    assert (await server.run("campaign export")).messages[0].attachments[0].filename == "blotter-first-week-0.json"


async def test_a_schedule_typed_by_hand_runs(server):
    await server.load({"districts": [], "schedule": {"day": "friday"}})
    assert "Next update" in await server.run("status")


async def test_half_an_emoji_in_a_file_is_answered(server):
    assert "no such key" in await server.run("campaign import", file=("c.json", rb'{"districts": [], "x": "\ud83d"}'))
    assert "size" in await server.run("campaign import", file=("c.json", rb'{"districts": [{"size": "\ud83d"}]}'))


async def test_only_the_latest_file_waits_and_not_for_long(server):
    for _ in range(3):
        await server.run("campaign import", file=("c.json", b'{"districts": []}'))
    assert server.sql("SELECT count(*) FROM pending") == [(1,)]
    await server.restart(seconds=86401)
    assert "has expired" in await server.press("Confirm")


async def test_undo_does_not_take_back_a_gm_channel_that_another_campaign_has(server):
    old, new, elsewhere = (
        server.private_channel("old"),
        server.private_channel("new"),
        server.thread(server.channel, "b"),
    )
    await server.run("campaign create", name="Second")
    await server.run("campaign bind", where=elsewhere, campaign="Second")
    await server.run("setup", gm_channel=old)
    await server.run("setup", gm_channel=new)
    await server.run("setup", where=elsewhere, gm_channel=old)
    assert "now the GM channel of Second" in await server.undo()
    assert server.sql("SELECT gm_channel FROM campaigns") == [(new.id,), (old.id,)]


async def test_an_admins_change_does_not_wall_off_the_gms_undo(server):
    await server.run("district add", **DOCKS)
    await server.run("setup", gm_role=(role := server.guild.create_role("GM")))
    gm = server.member("not an admin", role)
    await server.press("Confirm", by=gm, on=await server.run("undo", by=gm))
    assert (await server.export(by=gm))["districts"] == []


async def test_undo_corrects_a_reveal_and_every_copy_of_a_shift(server):
    await server.run("district add", **DOCKS)
    await server.file("Arson")
    await server.run("patrol start", **BURGLARY)
    await server.press("Handled")
    await server.press("Reveal", on=await server.run("case show", case="1"))
    for _ in range(3):
        await server.undo()
    assert server.posts().text.count("Corrected") == len(server.posts()) == 1


async def test_naming_a_role_that_you_lack_comes_with_a_warning(server):
    assert "you are now a player" in await server.run("setup", gm_role=server.guild.create_role("GM"))
    assert "you are now a player" not in await server.run("setup", gm_role=server.admins)


async def test_offers_are_dismissed_one_by_one_or_all_together(server):
    await server.run("district add", **DOCKS)
    await server.run("patrol start", district="Docks", pace="fast", pool="6 6 6 1", spots="6 6 6 6")
    await server.run("district add", **DOCKS | {"name": "Hill"})
    for district in ("Docks", "Hill"):
        await server.run("disorder react", district=district)
    [first, *rest] = (await server.export())["offers"]
    await server.press("Dismiss an offer", first["key"], on=await server.press("Inbox", on=await server.run("status")))
    assert (await server.export())["offers"] == rest != []
    assert "Nothing waits on you" in await server.press("Dismiss an offer", "all")


async def test_a_server_has_at_most_25_campaigns(server):
    for number in range(24):
        await server.run("campaign create", name=f"Game {number}")
    assert "can have 25 campaigns" in await server.run("campaign create", name="One more")
    assert len(await server.suggest("campaign bind", "campaign")) == 25
