"""Folders of weights: which are accepted, and what is said of the others."""

import shutil

import numpy as np
import pytest

from harness.games import NAMES
from harness.servers import ROOT
from harness.weights import contrary_weights
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.expert import inputs, net, plain_net
from thirtyone.expert.net import FOLDER, Net, read_weights
from thirtyone.expert.opinion import net_inputs
from thirtyone.expert.position import pack_position
from thirtyone.lab.entrants import read_entrant
from thirtyone.lab.match import Match
from thirtyone.lab.playing import in_kernel


def stored(exchange="pile"):
    with np.load(FOLDER / f"{exchange}.npz", allow_pickle=False) as arrays:
        return dict(arrays)


def test_the_shipped_weights_are_small_and_carry_the_fingerprint():
    assert sorted(file.name for file in FOLDER.iterdir()) == ["pile.npz", "widow.npz"]
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) <= 3_000_000
    for arrays in map(stored, net.EXCHANGES):
        assert arrays.pop("fingerprint") == inputs.FINGERPRINT
        assert {layer.dtype for layer in arrays.values()} == {np.dtype(np.int16)}


@pytest.mark.parametrize("preset", ["draw", "schwimmen"])
def test_the_net_gives_the_same_without_numpy(preset):
    game, bot = Game(Rules.preset(preset), NAMES[:3], 1), get_bot("steady", 1)
    for _ in range(30):
        _, *switched_on = net_inputs(pack_position(view := game.view(game.turn), with_log=False))
        exchange = game.rules.exchange
        assert plain_net.evaluate(exchange, *switched_on) == net.evaluate(net.net_for(exchange), *switched_on)
        game.play(bot(view))


@pytest.mark.slow
@pytest.mark.parametrize("sample", ["net-1", "net-2", "net-3"])
def test_earlier_formats_of_weights_still_play(sample):
    folder = ROOT / "tests" / "formats" / sample
    match = Match(Rules(), 2, (read_entrant(f"expert:{folder}"), read_entrant("greedy")), 1, 200)
    assert in_kernel(match, 0, match.deals).rows[0][0] > 0.65 * 400


def test_later_weights_need_their_fingerprint(tmp_path):
    np.savez(tmp_path / "pile.npz", **{name: stored()[name] for name in Net._fields})
    with pytest.raises(ValueError, match="other features"):
        read_weights(tmp_path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"fingerprint": "0123456789abcdef"}, "other features"),
        ({"first": np.ones((3, 128), np.int16)}, "other features"),
        ({"second": np.ones((200, 32), np.int16)}, "damaged"),
        ({"third": np.ones((33, 2), np.int16)}, "damaged"),
        ({"third": np.ones(33, np.int16)}, "damaged"),
        ({"third": np.full((33, 3), np.nan)}, "damaged"),
        ({"third": np.array([None])}, "damaged"),
        ({"padding": np.zeros(net.MAX_BYTES, np.int8)}, "damaged"),
    ],
)
def test_a_net_that_does_not_fit_is_refused(tmp_path, change, cause):
    np.savez_compressed(tmp_path / "pile.npz", **stored() | change)
    with pytest.raises(ValueError, match=f"pile.npz .*{cause}"):
        read_weights(tmp_path)


@pytest.mark.parametrize("kept", [0, 10, 400_000])
def test_a_file_that_is_cut_short_is_refused(tmp_path, kept):
    (tmp_path / "widow.npz").write_bytes((FOLDER / "widow.npz").read_bytes()[:kept])
    with pytest.raises(ValueError, match=r"widow\.npz is damaged"):
        read_weights(tmp_path)


def test_what_is_missing_is_named(tmp_path, command):
    def error(folder, *options):
        status, _, err = command("arena", f"expert:{folder}", "greedy", *options)
        assert status == 2
        return err

    assert "expert:runs/2" in error("")
    assert str(tmp_path / "gone") in error(tmp_path / "gone")
    assert all(name in error(tmp_path) for name in ("pile.npz", "widow.npz"))
    shutil.copy(FOLDER / "pile.npz", tmp_path)
    assert "widow.npz" in error(tmp_path, "--rules", "widow")


@pytest.mark.parametrize("name", ["Run Two", "~Old", "at 12:30", "bot.py"])
def test_get_bot_plays_with_the_weights_of_a_folder(tmp_path, monkeypatch, name):
    contrary_weights(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    game = Game(Rules(), NAMES[:2], 1)
    view = game.view(game.turn)
    assert get_bot(f"Expert:{name}")(view) == get_bot(f"expert:~/{name}")(view) != get_bot("expert")(view)


def test_a_table_takes_no_folder(command):
    for line in ([f"bot:expert:{FOLDER}", "Ann"], ["--level", f"expert:{FOLDER}"]):
        status, _, err = command("play", *line)
        assert status == 2 and "expert:FOLDER" in err
