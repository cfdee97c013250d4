"""Work out the presets' knock charts again, after a change to the coach: python tools/knock_charts.py"""

import json

from thirtyone.coach.knock_charts import FILE
from thirtyone.coach.odds import knock_table
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS

if __name__ == "__main__":
    sizes = list(range(MIN_PLAYERS, MAX_PLAYERS + 1))
    lines = [f'"{name}": {json.dumps(knock_table(rules, sizes))}' for name, rules in PRESETS.items()]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="ascii")
