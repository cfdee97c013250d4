"""Lists what a player can send to the table with a tap. Nothing else can be sent, so there is nothing to moderate."""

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
