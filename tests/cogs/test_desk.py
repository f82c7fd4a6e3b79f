import pytest

from bot.store.records import Starter
from tests.support.table import BURGLARY, DOCKS, HOPELESS, open_table


async def test_history_answers_why_it_is_13(table):
    await table.run("district add", **DOCKS)
    await table.run("patrol start", **BURGLARY)
    await table.press("Escaped")
    await table.run("disorder adjust", district="Docks", amount=1, reason="A duel")
    await table.file("Elsewhere")
    history = await table.run("history", district="Docks")
    for fact in (
        "10 → 12",
        "Assault, unnoticed (pool 4, crime 6, spot 5) +3",
        "12 → 13. Reason: A duel",
        f"<@{table.gm.id}>",
    ):
        assert fact in history
    assert "Elsewhere" not in history


async def test_history_is_paged_and_follows_a_rename(table):
    await table.run("district add", **DOCKS)
    for number in range(14):
        await table.run("disorder adjust", district="Docks", amount=1, reason=f"event {number}.")
    await table.run("district edit", district="Docks", name="🏙" * 60)
    newest = await table.run("history", district="🏙" * 60)
    assert ("event 13." in newest, "event 0." in newest) == (True, False)
    assert "event 0." in await table.press("Older", on=newest)


async def test_undo_names_the_change_and_refuses_if_someone_acted_since(table):
    assert "nothing to undo" in await table.run("undo")
    await table.run("district add", **DOCKS)
    question = await table.run("undo")
    assert "Added Docks" in question
    await table.run("patrol start", by=table.player, district="Docks")
    assert "changed since I asked" in await table.press("Confirm", on=question)
    assert len((await table.export())["shifts"]) == 1


async def test_undo_goes_100_deep_across_a_restart(table):
    await table.run("district add", **DOCKS)
    for _ in range(102):
        await table.run("disorder adjust", district="Docks", amount=1)
    await table.restart()
    for _ in range(100):
        await table.undo()
    assert (await table.district())["disorder"] == 12
    assert "nothing to undo" in await table.run("undo")


async def test_an_undone_encounter_has_working_buttons(table):
    await table.run("district add", **DOCKS)
    await table.run("patrol start", **BURGLARY)
    await table.press("Escaped")
    await table.undo()
    assert ("Corrected" in table.posts(), "Shift over" in table.posts()) == (True, False)
    await table.press("Handled")
    assert (await table.district())["disorder"] == 9


async def test_an_undone_update_is_corrected_and_does_not_fire_again(table):
    await table.file("Arson", **HOPELESS)
    await table.restart(until="2026-01-05 12:01")
    await table.undo()
    await table.restart(until="2026-01-12 11:00")
    assert ((await table.case())["week"], len(table.posts())) == (0, 1)
    assert ("Corrected" in table.posts(), "Arson" in table.posts()) == (True, False)
    await table.wait(seconds=3601)
    assert (await table.case())["week"] == 1


async def test_a_replay_rolls_the_same_dice_unless_the_gm_asks(table):
    async def play():
        await table.run("week advance", weeks=10)
        return [roll["d20"] for roll in (await table.export())["rolls"]][-10:]

    await table.file("Arson", **HOPELESS)
    early, late = await play(), await play()
    await table.undo()
    assert await play() == late
    await table.undo("Undo, with fresh dice")
    await table.undo()
    assert await play() == early
    assert await play() != late


async def test_undoing_the_first_report_stops_the_clock(table):
    await table.file("Arson")
    await table.undo()
    await table.restart(until="2026-01-06 00:00")
    assert (await table.export())["week"] == 0


async def test_a_command_finds_its_campaign_by_channel_then_parent_then_category(table):
    category = table.guild.create_category("games")
    loose, bound = (table.guild.create_text_channel(name, category=category) for name in ("loose", "bound"))
    inherits, own, screen = table.thread(bound, "inherits"), table.thread(bound, "own"), table.private_channel("screen")
    for name, place in (("Category", category), ("Channel", bound), ("Thread", own)):
        await table.run("campaign create", name=name)
        await table.run("campaign bind", campaign=name, channel=place)
    await table.run("setup", where=bound, gm_channel=screen)

    async def names(*places):
        return [(await table.export(where=place))["name"] for place in places]

    assert await names(table.channel, loose, bound, inherits, own, screen) == [
        "Main",
        "Category",
        "Channel",
        "Channel",
        "Thread",
        "Channel",
    ]
    await table.run("campaign bind", campaign="Main", channel=bound)
    assert await names(inherits) == ["Main"]
    await table.undo()
    assert await names(inherits) == ["Channel"]
    await table.run("campaign unbind", channel=bound)
    assert await names(inherits) == ["Category"]


@pytest.mark.parametrize("with_gm_channel", ["Main", "Second"])
async def test_a_gm_channel_wins_no_other_channel_for_its_campaign(table, with_gm_channel):
    contested = table.guild.create_text_channel("contested")
    await table.run("campaign create", name="Second")
    await table.run("campaign bind", campaign=with_gm_channel, channel=contested)
    await table.run("setup", where=contested, gm_channel=table.private_channel("screen"))
    assert (await table.export())["name"] == "Main"
    for name in ("Main", "Second"):
        await table.run("campaign bind", campaign=name, channel=contested)
        assert (await table.export(where=contested))["name"] == name


async def test_the_gm_of_one_campaign_is_a_player_in_another(table):
    elsewhere, role = table.guild.create_text_channel("elsewhere"), table.guild.create_role("Second GM")
    second_gm = table.member("second", role)
    await table.run("campaign create", name="Second")
    await table.run("campaign bind", where=elsewhere, campaign="second")
    await table.run("setup", where=elsewhere, gm_role=role)
    await table.file("Bribe", by=second_gm, where=elsewhere, visibility="secret")
    assert "for the GM of Second" in await table.run("status", where=elsewhere)
    assert "Bribe" not in await table.run("case list", where=elsewhere)
    assert "for the GM of Main" in await table.run("status", by=second_gm)
    await table.press("Confirm", by=second_gm, on=await table.run("undo", by=second_gm, where=elsewhere))
    assert "nothing to undo" in await table.run("undo", by=second_gm, where=elsewhere)


async def test_a_deleted_gm_role_gives_players_nothing(table):
    role = table.guild.create_role("GM")
    await table.run("setup", gm_role=role)
    table.env.backend.delete_role(table.guild.id, role.id)
    assert "for the GM" in await table.run("status", by=table.player)
    assert "The GM role is gone" in await table.run("setup")
    assert "no players" in await table.run("setup", gm_role=table.guild.default_role)
    await table.run("setup", gm_role=table.admins)
    assert "desk" in await table.run("status")


@pytest.mark.parametrize("starter", Starter)
async def test_a_starter_is_ready_to_play(table, starter):
    await table.run("setup", starter=starter.value)
    city = await table.export()
    assert [len(city[part]) for part in ("districts", "agencies", "crimes")] == [6, 3, 6]
    assert city["agencies"][0]["name"] in await table.file("Arson")


async def test_a_starter_overwrites_nothing(table):
    await table.run("district add", **DOCKS | {"name": "EELMARKET"})
    await table.run("table edit", slot="overt_1", name="Duelling")
    await table.run("agency edit", agency="City Police", size="large")
    before = await table.export()
    await table.run("setup", starter="fantasy")
    after = await table.export()
    assert all(before[part][0] in after[part] for part in ("districts", "crimes", "agencies"))
    assert (len(after["districts"]), after["agencies"][0]["name"]) == (6, "City Police")


async def test_a_campaign_moves_hosts_with_its_open_shift_and_its_future_dice(tmp_path):
    async with open_table(tmp_path / "old.db") as old:
        screen = old.private_channel("screen")
        await old.run("setup", gm_role=old.admins, gm_channel=screen)
        await old.run("district add", **DOCKS)
        await old.file("Arson", **HOPELESS)
        await old.run("patrol start", **BURGLARY)
        saved = await old.export()
        await old.run("week advance", weeks=9)
        rolls = (await old.export())["rolls"]
        assert not any(str(thing.id) in str(saved) for thing in (screen, old.channel, old.admins, old.guild))
    async with open_table(tmp_path / "new.db") as new:
        await new.load(saved)
        await new.press("Bring here", on=await new.run("status"))
        await new.press("Handled")
        await new.run("week advance", weeks=9)
        assert ((await new.export())["rolls"], (await new.district())["disorder"]) == (rolls, 9)
        assert "Arson" in new.posts()


async def test_an_import_previews_and_a_short_file_is_enough(table):
    await table.file("Arson")
    await table.run("week schedule", day="friday")
    preview = await table.run(
        "campaign import",
        file=("city.json", b'{"districts": [{"name": "Hill", "size": "small", "crime_rate": "orderly"}]}'),
    )
    assert "1 district, 1 agency and 0 cases" in preview
    assert len((await table.export())["cases"]) == 1
    await table.press("Confirm")
    saved = await table.export()
    assert (saved["cases"], saved["agencies"][0]["name"], saved["schedule"]["day"]) == ([], "City Police", "friday")


async def test_an_import_takes_no_name_that_another_campaign_has(table):
    await table.run("campaign create", name="Second")
    await table.load({"name": "second", "districts": []})
    assert (await table.export())["name"] == "Main"
    await table.run("campaign rename", name="../First\\")
    await table.run("campaign create", name="Main")
    assert "put to another use" in await table.undo()
    assert (await table.run("campaign export")).messages[0].attachments[0].filename == "blotter-first-week-0.json"


async def test_a_schedule_typed_by_hand_runs(table):
    await table.load({"districts": [], "schedule": {"day": "friday"}})
    assert "Next update" in await table.run("status")


async def test_half_an_emoji_in_a_file_is_answered(table):
    assert "no such key" in await table.run("campaign import", file=("c.json", rb'{"districts": [], "x": "\ud83d"}'))
    assert "size" in await table.run("campaign import", file=("c.json", rb'{"districts": [{"size": "\ud83d"}]}'))


async def test_only_the_latest_file_waits_and_not_for_long(table):
    for _ in range(3):
        await table.run("campaign import", file=("c.json", b'{"districts": []}'))
    assert table.sql("SELECT count(*) FROM pending") == [(1,)]
    await table.restart(seconds=86401)
    assert "has expired" in await table.press("Confirm")


async def test_undo_does_not_take_back_a_gm_channel_that_another_campaign_has(table):
    old, new, elsewhere = table.private_channel("old"), table.private_channel("new"), table.thread(table.channel, "b")
    await table.run("campaign create", name="Second")
    await table.run("campaign bind", where=elsewhere, campaign="Second")
    await table.run("setup", gm_channel=old)
    await table.run("setup", gm_channel=new)
    await table.run("setup", where=elsewhere, gm_channel=old)
    assert "now the GM channel of Second" in await table.undo()
    assert table.sql("SELECT gm_channel FROM campaigns") == [(new.id,), (old.id,)]


async def test_an_admins_change_does_not_wall_off_the_gms_undo(table):
    await table.run("district add", **DOCKS)
    await table.run("setup", gm_role=(role := table.guild.create_role("GM")))
    gm = table.member("not an admin", role)
    await table.press("Confirm", by=gm, on=await table.run("undo", by=gm))
    assert (await table.export(by=gm))["districts"] == []


async def test_undo_corrects_a_reveal_and_every_copy_of_a_shift(table):
    await table.run("district add", **DOCKS)
    await table.file("Arson")
    await table.run("patrol start", **BURGLARY)
    await table.press("Handled")
    await table.press("Reveal", on=await table.run("case show", case="1"))
    for _ in range(3):
        await table.undo()
    assert table.posts().text.count("Corrected") == len(table.posts()) == 4


async def test_naming_a_role_that_you_lack_comes_with_a_warning(table):
    assert "you are now a player" in await table.run("setup", gm_role=table.guild.create_role("GM"))
    assert "you are now a player" not in await table.run("setup", gm_role=table.admins)


async def test_offers_are_dismissed_one_by_one_or_all_together(table):
    await table.run("district add", **DOCKS)
    await table.run("patrol start", district="Docks", pace="fast", pool="6 6 6 1", spots="6 6 6 6")
    [first, *rest] = (await table.export())["offers"]
    await table.press("Dismiss an offer", first["key"], on=await table.run("status"))
    assert (await table.export())["offers"] == rest != []
    assert "Nothing waits on you" in await table.press("Dismiss an offer", "all")


async def test_a_server_has_at_most_25_campaigns(table):
    for number in range(24):
        await table.run("campaign create", name=f"Game {number}")
    assert "can have 25 campaigns" in await table.run("campaign create", name="One more")
    assert len(await table.suggest("campaign bind", "campaign")) == 25
