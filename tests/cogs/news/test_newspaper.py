"""The players' weekly post, and the news between two of them."""

import pytest

from cogs.news.player.paper import PHONE_SCREEN
from tests.support.server import DOCKS, HOPELESS, PLAIN, Screen


def latest(server, where=None):
    return Screen(server.posts(where).messages[-1:])


async def advance(server, **options):
    await server.run("week advance", **options)
    return latest(server)


def labels(screen):
    return [node["label"] for _, node in screen.controls]


async def hold_posts(server, held=True):
    await server.permit(server.channel, server.guild.me, send_messages=not held)
    await server.wait(seconds=1 if held else 120)


async def test_a_filing_is_news_once_and_its_investigator_stays(server):
    await server.file("Arson", **PLAIN)
    investigator = (await server.case())["investigator"]
    first, second, third = [await advance(server, dice=d20) for d20 in ("1", "1", "9")]
    assert "**Arson**: a new case" in first
    assert "No news: **Arson**" in second
    assert "**Arson**: a breakthrough" in third
    assert investigator in first
    assert investigator in third
    assert first.messages[0].content.endswith(": Arson")
    assert len(second.messages[0].content.split()) > 2
    assert labels(first) == labels(second) == ["Act", "The city", "Digest"]


async def test_a_breakthrough_in_the_first_week_is_still_a_new_case(server):
    await server.file("Arson", **PLAIN)
    assert "**Arson**: a breakthrough (a new case)" in await advance(server, dice="9")


async def test_the_largest_city_fits_a_phone_too(server):
    names = [f"{number:03} " + "街_" * 28 for number in range(200)]
    city = [DOCKS | {"name": name, "disorder": position % 30} for position, name in enumerate(names)]
    await server.load({"districts": city, "rules": ["street_talk", "living_city"]})
    await advance(server)
    await server.wait(until="2026-01-05 12:01")
    assert len(server.posts()) == 2
    assert len(latest(server).messages[0].embeds[0].description) <= PHONE_SCREEN + 100
    whole = await server.every_page(await server.press("Read it all", by=server.player), by=server.player)
    restless = [it["name"][:3] for it in (await server.export())["districts"] if it["disorder"] > 3]
    assert all(number in whole for number in restless)


async def test_a_secret_case_is_new_when_it_comes_out(server):
    await server.file("Regicide", visibility="secret", **HOPELESS)
    assert len(await advance(server)) == 0
    await server.run("case edit", case="1", visibility="rumours")
    assert "**Regicide**: a new case" in await advance(server)


async def test_a_busy_week_fits_a_phone_and_the_rest_is_one_press_away(server):
    titles = [f"The long affair of the missing dies, part {number}" for number in range(30)]
    for title in titles:
        await server.file(title, visibility="public", **HOPELESS)
    for _ in ("all are new", "all are quiet"):
        post = await advance(server)
        assert len(post.messages[0].embeds[0].description) <= PHONE_SCREEN + 30
        whole = await server.press("Read it all", by=server.player, on=post)
        assert whole.private
        every_page = await server.every_page(whole, by=server.player)
        assert all(f"**{title}**" in every_page for title in titles)


async def test_the_weightiest_news_leads(server):
    await server.file("Arson", **PLAIN)
    await server.file("Heist", lucky_dice="5 5", length=2)
    await advance(server, dice="1 9")
    await server.file("Fraud", **PLAIN)
    post = await advance(server, dice="9 12 1")
    assert [post.text.index(f"**{title}**") for title in ("Heist", "Arson", "Fraud")] == sorted(
        post.text.index(f"**{title}**") for title in ("Heist", "Arson", "Fraud")
    )


@pytest.mark.parametrize("differ_in", ["district", "agency", "order"])
async def test_cases_with_one_title_are_told_apart(server, differ_in):
    for name in ("Docks", "Hill"):
        await server.run("district add", **DOCKS | {"name": name})
    await server.run("agency add", name="Feds")
    first = {"district": "Docks", "agency": "City Police"}
    second = first | {"district": {"district": "Hill"}, "agency": {"agency": "Feds"}, "order": {}}[differ_in]
    for options in (first, second):
        await server.file("Arson", **options, **HOPELESS)
    await advance(server)
    post = await advance(server)
    cases = (await server.export())["cases"]
    assert all(f"**Arson** ({case.get(differ_in) or 'no. {number} of 2'.format(**case)})" in post for case in cases)


async def test_the_gms_line_is_told_once_as_typed_and_leads(server):
    await server.file("Arson", **HOPELESS)
    await advance(server)
    await server.file("Heist", **HOPELESS)
    await server.run("case edit", case="Arson", news="A *grey* van {district}")
    told, after = await advance(server), await advance(server)
    assert told.text.index(r"A \*grey\* van {district}") < told.text.index("Heist")
    assert "van" not in after.text.split()
    await server.undo()
    await server.undo()
    assert "van {district}" in await advance(server)


async def test_a_held_post_leaves_out_what_was_since_hidden_or_reworded(server):
    await server.file("Arson", suspects="Vex, Moth", lucky_dice="5 5", length=1)
    for title in ("Heist", "Fraud"):
        await server.file(title, **HOPELESS)
        await server.run("case edit", case=title, news=f"The mayor is behind the {title.lower()}")
    await hold_posts(server)
    await server.run("week advance", dice="9 1 1")
    await server.run("case edit", case="Arson", title="A fire", suspects="Vex")
    await server.press("Confirm", on=await server.run("suspect edit", suspect="Vex", name="Hex"))
    await server.run("case edit", case="Heist", visibility="secret")
    await server.run("case edit", case="Fraud", news="Someone is behind it")
    await server.run("week advance", dice="1 1")
    await hold_posts(server, held=False)
    seen = server.posts()
    assert len(seen) == 2
    assert all(words in seen for words in ("A fire", "Hex", "Someone is behind it"))
    assert not any(words in seen for words in ("Arson", "Vex", "Moth", "Heist", "mayor"))


@pytest.mark.parametrize("side", ["hunted", "hunting"])
async def test_news_between_updates_names_who_and_tells_their_player(server, side):
    other = server.member("other")
    await server.file("Arson", suspects="Vex, Moth", characters=side, lucky_dice="5 5", length=2)
    await server.run("suspect edit", suspect="Vex", player=server.player)
    await server.run("suspect edit", suspect="Moth", player=other)
    assert "Vex" not in await advance(server, dice="20")
    server.may_notify = {server.player.id, other.id}
    await server.press("Question")
    news = latest(server)
    assert "Vex and Moth" in news
    assert {member.id for member in news.messages[0].mentions} == server.may_notify
    assert "Arson" in await server.press("The case", by=server.player, on=news)


async def test_an_arrest_tells_only_the_player_of_whoever_is_arrested(server):
    await server.file("Arson", suspects="Vex", **PLAIN)
    await server.run("suspect edit", suspect="Vex", player=server.player)
    await server.run("case close", case="1", ending="solved")
    assert not latest(server).messages[0].mentions
    await server.permit(server.channel, server.guild.me, embed_links=False)
    server.may_notify = {server.player.id}
    await server.run("case arrest", case="1")
    assert all(words in latest(server) for words in ("an arrest", "Vex", server.player.mention))


async def test_the_tone_of_the_campaign_and_of_a_case(server):
    async def first_post():
        post = await advance(server)
        await server.undo()
        return post.text

    await server.file("Arson", **HOPELESS)
    wry = await first_post()
    await server.run("case edit", case="1", tone="serious")
    serious = await first_post()
    await server.undo()
    await server.press("Make it serious", on=await server.run("campaign rules"))
    assert await first_post() == serious != wry
    await server.run("campaign rules", tone="wry")
    assert await first_post() == wry


async def test_street_talk_makes_a_paper_with_no_case(server):
    await server.run("district add", **DOCKS | {"disorder": 17})
    await server.run("district add", **DOCKS | {"name": "Hill", "disorder": 0})
    await server.press("Street talk", on=await server.run("campaign rules", rule="living_city", enabled=True))
    await server.press("Turn a rule on or off", "living_city off")
    await server.wait(until="2026-01-05 12:01")
    assert "Street talk: boiling in Docks · calm elsewhere" in latest(server)
    await server.run("disorder adjust", district="Docks", amount=-8)
    assert "boiling" in await server.run("district show", by=server.player, district="Docks")
    post = await advance(server)
    assert post.messages[0].content == "📰 Docks: now tense"
    assert "📉 **Docks**: now **tense**." in post


async def test_a_held_paper_loses_its_bands_with_the_rule(server):
    await server.run("district add", **DOCKS)
    await server.run("campaign rules", rule="street_talk", enabled=True)
    await hold_posts(server)
    await server.run("week advance")
    await server.run("campaign rules", rule="street_talk", enabled=False)
    await hold_posts(server, held=False)
    assert len(server.posts()) == 0


async def test_the_rules_card_has_no_raw_key(server):
    card = await server.run("campaign rules", rule="strict_clock")
    assert "_" not in card.text
    assert "“Strict clock” is **on**" in await server.press("Turn on", on=card)
