"""CSV output that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet takes these for the start of a formula or a number. Some split cells at a semicolon, whatever is quoted.
_NOT_TEXT = re.compile(r"^(?=\d)|(?:^|(?<=;))(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")


def as_text(name: str) -> str:
    return _NOT_TEXT.sub("'", name)


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    # Without the byte order mark, Excel reads the file in the system's code page.
    return text.getvalue().encode("utf-8-sig", "replace")
