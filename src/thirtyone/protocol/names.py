"""Validation of the names that people type."""

import re
import unicodedata

from thirtyone.language import language_for, tr
from thirtyone.language.language import codes
from thirtyone.protocol.wire import Refused
from thirtyone.words.phrases import YOU
from thirtyone.words.safety import printable

MAX_NAME = 20

# Unicode calls these letters or symbols, but they are drawn as gaps.
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
# These are not drawn at all. They shape emoji and some scripts, and do nothing to Latin letters.
_UNSEEN = "[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
_IDLE = re.compile(f"(?:^|(?<=[ A-Za-z\u00c0-\u024f])){_UNSEEN}+")
# The flags of England, Scotland and Wales differ only in the tags after a black flag.
_FLAG_OR_UNSEEN = re.compile(f"(\U0001f3f4[\U000e0020-\U000e007f]+)|{_UNSEEN}")
# Each of these Cyrillic and Greek letters, or its capital, passes for the Latin one.
_AS_LATIN = str.maketrans("авекмнорстухіјѕ" + "αβεζηικμνορτυχ", "abekmhopctyxijs" + "abezhikmnoptyx")


def clean_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", _visible(typed)).split())
    if not any(unicodedata.category(character)[0] in "LNPS" for character in name):
        raise Refused("name", tr("A name needs at least one letter"))
    if len(name) > MAX_NAME:
        raise Refused("name", tr("A name can have at most {number} characters", number=MAX_NAME))
    return name


def _visible(text: str) -> str:
    return _IDLE.sub("", _BLANK.sub(" ", unicodedata.normalize("NFC", printable(text))))


def look_of(name: str) -> str:
    """Return a key that is equal for names which look alike.

    It is for names as they are typed. Stored names are compared by case alone, because two people may have been given
    names that look alike before this refused them.
    """
    seen = _FLAG_OR_UNSEEN.sub(r"\1", _visible(name))
    return " ".join(unicodedata.normalize("NFKD", seen).casefold().translate(_AS_LATIN).split())


def reject_reserved_name(name: str) -> None:
    """Refuse "You", in any language that may be read at the table."""
    if look_of(name) in {look_of(YOU.said_in(language_for(code))) for code in codes()}:
        raise Refused("name", tr('The table calls each reader "{name}": add a letter to that name', name=name))
