"""Descriptions of events."""

from thirtyone.engine.events import Event, Happening
from thirtyone.language import Entry, Phrase, Spaced, tr
from thirtyone.words.phrases import Voice

# Each kind has a sentence for the reader and one for another player. {laid} went onto the table, and {taken} left it.
_MOVES = {
    # Translators: Before a game everyone draws a card, and the lowest deals.
    Happening.CUT: (tr("You cut the {laid}."), tr("{name} cut the {laid}.")),
    Happening.DEAL: (tr("You dealt."), tr("{name} dealt.")),
    Happening.DRAW: (tr("You drew from the stock."), tr("{name} drew from the stock.")),
    Happening.TAKE: (tr("You took the {taken}."), tr("{name} took the {taken}.")),
    Happening.DISCARD: (tr("You discarded the {laid}."), tr("{name} discarded the {laid}.")),
    Happening.KEEP: (
        # Translators: The widow is the three cards in the middle of the table.
        tr("You declined the widow. It was turned up: {laid}."),
        tr("{name} declined the widow. It was turned up: {laid}."),
    ),
    Happening.SWAP_BLIND: (
        tr("You took the widow unseen and laid down {laid}."),
        tr("{name} took the widow unseen and laid down {laid}."),
    ),
    Happening.SWAP: (tr("You swapped the {laid} for the {taken}."), tr("{name} swapped the {laid} for the {taken}.")),
    Happening.SWAP_ALL: (
        tr("You swapped {laid} for the whole widow, {taken}."),
        tr("{name} swapped {laid} for the whole widow, {taken}."),
    ),
    Happening.PASS: (tr("You passed."), tr("{name} passed.")),
    Happening.KNOCK: (tr("You knocked!"), tr("{name} knocked!")),
    Happening.SHOW: (tr("You showed {laid}!"), tr("{name} showed {laid}!")),
}
_DEAL_WITH_PILE = tr("You dealt and turned up the {laid}."), tr("{name} dealt and turned up the {laid}.")
_DEAL_WITH_WIDOW = (
    tr("You dealt and turned up the widow: {laid}."),
    tr("{name} dealt and turned up the widow: {laid}."),
)
# Translators: To stand is to pass for the rest of the round, as in the Dutch game.
_STAND = tr("You chose to stand."), tr("{name} chose to stand.")
# Translators: This and the next follow a sentence about a swap of all three cards.
_MUST_STAND = tr("You now stand."), tr("{name} now stands.")
_LAST_SWAP = tr("You may swap no more."), tr("{name} may swap no more.")
_BY_NOBODY = {
    Happening.RESHUFFLE: tr("The stock ran out, so the discards were shuffled into a new one."),
    Happening.NEW_WIDOW: tr("Everyone passed, so there is a new widow: {laid}."),
    Happening.ROUND_END: tr("The round ended."),
}
_LOW_WIDOW = tr("The widow was a 7, an 8 and a 9, so there is a new one: {laid}.")
_DRAW_TURN = (
    tr("You drew from the stock and discarded the {laid}."),
    tr("{name} drew from the stock and discarded the {laid}."),
)
_TAKE_TURN = (
    tr("You took the {taken} and discarded the {laid}."),
    tr("{name} took the {taken} and discarded the {laid}."),
)
_THROW_BACK = tr("You took the {taken} and threw it back."), tr("{name} took the {taken} and threw it back.")


def replaces_low_widow(event: Event, previous: Event | None) -> bool:
    """Return whether an event is a new widow caused by `low_widow`. One that follows a pass never is."""
    return event.kind is Happening.NEW_WIDOW and previous is not None and previous.kind is not Happening.PASS


def describe_event(event: Event, voice: Voice, previous: Event | None = None) -> Phrase:
    """Describe an event. `previous` shows why a widow is new, or what was picked up before a discard."""
    if replaces_low_widow(event, previous):
        return _LOW_WIDOW.given(laid=Spaced(event.laid))
    if event.kind is Happening.DISCARD and previous and previous.kind in (Happening.DRAW, Happening.TAKE):
        turn = _THROW_BACK if previous.taken == event.laid else _TAKE_TURN if previous.taken else _DRAW_TURN
        return _sentence(turn, event._replace(taken=previous.taken), voice)
    if event.seat is None:
        return _BY_NOBODY[event.kind].given(laid=Spaced(event.laid))
    rules, sentences = voice.rules, _MOVES[event.kind]
    if event.kind is Happening.SWAP_ALL and rules.swap_all == "last":
        follows = _MUST_STAND if rules.pass_is_final else _LAST_SWAP
        return Spaced([_sentence(sentences, event, voice), voice.of_one(event.seat, *follows)])
    if event.kind is Happening.PASS and rules.pass_is_final:
        sentences = _STAND
    if event.kind is Happening.DEAL and event.laid:
        sentences = _DEAL_WITH_WIDOW if event.laid[1:] else _DEAL_WITH_PILE
    return _sentence(sentences, event, voice)


def _sentence(sentences: tuple[Entry, Entry], event: Event, voice: Voice) -> Phrase:
    assert event.seat is not None
    return voice.of_one(event.seat, *sentences).given(laid=Spaced(event.laid), taken=Spaced(event.taken))
