"""Storage errors, each with a cause that a person can act on."""

from pathlib import Path

from thirtyone.language import Phrase, tr


class StorageError(OSError):
    """Games cannot be read or saved. `cause` names no path, so it can be shown to a guest."""

    def __init__(self, path: Path, cause: Phrase | str) -> None:
        # Translators: {path} is the file of saved games, and {cause} says what is wrong with it.
        self.phrase = tr("cannot use {path}: {cause}", path=str(path), cause=cause)
        self.cause = cause
        super().__init__(str(self.phrase))


class Locked(StorageError):
    """Another program holds the database, so every write would fail alike."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, tr("another program has locked it: close that program"))


class NewerDatabase(StorageError):
    """A later version has upgraded the database."""

    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            path, tr("it is from a newer version of thirtyone (format {version}): upgrade", version=version)
        )


class DamagedGame(StorageError):
    """One game cannot be read, and trying again will not help."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, tr("this saved game is damaged; the others are not affected"))
