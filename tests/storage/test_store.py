import random
from contextlib import suppress

import pytest

from harness.databases import damaged, foreign, newer, run_sql
from thirtyone import Rules
from thirtyone.storage import changes, deleting, tables
from thirtyone.storage.changes import Change
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.errors import StorageError
from thirtyone.storage.store import Store
from thirtyone.table.bot_moves import decide, next_decision, play_for_mover
from thirtyone.table.table import Table


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


def saved_table(store):
    table = Table.new("terminal", Rules(lives=1), seed=1).add_person("李雷").add_bot("steady").start()
    store.write(changes.save, [Change(None, table)])
    return table


def test_every_position_loads_as_it_was_saved(store, tmp_path):
    table = saved_table(store)
    with Store(tmp_path) as reader:
        while table.in_play:
            assert reader.read(tables.finished_game, table.id, 1) is None
            before, table = table, table.play(decide(next_decision(table)), move_id=f"m{table.position}")
            store.write(changes.save, [Change(before, table)])
            loaded = reader.read(tables.load_table, table.id, "terminal")
            assert (loaded.roster, loaded.receipts) == (table.roster, table.receipts)
            assert loaded.game.view(0) == table.game.view(0)
        assert reader.read(tables.finished_game, table.id, 1).record == table.game.record()
        assert [(game.players, game.winner) for game in reader.read(tables.saved_games)] == [
            (["李雷", "Bo"], table.game.winner)
        ]


def test_a_table_is_found_only_as_its_own_kind(store):
    assert store.read(tables.load_table, saved_table(store).id, "browser") is None


def test_deleting_spares_the_others_and_frees_no_number(store):
    kept, deleted = saved_table(store), saved_table(store)
    store.write(deleting.delete_room, deleted.id)
    assert store.read(tables.load_table, deleted.id, "terminal") is None
    new = saved_table(store)
    assert {game.table_id: game.id for game in store.read(tables.saved_games)} == {kept.id: 1, new.id: 3}


def test_the_second_of_two_programs_is_refused_and_writes_nothing(store, tmp_path):
    table, other = saved_table(store), saved_table(store)
    store.write(changes.save, [Change(table, table.play("draw"))])
    with Store(tmp_path) as second, pytest.raises(StorageError, match="gone on in another program"):
        second.write(changes.save, [Change(other, other.play("draw")), Change(table, table.play("knock"))])
    assert store.read(tables.load_table, table.id, "terminal").game.log[-1] == "draw"
    assert store.read(tables.load_table, other.id, "terminal").position == other.position


@pytest.mark.parametrize(
    ("make", "cause"), [(newer, "newer version"), (foreign, "another program"), (damaged, "damaged")]
)
def test_a_database_that_cannot_be_used_is_left_untouched(tmp_path, make, cause):
    make(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StorageError, match=cause):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET step = 'nonsense' WHERE table_id = ?",
        "DELETE FROM steps WHERE table_id = ?",
        "UPDATE steps SET position = position + 5 WHERE table_id = ? AND step LIKE 'deal%'",
        "UPDATE steps SET step = CAST(step || x'ff' AS TEXT) WHERE table_id = ?",
        "DELETE FROM names WHERE room = ?",
        "UPDATE games SET rules = printf('%.100000c', '[') WHERE table_id = ?",
        "UPDATE tables SET roster = json_set(roster, '$.seats[1]', 7) WHERE id = ?",
        "UPDATE tables SET roster = json_set(roster, '$.host', 7) WHERE id = ?",
        "UPDATE tables SET roster = json_set(roster, '$.next_id', 0) WHERE id = ?",
        "UPDATE tables SET roster = json_set(roster, '$.rules.lives', 0) WHERE id = ?",
        "UPDATE tables SET roster = json_set(roster, '$.game_number', 0) WHERE id = ?",
        """UPDATE tables SET roster = replace(roster, 'number":', 'number":9999999999999999999') WHERE id = ?""",
        "UPDATE games SET rules = '{' WHERE table_id = ?",
        "UPDATE seats SET name = 7777 WHERE room = ?",
        "UPDATE tables SET roster = '[]' WHERE id = ?",
    ],
)
def test_one_damaged_game_does_not_affect_the_others(store, tmp_path, damage):
    bad, good = saved_table(store), saved_table(store)
    run_sql(tmp_path, damage, bad.id)
    with pytest.raises(StorageError, match="this saved game is damaged"):
        store.read(tables.load_table, bad.id, "terminal")
    assert store.read(tables.load_table, good.id, "terminal").game.log == good.game.log
    assert len(store.read(tables.saved_games)) == 2


def test_a_game_that_another_program_deleted_is_not_saved_to(store, tmp_path):
    table = saved_table(store)
    with Store(tmp_path) as second:
        second.write(deleting.delete_room, table.id)
    with pytest.raises(StorageError, match="deleted"):
        store.write(changes.save, [Change(table, table.play("draw"))])


def test_nothing_is_written_once_a_newer_program_has_upgraded(store, tmp_path):
    table = saved_table(store)
    run_sql(tmp_path, "PRAGMA user_version = 99")
    with pytest.raises(StorageError, match="newer version"):
        store.write(changes.save, [Change(table, table.play("draw"))])
    assert run_sql(tmp_path, "SELECT count(*) FROM steps") == [(table.position,)]


def test_random_damage_to_the_file_is_a_storage_error_or_leaves_a_game_that_plays(tmp_path):
    with Store(tmp_path) as store:
        table = saved_table(store)
    sound, rng, played = (tmp_path / FILE_NAME).read_bytes(), random.Random(1), 0
    used = [at for at, byte in enumerate(sound) if byte]
    for trial in range(300):
        damaged, folder = bytearray(sound), tmp_path / str(trial)
        for at in rng.sample(used, rng.choice([1, 1, 3])):
            damaged[at] ^= 1 << rng.randrange(8)
        folder.mkdir()
        (folder / FILE_NAME).write_bytes(damaged if trial % 20 else sound[: rng.randrange(len(sound))])
        with suppress(StorageError), Store(folder) as store:
            store.read(tables.saved_games)
            if loaded := store.read(tables.load_table, table.id, "terminal"):
                store.write(changes.save, [Change(loaded, play_for_mover(loaded))])
                played += 1
    assert 0 < played < 300
