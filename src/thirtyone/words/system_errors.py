"""Translations of common operating system errors."""

import errno

from thirtyone.language import Phrase, Verbatim, trc

_CAUSES = {
    errno.ENOENT: trc("why a file cannot be used", "No such file or directory"),
    errno.EACCES: trc("why a file cannot be used", "Permission denied"),
    errno.EISDIR: trc("why a file cannot be used", "Is a directory"),
    errno.ENOTDIR: trc("why a file cannot be used", "Not a directory"),
    errno.ENOSPC: trc("why a file cannot be used", "No space left on device"),
    errno.EROFS: trc("why a file cannot be used", "Read-only file system"),
    errno.ECONNREFUSED: trc("why a server cannot be reached", "Connection refused"),
}


def cause_of(error: Exception) -> Phrase:
    """Return an error's cause: translated if it is a common one, or else in the system's own words."""
    if isinstance(error, OSError) and error.errno:
        return _CAUSES.get(error.errno) or Verbatim(error.strerror or str(error))
    return Verbatim(str(error))
