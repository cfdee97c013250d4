"""The names and descriptions of the bots that a table offers."""

from thirtyone.language import tr, trc

# Weakest first.
LEVELS = {
    "beginner": tr("Makes a newcomer's mistakes"),
    "steady": tr("Plays soundly and watches your cards"),
    "expert": tr("Reads your hand and learns your habits"),
}
LEVEL_NAMES = {
    # Translators: A seat has room for about 8 letters of each level.
    "beginner": trc("the level of a bot", "Beginner"),
    "steady": trc("the level of a bot", "Steady"),
    "expert": trc("the level of a bot", "Expert"),
}
