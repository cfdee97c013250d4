"""The reactions that players can send. The list is fixed, so nothing needs moderating."""

from thirtyone.language import Phrase, trc

# The page draws the first four as faces, and their words are for those who cannot see them.
REACTIONS: dict[str, Phrase] = {
    "smile": trc("reaction", "Smiles"),
    "laugh": trc("reaction", "Laughs"),
    "gasp": trc("reaction", "Gasps"),
    "groan": trc("reaction", "Groans"),
    # Translators: A phrase of this kind stands on a seat, with room for two lines of about 10 letters.
    "nice": trc("reaction", "Nice one"),
    "your_turn": trc("reaction", "Your turn!"),
    "close": trc("reaction", "So close!"),
    "oops": trc("reaction", "Oops"),
    "thanks": trc("reaction", "Thanks!"),
    "moment": trc("reaction", "One moment"),
    "good_game": trc("reaction", "Good game"),
    "again": trc("reaction", "Once more?"),
}
