"""What happened, one event at a time."""

from functools import lru_cache

from thirtyone.engine.cards import Cards
from thirtyone.engine.events import Event, Happening
from thirtyone.words.phrases import Voice, faces

# Only an event with a seat has a {who}, and it comes first.
_SENTENCES = {
    Happening.CUT: "{who} cut the {laid}.",
    Happening.DEAL: "{who} dealt.",
    Happening.DRAW: "{who} drew from the stock.",
    Happening.TAKE: "{who} took the {taken}.",
    Happening.DISCARD: "{who} discarded the {laid}.",
    Happening.RESHUFFLE: "The stock ran out, so the discards were shuffled into a new one.",
    Happening.KEEP: "{who} declined the widow. It was turned up: {laid}.",
    Happening.SWAP_BLIND: "{who} took the widow unseen and laid down {laid}.",
    Happening.SWAP: "{who} swapped the {laid} for the {taken}.",
    Happening.SWAP_ALL: "{who} swapped {laid} for the whole widow, {taken}.",
    Happening.NEW_WIDOW: "Everyone passed, so there is a new widow: {laid}.",
    Happening.PASS: "{who} passed.",
    Happening.KNOCK: "{who} knocked!",
    Happening.ROUND_END: "The round ended.",
}


def describe_event(event: Event, voice: Voice) -> str:
    rest = _after_the_name(event.kind, event.laid, event.taken)
    return rest if event.seat is None else voice.who(event.seat) + rest


@lru_cache(maxsize=1024)
def _after_the_name(kind: Happening, laid: Cards, taken: Cards) -> str:
    """Cached, because a server says each sentence to everyone at a table."""
    sentence = _SENTENCES[kind]
    if kind is Happening.DEAL and laid:
        sentence = "{who} dealt and turned up the " + ("widow: {laid}." if laid[1:] else "{laid}.")
    return sentence.format(who="", laid=faces(laid), taken=faces(taken))


def describe_turn(pick_up: Event, discard: Event, voice: Voice) -> str:
    """A draw or a take and its discard, as one sentence."""
    if pick_up.taken == discard.laid:
        return f"{describe_event(pick_up, voice)[:-1]} and threw it back."
    return f"{describe_event(pick_up, voice)[:-1]} and discarded the {faces(discard.laid)}."
