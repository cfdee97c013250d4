import pytest

BOTS = """
import os, random, sys, time
from pathlib import Path

TASTE = random.random()

def dice(view):
    "Depends on all that could differ between workers."
    moves = list(set(view.legal_moves))
    return moves[int((random.random() + TASTE) * len(moves)) % len(moves)]

def raises(view):
    if view.results and "AS" in view.hand:
        raise LookupError(" ".join(view.hand))
    return dice(view)

def chatty(view):
    print("thinking")
    os.write(1, b"aloud")
    return dice(view)

def illegal(view): return "swap all"
def forgetful(view): pass
def exits(view): sys.exit(0)
def crashes(view): os._exit(1)
def interrupts(view): raise KeyboardInterrupt
def never_yields(view): return Path("looping").touch() or sum(range(10**15))
def unlucky(view): return None if random.random() < 0.002 else dice(view)
def tires(view, moves=[]): return loops(view) if moves.append(1) or len(moves) > 1000 else dice(view)

def loops(view):
    Path("looping").touch()
    while True:
        time.sleep(0.01)
"""


@pytest.fixture
def bots_file(tmp_path, monkeypatch):
    """bots.py in an otherwise empty working folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    path = tmp_path / "bots.py"
    path.write_text(BOTS)
    return path
