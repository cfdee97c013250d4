"""The presets' knock charts, which `tools/knock_charts.py` has worked out ahead, as a phone would need seconds."""

import json
from functools import cache
from pathlib import Path

from thirtyone.engine.rules import PRESETS, Rules

# It is JSON, but the site leaves files with that ending out of its Python.
FILE = Path(__file__).with_suffix(".txt")


@cache
def _charts() -> dict[Rules, dict[str, list[float | None]]]:
    return {PRESETS[name]: chart for name, chart in json.loads(FILE.read_text(encoding="ascii")).items()}


def stored_chart(rules: Rules, players: int) -> list[float | None]:
    """Return the value for each of the first laps, as `odds.knock_table` does. House rules have none."""
    return _charts().get(rules, {}).get(str(players), [])
