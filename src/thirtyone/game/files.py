"""Reading and writing record files and rules files, in any common encoding."""

import json
import tomllib
from pathlib import Path
from typing import Any

from thirtyone.engine.errors import unknown
from thirtyone.engine.options import message_with_key
from thirtyone.engine.rules import OPTIONS, PRESETS, Rules
from thirtyone.game.record import BadRecord
from thirtyone.language import Entry, Problem, tr
from thirtyone.words.system_errors import cause_of

MAX_RECORD_BYTES = 5_000_000
MAX_RULES_BYTES = 20_000
MAX_RULES_LINE = 300  # tomllib takes quadratic time and memory over one long dotted key
# These come from text pasted from a web page, or typed where quotes curl by themselves.
_TYPESET = str.maketrans("\N{NO-BREAK SPACE}“”„‘’", ' """\'\'')


def _read(path: Path, limit: int, too_large: Entry) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Problem(tr("cannot read {path}: {cause}", path=str(path), cause=cause_of(error))) from None
    if len(data) > limit:
        size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} KB"
        raise Problem(too_large.given(path=str(path), size=size))
    if not data.strip():
        raise Problem(tr("{path} is empty", path=str(path)))
    return data


def read_record(path: Path) -> Any:
    """Load the JSON of a record file. Its contents are validated only when it is replayed."""
    data = _read(path, MAX_RECORD_BYTES, tr("{path} is too large: the limit for a record is {size}"))
    try:
        record = json.loads(data)
    except UnicodeDecodeError:
        raise BadRecord(tr("{path} is not UTF-8 or UTF-16 text: save it as UTF-8", path=str(path))) from None
    except RecursionError:
        raise BadRecord(tr("{path} is nested too deeply to be a record", path=str(path))) from None
    except json.JSONDecodeError as error:
        raise BadRecord(tr("{path} is not valid JSON: {detail}", path=str(path), detail=str(error))) from None
    except ValueError:
        raise BadRecord(tr("{path} cannot be a record: a number is too long", path=str(path))) from None
    if not isinstance(record, dict):
        return record
    return {key.lower(): value.lower() if isinstance(value, str) else value for key, value in record.items()}


def record_text(record: dict[str, Any]) -> str:
    return json.dumps(record, indent=1) + "\n"


def read_rules(source: str) -> Rules:
    """Return the rules for a preset's name or the path of a TOML file."""
    if source.strip().lower() in PRESETS:
        return Rules.preset(source)
    path = Path(source)
    if not path.suffix and len(path.parts) <= 1 and not (source and path.exists()):
        raise Problem(unknown("preset", source, PRESETS))
    data = _read(path, MAX_RULES_BYTES, tr("{path} is too large: the limit for a rules file is {size}"))
    # Names and values are all ASCII in any case, so a byte of another encoding can only be in a comment.
    text = data.decode(json.detect_encoding(data), errors="replace").lower()
    try:
        lines = text.translate(_TYPESET).splitlines()
        if max(map(len, lines), default=0) > MAX_RULES_LINE:
            raise Problem(tr("a line is longer than {limit} characters", limit=MAX_RULES_LINE))
        return Rules.from_dict(tomllib.loads("\n".join(lines)))
    except RecursionError:
        raise Problem(tr("{path} is nested too deeply to be a rules file", path=str(path))) from None
    except tomllib.TOMLDecodeError as error:
        invalid = tr('{path} is not valid TOML: {detail}. Lines look like lives = 5 or preset = "widow"')
        raise Problem(invalid.given(path=str(path), detail=str(error))) from None
    except ValueError as error:
        problem = tr("{path}: {problem}", path=str(path), problem=message_with_key(error))
        raise Problem(problem, f"{path}: {error}") from None


def rules_text(rules: Rules) -> str:
    """Return the rules as TOML, with a comment on every option."""
    parts = ["# House rules for thirtyone. Use them with: thirtyone play --rules THIS_FILE\n"]
    for name, value in rules.to_dict().items():
        option = OPTIONS[name]
        only = f" Only with exchange = {json.dumps(option.exchange)}." if option.exchange else ""
        parts.append(f"# {option.help!s}\n# Values: {option.allowed}.{only}\n{name} = {json.dumps(value)}\n")
    return "\n".join(parts)
