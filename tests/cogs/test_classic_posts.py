"""A card with words for a notification is posted as a classic message."""

from dataclasses import replace

import pytest

from cogs.routes.weeks import ReadPost
from cogs.views import posts
from cogs.views.card import Button
from tests.support.server import HOPELESS


@pytest.fixture(autouse=True)
async def arson(server, monkeypatch):
    def card(news, key, plain=posts.card):
        buttons = [Button("Read", ReadPost(key))]
        return replace(plain(news, key), notification="Arson: no news", buttons=buttons, notifies_news_role=True)

    monkeypatch.setattr(posts, "card", card)
    await server.file("Arson", **HOPELESS)


async def test_it_has_words_an_embed_and_buttons(server):
    await server.run("week advance")
    [post] = server.posts().messages
    assert ("Arson" in post.content, len(post.embeds), post.flags.components_v2) == (True, 1, False)
    assert post.components


async def test_one_in_doubt_is_found_again(server):
    await server.run("week advance")
    server.sql("UPDATE posts SET message = NULL, next_at = 0 WHERE audience = 'players'")
    await server.restart()
    [post] = server.posts().messages
    assert server.sql("SELECT message FROM posts WHERE audience = 'players'") == [(post.id,)]


async def test_it_is_corrected_as_a_classic_message(server):
    await server.run("week advance")
    await server.permit(server.channel, server.guild.me, embed_links=False)
    await server.undo()
    [post] = server.posts().messages
    assert ("Corrected" in post.content, post.embeds, post.components) == (True, [], [])


async def test_without_embed_links_it_goes_out_as_components(server):
    await server.permit(server.channel, server.guild.me, embed_links=False)
    await server.run("week advance")
    assert [post.flags.components_v2 for post in server.posts().messages] == [True]
    assert "Arson" in server.posts()
    await server.undo()
    assert "Arson" not in server.posts()
