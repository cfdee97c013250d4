"""Reads and writes records and rule sets as files, however an editor saved them."""

import json
import tomllib
from pathlib import Path
from typing import Any

from thirtyone.engine.errors import unknown
from thirtyone.engine.rules import OPTIONS, PRESETS, Rules
from thirtyone.game.record import BadRecord

MAX_RECORD_BYTES = 5_000_000
MAX_RULES_BYTES = 20_000
MAX_RULES_LINE = 300  # tomllib takes quadratic time and memory over one long dotted key
# These come from text pasted from a web page, or typed where quotes curl by themselves.
_TYPESET = str.maketrans("\N{NO-BREAK SPACE}“”„‘’", ' """\'\'')


def _read(path: Path, limit: int, what: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} KB"
        raise ValueError(f"{path} is too large: the limit for {what} is {size}")
    if not data.strip():
        raise ValueError(f"{path} is empty")
    return data


def read_record(path: Path) -> Any:
    """Read the JSON of a record file. Replaying it is what checks it."""
    data = _read(path, MAX_RECORD_BYTES, "a record")
    try:
        record = json.loads(data)
    except UnicodeDecodeError:
        raise BadRecord(f"{path} is not UTF-8 or UTF-16 text: save it as UTF-8") from None
    except RecursionError:
        raise BadRecord(f"{path} is nested too deeply to be a record") from None
    except json.JSONDecodeError as error:
        raise BadRecord(f"{path} is not valid JSON: {error}") from None
    except ValueError:
        raise BadRecord(f"{path} cannot be a record: a number is too long") from None
    if not isinstance(record, dict):
        return record
    return {key.lower(): value.lower() if isinstance(value, str) else value for key, value in record.items()}


def record_text(record: dict[str, Any]) -> str:
    return json.dumps(record, indent=1) + "\n"


def read_rules(source: str) -> Rules:
    """Read the rules of a preset's name, or of a TOML file."""
    if source.strip().lower() in PRESETS:
        return Rules.preset(source)
    path = Path(source)
    if not path.suffix and len(path.parts) <= 1 and not (source and path.exists()):
        raise ValueError(unknown("preset", source, PRESETS))
    data = _read(path, MAX_RULES_BYTES, "a rules file")
    # Names and values are all ASCII in any case, so a byte of another encoding can only be in a comment.
    text = data.decode(json.detect_encoding(data), errors="replace").lower()
    try:
        lines = text.translate(_TYPESET).splitlines()
        if max(map(len, lines), default=0) > MAX_RULES_LINE:
            raise ValueError(f"a line is longer than {MAX_RULES_LINE} characters")
        return Rules.from_dict(tomllib.loads("\n".join(lines)))
    except RecursionError:
        raise ValueError(f"{path} is nested too deeply to be a rules file") from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f'{path} is not valid TOML: {error}. Lines look like lives = 5 or preset = "widow"') from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def rules_text(rules: Rules) -> str:
    """Write TOML to edit, with every option spelled out and explained."""
    parts = ["# House rules for thirtyone. Use them with: thirtyone play --rules THIS_FILE\n"]
    for name, value in rules.to_dict().items():
        option = OPTIONS[name]
        only = f" Only with exchange = {json.dumps(option.exchange)}." if option.exchange else ""
        parts.append(f"# {option.help!s}\n# Values: {option.allowed}.{only}\n{name} = {json.dumps(value)}\n")
    return "\n".join(parts)
