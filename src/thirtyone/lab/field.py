"""Reads the bots of a tournament, in which a folder stands for a class's homework."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from thirtyone.lab.entrants import Entrant, as_path, is_folder, read_entrant
from thirtyone.lab.folders import could_be_bot, entries, is_helper


class Field(NamedTuple):
    entrants: list[Entrant]
    left_out: list[str]  # a sentence for each entry of a folder that cannot play


def read_field(texts: Sequence[str]) -> Field:
    """Read the bots that are named, and one for each file and subfolder of the folders that are."""
    named = {text: read_entrant(text) for text in texts if not is_folder(text)}
    field = Field([], [])
    for text in texts:
        if text in named:
            field.entrants.append(named[text])
        else:
            _add_folder(field, text.strip(), list(named.values()))
    return field


def _add_folder(field: Field, folder: str, named: list[Entrant]) -> None:
    found, refused = [], []
    for entry in entries(as_path(folder)):
        name = os.path.join(folder, entry.name)  # noqa: PTH118 (Path would drop a leading "./".)
        try:
            found.append(_read_entry(name, entry))
        except ValueError as error:
            if not any(each.path and each.path.is_relative_to(entry.resolve()) for each in named):
                refused.append(str(error))
    if not found:
        raise ValueError("; ".join([f"{folder} holds no bot", *refused[:3]]))
    taken = {each.absolute_name for each in named}
    field.entrants.extend(each for each in found if each.absolute_name not in taken)
    field.left_out.extend(refused)


def _read_entry(name: str, entry: Path) -> Entrant:
    if entry.is_file() and os.access(entry, os.R_OK) and not could_be_bot(entry):
        raise ValueError(f"{name} is not a Python file, a JavaScript file or a program")
    if is_helper(entry):
        raise ValueError(f"{name} is a helper of the bot.py beside it")
    entrant = read_entrant(name)
    return entrant._replace(file=entrant.file._replace(own_folder=entry.is_dir())) if entrant.file else entrant
