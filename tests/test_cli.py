import logging
import subprocess
import sys
from pathlib import Path

import pytest

from bot import logs, settings
from bot.cli import main
from bot.store import backups, schema
from tests.store.test_database import garble
from tests.support.server import HOPELESS, open_server


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("BLOTTER_DATABASE", str(tmp_path / "blotter.db"))
    return tmp_path / "blotter.db"


@pytest.mark.parametrize(
    "saved",
    [
        b"DISCORD_TOKEN=a.b.c",
        b"\xef\xbb\xbfDISCORD_TOKEN=a.b.c\r\n",
        b'export DISCORD_TOKEN = " a.b.c " # mine',
        b"DISCORD_TOKEN=Bot a.b.c",
    ],
)
def test_the_token_is_read_however_it_was_saved(saved):
    Path(".env").write_bytes(saved)
    assert settings.load().require_token() == "a.b.c"
    assert "a.b.c" not in repr(settings.load())


def test_the_environment_wins_and_data_defaults_to_the_platforms_folder(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=a.b.c")
    monkeypatch.setenv("DISCORD_TOKEN", "x.y.z")
    monkeypatch.delenv("BLOTTER_DATABASE")
    assert (settings.load().token, settings.load().database.parts[-2:]) == ("x.y.z", ("blotter", "blotter.db"))


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"", "is not set"),
        (b"DISCORD_TOKEN=123456", "not a bot token"),
        ("DISCORD_TOKEN=a.b.c".encode("utf-16"), "Save it again as UTF-8"),
    ],
)
def test_a_token_that_cannot_work_gets_one_line(capsys, saved, cause):
    Path(".env").write_bytes(saved)
    assert main(["check"]) != 0
    assert cause in "".join(capsys.readouterr())
    with pytest.raises(settings.SettingsError, match=cause):
        settings.load().require_token()


async def test_a_backup_of_the_running_bot_restores_after_damage(database, capsys, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    async with open_server(database) as server:
        await server.file("Arson", **HOPELESS)
        saved = await server.export()
        assert [main(["backup", *name]) for name in (["copy.db"], ["copy.db"], [])] == [0, 78, 0]
        assert main(["check"]) == 0
        await server.run("week advance")
        assert main(["restore", "copy.db"]) == 78
    garble(database)
    assert main(["check"]) == 1
    assert "Use a sound backup" in capsys.readouterr().out
    assert main(["restore", "copy.db"]) == 0
    assert Path(capsys.readouterr().out.partition("is now ")[2].strip()).exists()
    async with open_server(database) as server:
        assert await server.export() == saved


def test_a_bad_backup_replaces_nothing(database):
    schema.prepare(database, 0)
    before = database.read_bytes()
    Path("empty.db").touch()
    Path("notes.db").write_text("hello" * 100)
    assert [main(["restore", name]) for name in ("missing.db", "empty.db", "notes.db")] == [78] * 3
    assert database.read_bytes() == before


def test_a_backup_goes_by_its_name_and_a_stale_one_is_a_problem(database, capsys):
    schema.prepare(database, 0)
    backups.rotate(database, 0)
    assert main(["restore", "19700101T000000Z-daily.db"]) == 0
    main(["check"])
    assert "PROBLEM Backups: The newest, 19700101T000000Z-daily.db, is" in capsys.readouterr().out


def test_a_logged_exception_keeps_its_place_and_loses_its_words():
    title = "Zanzibar"
    try:
        try:
            {}[title]
        except KeyError as error:
            raise ValueError(title) from error
    except ValueError:
        line = logs.RedactingFormatter().format(
            logging.LogRecord("bot", logging.ERROR, "", 0, "Failed.", (), sys.exc_info())
        )
    assert [word in line for word in ("KeyError", "ValueError", "test_cli.py", "Zanzibar")] == [True, True, True, False]


def test_the_scripted_demo_plays_a_patrol_and_a_whole_case():
    command = [Path(sys.executable).with_name("blotter"), "demo", "--script"]
    demo = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert demo.stderr == ""
    assert all(words in demo.stdout for words in ("Shift over", "Police blotter", "Case 1"))
    assert any(ending in demo.stdout for ending in ("Solved:", "not proven:", "Gone cold:"))
