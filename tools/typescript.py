"""Write the messages as TypeScript declarations for the page. Run: make types"""

import inspect
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from msgspec import NODEFAULT
from msgspec import inspect as schema

from thirtyone.language import Phrase
from thirtyone.protocol import calls, common, evening, sheet, table

TARGET = Path(__file__).parents[1] / "src" / "thirtyone" / "web" / "js" / "protocol.d.ts"

# Each name is given to the union of its structs. The structs, and their parts, keep their own names.
SENT: dict[str, Any] = {
    "TableRequest": table.Request,
    "SheetRequest": sheet.Request,
    "EveningRequest": evening.Request,
    "Call": calls.Call,
    "Download": calls.Download,
    "Stream": calls.AskReview,
}
RECEIVED: dict[str, Any] = {
    "FrameFromTable": table.Frame,
    "FrameFromSheet": sheet.Frame,
    "FrameFromEvening": evening.Frame,
    "ReviewLine": calls.ReviewLine,
}

_HEADER = "// Generated from thirtyone.protocol by `make types`. Do not edit.\n"
_SCALARS: dict[type, str] = {
    schema.NoneType: "null",
    schema.BoolType: "boolean",
    schema.IntType: "number",
    schema.FloatType: "number",
    schema.StrType: "string",
}


class _Declarations:
    """Collects the declaration of each struct that it meets. What is received must be added before what is sent."""

    def __init__(self) -> None:
        self.by_name: dict[str, str] = {}
        self._structs: dict[str, type] = {}

    def type_of(self, info: schema.Type, sent: bool) -> str:
        match info:
            case schema.Metadata(extra_json_schema={"enum": values}) | schema.LiteralType(values=values):
                return " | ".join(map(json.dumps, values))
            case schema.Metadata():
                return self.type_of(info.type, sent)
            case schema.UnionType():
                return " | ".join(dict.fromkeys(self.type_of(member, sent) for member in info.types))
            case schema.ListType() | schema.VarTupleType():
                item = self.type_of(info.item_type, sent)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case schema.TupleType():
                return f"[{', '.join(self.type_of(item, sent) for item in info.item_types)}]"
            case schema.DictType():
                key, value = self.type_of(info.key_type, sent), self.type_of(info.value_type, sent)
                return f"Record<string, {value}>" if key == "string" else f"Partial<Record<{key}, {value}>>"
            case schema.CustomType() if info.cls is Phrase:
                return "string"
            case schema.StructType():
                return self._declare(info, sent)
        if type(info) not in _SCALARS:
            raise TypeError(f"there is no TypeScript for {info}")
        return _SCALARS[type(info)]

    def _declare(self, struct: schema.StructType, sent: bool) -> str:
        name = struct.cls.__name__
        if self._structs.setdefault(name, struct.cls) is not struct.cls:
            raise TypeError(f"two structs are named {name}")
        # By convention, a comment at the end of a field's line describes that field.
        notes = dict(re.findall(r"^    (\w+): .*  # (.*)$", inspect.getsource(struct.cls), re.MULTILINE))
        lines = [f"  {struct.tag_field}: {json.dumps(struct.tag)};\n"] if struct.tag_field else []
        for field in struct.fields:
            mark = "?" if _may_be_absent(struct, field, sent) else ""
            lines.append(_comment(notes.get(field.name), "  "))
            lines.append(f"  {field.encode_name}{mark}: {self.type_of(field.type, sent)};\n")
        body = f"{{\n{''.join(lines)}}};\n"
        if name in self.by_name and not self.by_name[name].endswith(body):
            name += "Input"  # It travels both ways, and only the sender may leave fields out.
        self.by_name[name] = f"{_comment(struct.cls.__doc__)}export type {name} = {body}"
        return name


def _may_be_absent(struct: schema.StructType, field: schema.Field, sent: bool) -> bool:
    """A client may leave out any field with a default. The server writes them all, unless told to omit some."""
    if field.required:
        return False
    defaults_to_unset = field.default is NODEFAULT and field.default_factory is NODEFAULT
    return sent or defaults_to_unset or struct.cls.__struct_config__.omit_defaults


def _comment(text: str | None, indent: str = "") -> str:
    return f"{indent}/** {' '.join(text.split())} */\n" if text else ""


def declarations(sent: Mapping[str, Any] = SENT, received: Mapping[str, Any] = RECEIVED) -> str:
    found = _Declarations()
    unions = [f"export type ProtocolVersion = {common.PROTOCOL};\n"]
    answers = [
        f"  {call.__struct_config__.tag}: {found.type_of(schema.type_info(answer), sent=False)};\n"
        for call, answer in calls.ANSWERS.items()
    ]
    unions.append(f"export interface Answers {{\n{''.join(answers)}}}\n")
    for roots, is_sent in (received, False), (sent, True):
        for name, union in roots.items():
            # One at a time, because msgspec refuses a union of structs that have no tags.
            members = [found.type_of(schema.type_info(struct), is_sent) for struct in get_args(union) or [union]]
            unions.append(f"export type {name} = {' | '.join(members)};\n")
    return "\n".join([_HEADER, *unions, *found.by_name.values()])


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
