"""The host's settings: the environment, over `.env` in the working directory."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

WHERE_TOKENS_COME_FROM = "your application's Bot page at https://discord.com/developers/applications"


class SettingsError(Exception):
    """One plain sentence, and the fix."""


@dataclass(frozen=True)
class Settings:
    database: Path
    token: str = field(repr=False)

    def require_token(self) -> str:
        if not self.token:
            raise SettingsError(f"DISCORD_TOKEN is not set. Put it in .env, from {WHERE_TOKENS_COME_FROM}.")
        if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", self.token, re.ASCII):
            raise SettingsError(
                "DISCORD_TOKEN is not a bot token, which has three parts with dots between. "
                f"Copy it from {WHERE_TOKENS_COME_FROM}."
            )
        return self.token


def load() -> Settings:
    try:
        saved = dotenv_values(".env", encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SettingsError(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f".env cannot be read: {error.strerror}.") from None

    def setting(name: str) -> str:
        return os.environ.get(name, "").strip() or (saved.get(name) or "").strip()

    database = setting("BLOTTER_DATABASE") or user_data_path("blotter", appauthor=False) / "blotter.db"
    return Settings(Path(database).expanduser(), setting("DISCORD_TOKEN").removeprefix("Bot "))
