"""Says why a file or a connection failed, which the system itself says only in English."""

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
    """Give a common cause in the player's language, and a rare one in the system's words."""
    if isinstance(error, OSError) and error.errno:
        return _CAUSES.get(error.errno) or Verbatim(error.strerror or str(error))
    return Verbatim(str(error))
