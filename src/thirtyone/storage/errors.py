"""Says what can go wrong with storage, so that a person can act on it."""

from pathlib import Path


class StorageError(OSError):
    """Games cannot be read or saved. `cause` names no path, so it can be shown to a guest."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"cannot use {path}: {cause}")
        self.cause = cause


class Locked(StorageError):
    """Another program holds the database, so every write would fail alike."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "another program has locked it: close that program")


class DamagedGame(StorageError):
    """One game cannot be read, and trying again will not help."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "this saved game is damaged; the others are not affected")
