import pytest

from tests.support.table import BURGLARY, DOCKS, HOPELESS, Table

MONDAY, NEXT_MONDAY = "2026-01-05 12:01", "2026-01-12 12:01"


@pytest.fixture
async def screen(table):
    screen = table.private_channel("screen")
    await table.run("setup", gm_channel=screen)
    await table.file("Arson", **HOPELESS)
    return screen


def sends(table):
    return [request for request in table.env.http_requests if request.method == "POST" and "/channels/" in request.path]


async def test_a_deleted_gm_channel_holds_only_that_digest(table, screen):
    other = Table(table.env, table.database, guild_id=800_000_000_000_000_000)
    await other.file("Heist", **HOPELESS)
    table.env.backend.delete_channel(screen.id)
    await table.restart(until=MONDAY)
    assert (len(table.posts()), len(other.posts())) == (1, 1)
    assert "digest" not in table.posts()
    assert "The GM channel is gone. Pick another with `/setup gm_channel`. **1 post undelivered.**" in await table.run(
        "status"
    )
    await table.run("setup", gm_channel=(new := table.private_channel("new")))
    assert "Week 1: the GM's digest" in table.posts(new)
    assert "undelivered" not in await table.run("status")


async def test_the_gm_channel_gets_nothing_while_everyone_can_read_it(table, screen):
    await table.permit(screen, table.guild.default_role, view_channel=True)
    await table.restart(until=MONDAY)
    assert len(table.posts(screen)) == 0
    assert "Everyone can read" in await table.run("setup")
    await table.permit(screen, table.guild.default_role, view_channel=False)
    assert len(table.posts(screen)) == 1


async def test_setup_lists_who_else_can_read_the_gm_channel(table):
    helpers = table.guild.create_role("Helpers")
    assert helpers.mention in await table.run("setup", gm_channel=table.private_channel("screen", helpers))


async def test_a_lost_permission_costs_no_request_and_mends_in_order(table, screen):
    await table.permit(table.channel, table.guild.me, send_messages=False)
    await table.run("case edit", case="1", visibility="public")
    await table.restart(until=MONDAY)
    await table.restart(until=NEXT_MONDAY)
    assert f"I need **Send Messages** in {table.channel.mention}" in await table.run("status")
    assert len(sends(table)) == len(table.posts(screen)) == 2
    await table.permit(table.channel, table.guild.me, send_messages=True)
    assert 0 < table.posts().text.index("Week 1:") < table.posts().text.index("Week 2:")


async def test_a_deleted_news_channel_is_backed_off(table):
    news = table.guild.create_text_channel("news")
    await table.file("Arson", where=news, **HOPELESS)
    table.env.backend.delete_channel(news.id)
    await table.run("week advance")
    await table.wait(seconds=3600)
    assert 4 <= len(sends(table)) <= 7
    assert "players' news is gone" in await table.run("status")
    await table.run("week schedule", channel=table.channel)
    assert len(table.posts()) == 1


async def test_a_locked_thread_holds_the_news_until_it_is_unlocked(table):
    thread = table.thread(table.channel, "news")
    await table.file("Arson", where=thread, **HOPELESS)
    for locked, delivered in ((True, 0), (False, 2)):
        table.env.backend.get_channel(thread.id).thread_metadata.locked = locked
        table.env.backend.announce_channel_update(thread.id)
        await table.run("week advance")
        assert len(table.posts(thread)) == delivered
        assert ("is locked" in await table.run("status")) is locked


async def test_a_shift_goes_on_when_the_gm_channel_refuses(table, screen):
    await table.permit(screen, table.guild.me, view_channel=True, send_messages=False)
    await table.run("district add", **DOCKS)
    await table.run("patrol start", **BURGLARY)
    assert f"I need **Send Messages** in {screen.mention}" in await table.press("Handled")
    assert (await table.district())["disorder"] == 9


@pytest.mark.parametrize(
    ("command", "options"),
    [("undo", {}), ("case delete", {"case": "1"}), ("case edit", {"case": "1", "visibility": "secret"})],
)
async def test_a_held_post_does_not_tell_what_was_since_taken_back(table, screen, command, options):
    await table.permit(table.channel, table.guild.me, send_messages=False)
    await table.run("week advance")
    if (answer := await table.run(command, **options)).control("Confirm"):
        await table.press("Confirm", on=answer)
    await table.permit(table.channel, table.guild.me, send_messages=True)
    assert len(table.posts()) == 0
    assert "undelivered" not in await table.run("status")


async def test_players_news_never_goes_to_the_gm_channel(table):
    screen = table.private_channel("screen")
    await table.run("setup", gm_channel=screen)
    await table.file("Arson", where=table.thread(screen, "prep"), **HOPELESS)
    assert "is a GM channel" in await table.run("week schedule", channel=screen)
    await table.run("week advance")
    assert "Players' news has no channel" in await table.run("status")
    await table.file("Heist")
    assert "Arson" in table.posts()
    assert "Players' news for Main goes to that channel" in await table.run("setup", gm_channel=table.channel)


async def test_an_update_with_nothing_to_tell_spends_no_request(table, screen):
    await table.run("case close", case="1")
    before = len(sends(table))
    await table.restart(until=MONDAY)
    assert ((await table.export())["week"], len(sends(table))) == (1, before)


async def test_a_held_post_drops_a_title_and_a_number_that_were_since_hidden(table, screen):
    await table.run("district add", **DOCKS)
    await table.run("campaign rules", rule="show_disorder", enabled=True)
    await table.permit(table.channel, table.guild.me, send_messages=False)
    await table.run("week advance")
    await table.run("patrol start", district="Docks", pace="fast", pool="1 1 1 1")
    await table.run("case edit", case="1", title="A fire")
    await table.run("campaign rules", rule="show_disorder", enabled=False)
    await table.permit(table.channel, table.guild.me, send_messages=True)
    assert [words in table.posts() for words in ("A fire", "Shift over", "Arson", "Disorder")] == [1, 1, 0, 0]


async def test_a_reveal_from_the_gm_channel_goes_to_the_players(table, screen):
    await table.press("Reveal", on=await table.run("case show", where=screen, case="1"))
    assert ("Arson" in table.posts(), len(table.posts(screen))) == (True, 0)
    shown = await table.run("case show", case="1")
    await table.run("case edit", case="1", visibility="secret")
    assert "That case is secret" in await table.press("Reveal", on=shown)


async def test_the_clock_outlives_an_error(table, screen, logged_errors):
    table.sql("ALTER TABLE campaigns RENAME due_at TO mislaid")
    await table.wait(until="2026-01-05 12:00:30")
    assert logged_errors() == ["Clock failed, and will try again. "]
    table.sql("ALTER TABLE campaigns RENAME mislaid TO due_at")
    await table.wait(seconds=60)
    assert len(table.posts()) == 1


async def test_a_reply_that_discord_refuses_gets_an_apology(table, logged_errors):
    table.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    assert "Sorry" in await table.run("help")
    assert logged_errors() == ["An interaction failed."]
