"""Load accepts whatever Save writes, and a false file costs little memory."""

import io
import struct
import tracemalloc
import zipfile
from contextlib import closing

import pytest

from harness.databases import run_sql
from thirtyone.protocol.wire import Refused
from thirtyone.standalone import saved_data
from thirtyone.standalone.storage import BrowserStorage
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.store import Store


def database(folder, filler):
    with Store(folder):
        pass
    run_sql(folder, f"CREATE TABLE filler AS SELECT {filler}")
    return (folder / FILE_NAME).read_bytes()


def bomb(name, compression, declared):
    """Return a small zip whose member `name` holds 50 MB, and claims the declared size."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        archive.writestr(FILE_NAME if name == saved_data.PREFERENCES else saved_data.PREFERENCES, "{}")
        archive.writestr(name, bytes(50_000_000))
    data = bytearray(file.getvalue())
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, declared)
    return bytes(data)


@pytest.mark.parametrize(
    ("name", "compression", "declared"),
    [
        (FILE_NAME, zipfile.ZIP_DEFLATED, 100),
        (FILE_NAME, zipfile.ZIP_DEFLATED, 49_000_000),
        (FILE_NAME, zipfile.ZIP_DEFLATED, 4_000_000_000),
        (FILE_NAME, zipfile.ZIP_BZIP2, 100),
        (saved_data.PREFERENCES, zipfile.ZIP_DEFLATED, 100),
        (saved_data.PREFERENCES, zipfile.ZIP_DEFLATED, 50_000_000),
    ],
)
def test_a_zip_bomb_is_refused_in_little_memory(tmp_path, name, compression, declared):
    file = bomb(name, compression, declared)
    tracemalloc.start()
    try:
        with pytest.raises(Refused, match="damaged"):
            saved_data.unpack(file, tmp_path / "scratch")
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("filler", ["randomblob(2000000)", "zeroblob(2000000)"])
def test_a_database_above_the_floor_loads_however_well_it_shrinks(tmp_path, monkeypatch, filler):
    monkeypatch.setattr(saved_data, "FLOOR_BYTES", 10**6)
    image = database(tmp_path, filler)
    assert saved_data.unpack(saved_data.pack(image, {"bots": 2}), tmp_path / "scratch")[:2] == (image, {"bots": 2})
    assert not (tmp_path / "scratch").exists()


@pytest.mark.slow
def test_a_database_of_more_than_200_mb_loads(tmp_path):
    image = database(tmp_path, "zeroblob(201000000)")
    assert len(saved_data.unpack(saved_data.pack(image, {}), tmp_path / "scratch")[0]) == len(image)


def test_the_save_of_a_browser_that_has_stored_nothing_and_has_absurd_preferences_loads(tmp_path):
    with closing(BrowserStorage(tmp_path / "open", b"", None)) as storage:
        file = saved_data.pack(storage.image, {"name": "x" * 2_000_000})
    assert saved_data.unpack(file, tmp_path / "scratch")[1] == {}
