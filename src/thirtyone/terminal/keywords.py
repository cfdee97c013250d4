"""The keys and words accepted at a prompt. Only the words are translated."""

import re
from typing import NamedTuple

from thirtyone.language import Language, Phrase, trc
from thirtyone.language.typed import folded, typed_words
from thirtyone.words.safety import without_accents


class Keyword(NamedTuple):
    key: str
    label: Phrase  # what the menu shows
    typed: Phrase  # the other words for it

    def matches(self, answer: str, language: Language) -> bool:
        label = self.label.said_in(language)
        known = self.key, folded(label), folded(without_accents(label)), *typed_words(self.typed, language)
        return " ".join(folded(answer).split()) in known


# Translators: A "menu" entry follows its key, as in "[d] draw", and can be typed. Its "typed" entry lists other words.
DRAW = Keyword("d", trc("menu", "draw"), trc("typed move", "draw"))
TAKE = Keyword("t", trc("menu", "take"), trc("typed move", "take"))
TAKE_CARD = trc("menu", "take {card}")
DISCARD = Keyword("1-4", trc("menu", "discard"), trc("typed move", "discard"))
SWAP = Keyword("1-3][4-6", trc("menu", "swap one"), trc("typed move", "swap"))
SWAP_ALL = Keyword("a", trc("menu", "swap all"), trc("typed move", "swap all, all"))
PASS = Keyword("p", trc("menu", "pass"), trc("typed move", "pass"))
KNOCK = Keyword("k", trc("menu", "knock"), trc("typed move", "knock"))
# Translators: To stand is to pass for the rest of the round, as in the Dutch game.
STAND = Keyword("p", trc("menu", "stand"), trc("typed move", "stand"))
SWAP_ALL_AND_STAND = SWAP_ALL._replace(label=trc("menu", "swap all and stand"))
LAST_SWAP = SWAP_ALL._replace(label=trc("menu", "swap all as your last swap"))
TAKE_UNSEEN = Keyword("a", trc("menu", "take the widow unseen"), TAKE.typed)
KEEP = Keyword("p", trc("menu", "keep your hand"), trc("typed move", "keep"))
HINT = Keyword("h", trc("menu", "hint"), trc("typed command", "hint"))
RULES = Keyword("?", trc("menu", "rules"), trc("typed command", "rules, help"))
QUIT = Keyword("q", trc("menu", "quit"), trc("typed command", "quit, exit"))
# Translators: This jumps to the end of a game that only bots are still in.
SKIP = Keyword("s", trc("menu", "skip"), trc("typed command", "skip"))
# Translators: List the small words of a move that is written out, as in "swap the 2♣ for the K♥".
SMALL_WORDS = trc("typed move", "for, the")
# Translators: List the words that may stand between a move and its knock, as in "swap all and then knock".
LINKING_WORDS = trc("typed move", "and, then")


def without(answer: str, language: Language, *entries: Phrase) -> str:
    """Remove the entries' words from anywhere in a normalised answer."""
    words = sorted((word for entry in entries for word in typed_words(entry, language)), key=len, reverse=True)
    return re.sub(rf"\b(?:{'|'.join(map(re.escape, words))})\b", " ", answer)
