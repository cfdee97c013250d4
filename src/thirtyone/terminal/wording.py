"""Rendering phrases as sanitised text in a terminal's encoding."""

import re
from collections.abc import Iterator
from gettext import NullTranslations
from typing import Any

from thirtyone.language import Language, Phrase, say, trc
from thirtyone.language.card_names import face, face_in_letters
from thirtyone.language.language import CARD_END, CARD_START
from thirtyone.words.safety import NO_BREAK, has_symbols, legible, printable, without_accents, without_symbols

Words = Phrase | str

_CARD = re.compile(f"{CARD_START}([2-9TJQKA][CDHS]){CARD_END}")


class Listed(Phrase):
    """Items joined by commas."""

    def _say(self, language: Language, *parts: Any) -> str:
        return ", ".join(say(item, language) for item in parts)


def as_sentence(words: Phrase) -> Phrase:
    # Translators: A refusal or the name of a move gets this when it stands on a line of its own.
    return trc("a sentence's ending", "{sentence}.", sentence=words)


class _WithoutAccents(NullTranslations):
    """A catalogue transliterated to ASCII. Values such as names and paths are unaffected."""

    def __init__(self, catalogue: NullTranslations) -> None:
        super().__init__()
        self.add_fallback(catalogue)

    def gettext(self, message: str) -> str:
        return _in_ascii(super().gettext(message))

    def pgettext(self, context: str, message: str) -> str:
        return _in_ascii(super().pgettext(context, message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return _in_ascii(super().ngettext(msgid1, msgid2, n))


def _in_ascii(text: str) -> str:
    return without_accents(without_symbols(text))


class Wording:
    def __init__(self, language: Language, encoding: str | None, ascii_only: bool = False) -> None:
        self._encoding = encoding or "utf-8"
        self.ascii_only = ascii_only or not has_symbols(self._encoding)
        catalogue = _WithoutAccents(language.translations) if ascii_only else language.translations
        # Setting the suits makes each card come out between CARD_START and CARD_END.
        self._language = Language(language.code, catalogue, "french")

    def pieces(self, words: Words) -> Iterator[tuple[str, bool]]:
        """Yield the text in pieces, each with whether it is a red card."""
        write_card = face_in_letters if self.ascii_only else face
        for at, part in enumerate(_CARD.split(words if isinstance(words, str) else words.said_in(self._language))):
            is_card = at % 2 == 1
            text = printable(write_card(part, self._language) if is_card else part)
            text = without_symbols(text) if self.ascii_only else text
            yield legible(text, self._encoding), is_card and part[1] in "DH"

    def line(self, words: Words) -> str:
        return "".join(text for text, _ in self.pieces(words)).replace(NO_BREAK, " ")
