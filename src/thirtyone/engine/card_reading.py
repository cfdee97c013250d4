"""Parsing of typed cards in every shipped language, with specific error messages."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import accumulate

from thirtyone.engine.card_grammar import PICTURES, PUNCTUATION, furthest_reading
from thirtyone.engine.errors import quoted
from thirtyone.language import ENGLISH, Language, OneOf, Phrase, Problem, tr
from thirtyone.language.card_names import INDEXES
from thirtyone.language.card_words import CardWords, card_words, short_forms
from thirtyone.language.language import codes, language_for
from thirtyone.language.typed import folded

MAX_TEXT = 2000

_WORD = re.compile(rf"[^{PUNCTUATION}]+")
# JSON often has a suit as an escape, such as \u2665.
_ESCAPED_SIGN = re.compile(r"\\u(266[0-7]|2764|fe0[ef])", re.IGNORECASE)
# Bridge programs write the ranks of spades, hearts, diamonds and clubs between full stops.
_DOTTED = re.compile(r"\.".join([r"((?:10|[2-9tjqka])*|-)"] * 4))


class NotACard(Problem):
    """Raised for text that names no card and shows no sign of being meant as one."""


def check_length(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise Problem(tr("{typed} is too long: the limit is {limit} characters", typed=quoted(text), limit=MAX_TEXT))


def read_codes(typed: str, language: Language | None) -> tuple[str, ...]:
    """Return the codes, such as "TH", of the cards in some text. Only `language` may use its own rank letters."""
    check_length(typed)
    typed = _ESCAPED_SIGN.sub(lambda sign: chr(int(sign[1], 16)), typed)
    text = folded(typed)
    if dotted := _DOTTED.fullmatch(text.strip()):
        text = " ".join(suit + (ranks or "-") for suit, ranks in zip("♠♥♦♣", dotted.groups(), strict=True))
    stuck, stuck_with = 0, card_words(ENGLISH, False)
    for words, holdings in _attempts(language):
        reading = furthest_reading(text, words, holdings)
        if reading.end == len(text):
            return reading.cards
        if language and (cards := _in_short_forms(text, language)):
            return cards
        if (reading.end, _starts_with_name(text, reading.end, words)) > (stuck, False):
            stuck, stuck_with = reading.end, words
    if cause := _odd_character(typed) or _other_letters(typed, stuck, language):
        raise Problem(cause)
    # Translators: Give examples that your language's players would type.
    advice = tr("{typed} is not a card: write AH, 10s or queen of clubs")
    raise NotACard(advice.given(typed=_quote_at(typed, stuck, stuck_with)))


def _attempts(language: Language | None) -> Iterator[tuple[CardWords, bool]]:
    # Plain English comes first, so that it means the same to everyone and loads no catalogue.
    yield card_words(ENGLISH, False), False
    yield card_words(language or ENGLISH, True), True
    for code in codes():
        yield card_words(language_for(code), False), True


def _in_short_forms(text: str, language: Language) -> tuple[str, ...]:
    forms, words = short_forms(language), _WORD.findall(text)
    return tuple(forms[word] for word in words) if all(word in forms for word in words) else ()


def _odd_character(typed: str) -> Phrase | None:
    for character in typed:
        name, shown = unicodedata.name(character, ""), quoted(character)
        if name.startswith("PLAYING CARD") and character not in PICTURES:
            if "KNIGHT" in name:
                # Translators: Unicode has a picture of a knight, a card between jack and queen.
                return tr("{picture} is a knight, which this game's deck does not have", picture=shown)
            if "JOKER" in name:
                return tr("{picture} is a joker, which this game's deck does not have", picture=shown)
            if "BACK" in name:
                return tr("{picture} is the back of a card, which does not say what card it is", picture=shown)
            return tr("{picture} is a tarot card, which this game's deck does not have", picture=shown)
        if name.startswith("CYRILLIC"):
            return tr("{letter} is a Cyrillic letter: write cards in Latin letters", letter=shown)
        if name.startswith("GREEK"):
            return tr("{letter} is a Greek letter: write cards in Latin letters", letter=shown)
    return None


def _other_letters(typed: str, stuck: int, language: Language | None) -> Phrase | None:
    for code in codes():
        words = card_words(language_for(code), True)
        if furthest_reading(folded(typed), words, True).end < len(folded(typed)):
            continue
        if language is None:
            entry = tr("{typed} has a card letter of another language ({code}): write {letters}, or the card's name")
        else:
            entry = tr("{typed} has a card letter of another language: give --lang {code}, or write {letters}")
        return entry.given(typed=_quote_at(typed, stuck, words), code=code, letters=OneOf(INDEXES))
    return None


def _starts_with_name(text: str, at: int, words: CardWords) -> bool:
    word = _WORD.match(text, at)
    return word is not None and _is_name(word[0], words)


def _is_name(word: str, words: CardWords) -> bool:
    return len(word) > 1 and word.isalpha() and word in (*words.ranks, *words.suits, *words.links)


def _quote_at(typed: str, stuck: int, words: CardWords) -> Phrase:
    """Quote the word at offset `stuck` of the folded text, with the rest of a name such as "queen of wands"."""
    folded_ends = list(accumulate(len(folded(character)) for character in typed))
    found = [word for word in _WORD.finditer(typed) if folded_ends[word.end() - 1] > stuck]
    if not found:
        return quoted(typed)
    last = found[0]
    for word in found[1:]:
        if not (_is_name(folded(last[0]), words) and typed[last.end() : word.start()].isspace()):
            break
        last = word
    return quoted(typed[found[0].start() : last.end()].lower())
