"""Makes tables whose games are very long, or would take very long to play."""

from harness.databases import by_secret
from thirtyone import Rules
from thirtyone.table.bot_moves import play_for_mover
from thirtyone.table.table import BROWSER, Table

SECRET = "s" * 22
ANN = {0: by_secret(SECRET)}  # for `add_room`
ENDLESS = {"lives": 20, "knock_minimum": 30, "lap_limit": 1000}


def played_out(table):
    while table.in_play:
        table = play_for_mover(table)
    return table


def long_table(steps):
    """Make a finished game of Ann and three bots. Its first rounds are of idle laps."""
    table = Table.new(BROWSER, Rules(lives=20, lap_limit=40), 1).add_person("Ann")
    table = table.add_bot("steady").add_bot("steady").add_bot("steady").start()
    while table.position < steps:
        view = table.game.view(table.game.turn)
        table = table.play(f"discard {view.picked}" if view.picked else "draw", move_id=f"m{table.position}")
    return played_out(table)


def skipping_experts(server):
    """Return the host of eight experts, who have been told to play out a game of many thousand moves."""
    host = server.new_table(bots=["expert"] * 8, rules=ENDLESS)
    assert host.ask("sit", seated=False) is host.ask("start", after=0) is None
    host.send("skip")
    return host
