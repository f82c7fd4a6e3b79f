import pytest

from tests.support.game import open_game


@pytest.fixture
async def game(tmp_path):
    async with open_game(tmp_path / "blotter.db") as game:
        yield game
