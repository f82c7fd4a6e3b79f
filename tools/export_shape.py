"""Every key that a campaign file can have, with what it takes. Each format's is on record, and must not change."""

from pathlib import Path

from bot.transfer.campaign_file import FORMAT, file_model

RECORD = Path(__file__).parents[1] / "tests" / "fixtures" / f"format-{FORMAT}.shape.txt"


def _lines(node, path, definitions):
    if "$ref" in node:
        yield from _lines(definitions[node["$ref"].rpartition("/")[2]], path, definitions)
    elif "anyOf" in node:
        for choice in node["anyOf"]:
            yield from _lines(choice, path, definitions)
    elif "properties" in node:
        for key, value in node["properties"].items():
            yield from _lines(value, f"{path}.{key}".lstrip("."), definitions)
    elif inner := node.get("prefixItems") or [*filter(None, [node.get("items"), node.get("additionalProperties")])]:
        for each in inner:
            yield from _lines(each, f"{path}[]", definitions)
    else:
        yield f"{path}: {' '.join(map(str, node.get('enum', [node.get('type')])))}\n"


def shape():
    schema = file_model().model_json_schema()
    return "".join(sorted(set(_lines(schema, "", schema["$defs"]))))


def record_if_new():
    if not RECORD.exists():
        RECORD.write_text(shape(), "utf-8")
