"""A campaign file as bytes, and back."""

import json
import zlib
from dataclasses import dataclass
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.store.fields import MAX_PAST
from bot.store.records import HistoryLine
from bot.transfer import linking, upgrade
from bot.transfer.campaign_file import FORMAT, CampaignFile, file_model
from bot.transfer.problems import problems
from rules.refusal import Refusal

MAX_JSON_BYTES = 32 * 2**20
PROBLEMS_NAMED = 5
TOO_LARGE = f"A campaign file can hold {MAX_JSON_BYTES // 2**20} MiB of JSON, and that one is larger."


@dataclass(frozen=True)
class Packed:
    data: bytes
    extension: str
    left_out: int


def pack(file: CampaignFile, limit: int) -> Packed:
    """JSON if it fits the upload limit, then zipped, then with less and less of the oldest history."""
    for section in ("history", "rolls"):
        file = _without_oldest(file, section, max(0, len(getattr(file, section)) - MAX_PAST))
    readable = file.model_dump_json(indent=2).encode()
    if len(readable) <= min(limit, MAX_JSON_BYTES):
        return Packed(readable, "json", file.history_left_out)
    while True:
        if len(compact := file.model_dump_json().encode()) <= MAX_JSON_BYTES:
            with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
                archive.writestr("campaign.json", compact)
            if buffer.tell() <= limit:
                return Packed(buffer.getvalue(), "zip", file.history_left_out)
        # Past rolls are history too, and go once the rest of it has.
        section = "history" if file.all(HistoryLine) else "rolls"
        if not (kept := getattr(file, section)):
            raise Refusal("Even without its history, this campaign is too large to upload. Delete some old cases.")
        file = _without_oldest(file, section, max(len(kept) // 4, min(len(kept), 100)))


def _without_oldest(file: CampaignFile, section: str, count: int) -> CampaignFile:
    return file.model_copy(
        update={section: getattr(file, section)[count:], "history_left_out": file.history_left_out + count}
    )


def unpack(data: bytes) -> CampaignFile:
    document = _parse(_unzip(data) if data.startswith(b"PK") else data)
    if not isinstance(document, dict):
        raise Refusal("That is not a campaign file: it should start with { and have a list of “districts”.")
    if isinstance(written_in := document.get("format"), int) and written_in > FORMAT:
        raise Refusal(f"That file is from a newer Blotter: this one reads format {FORMAT}. Ask the host to upgrade.")
    try:
        file = file_model().model_validate(document)
    except ValidationError as invalid:
        found = [_describe(error) for error in invalid.errors(include_url=False)[:PROBLEMS_NAMED]]
    else:
        upgrade.fill_in(file)
        found = [*islice(linking.link(file), PROBLEMS_NAMED)] or [*islice(problems(file), PROBLEMS_NAMED)]
    if found:
        raise Refusal("\n".join(("That file cannot be imported.", *found)))
    return file


def _unzip(data: bytes) -> bytes:
    try:
        with ZipFile(BytesIO(data)) as archive:
            # A Mac adds a hidden twin of each file that it zips.
            [inner] = (
                it for it in archive.infolist() if it.filename.endswith(".json") and "__MACOSX" not in it.filename
            )
            if inner.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile
            return archive.open(inner).read(MAX_JSON_BYTES + 1)
    except (BadZipFile, ValueError, RuntimeError, EOFError, zlib.error):
        raise Refusal("That zip is damaged or locked, or does not hold exactly one .json file.") from None


def _parse(data: bytes) -> object:
    if len(data) > MAX_JSON_BYTES:
        raise Refusal(TOO_LARGE)
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That file is not valid JSON. Line {error.lineno}, column {error.colno}: {error.msg}. "
            "Look there for a missing or extra comma, quote or bracket."
        ) from None
    except UnicodeDecodeError as error:
        raise Refusal(f"That file is not Unicode text (at byte {error.start}). Save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise Refusal("That file is nested far too deeply, or has far too long a number, to be a campaign.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of two equal keys, and lose the other in silence."""
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise Refusal(f"That file has the key “{key[:40]}” twice in one place.")
        entries[key] = value
    return entries


def _describe(error: ErrorDetails) -> str:
    place = " › ".join(f"item {step + 1}" if isinstance(step, int) else step[:40] for step in error["loc"])
    if error["type"] in ("extra_forbidden", "unexpected_keyword_argument") or "no such key" in error["msg"]:
        return f"{place}: a campaign file has no such key."
    if error["type"] == "missing":
        return f"{place} is missing."
    given = f", not “{str(error['input'])[:40]}”" if isinstance(error["input"], str | int | float) else ""
    return f"{place}: {error['msg']}{given}."
