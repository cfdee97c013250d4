"""CSV output that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from thirtyone.language import ENGLISH, Language
from thirtyone.language.phrases import DECIMAL

# A spreadsheet takes these for the start of a formula or a number. Either delimiter may start a cell, because
# a spreadsheet splits at that of its own locale, whatever the file uses or quotes.
_NOT_TEXT = re.compile(r"^(?=\d)|(?:^|(?<=[;,]))(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")


def as_text(name: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would read as a formula or a number."""
    return _NOT_TEXT.sub("'", name)


def as_csv(rows: Iterable[Iterable[object]], language: Language = ENGLISH) -> bytes:
    """Return a CSV file with the language's decimal mark. With a comma, Excel expects semicolons between cells."""
    mark, text = DECIMAL.given(whole="", fraction="").said_in(language), io.StringIO()
    writer = csv.writer(text, delimiter=";" if mark == "," else ",")
    for row in rows:
        writer.writerow(str(cell).replace(".", mark) if isinstance(cell, float) else cell for cell in row)
    # Without the byte order mark, Excel reads the file in the system's code page.
    return text.getvalue().encode("utf-8-sig", "replace")
