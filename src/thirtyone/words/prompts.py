"""What a player is told before a move: the round, whose turn it is, and what they can do."""

from thirtyone.engine.cards import Cards
from thirtyone.engine.events import Happening
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import BLITZ, score_hand
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import KNOCK, PASS, SWAP_ALL, Move
from thirtyone.engine.view import View
from thirtyone.language import Phrase, Spaced, tr
from thirtyone.words.phrases import Voice
from thirtyone.words.refusals import choices
from thirtyone.words.showdown import announce_winner


def round_title(rules: Rules, number: int) -> Phrase:
    if not rules.round_limit:
        return tr("Round {number}", number=number)
    if number > rules.round_limit:
        # Translators: This is played after the last round, as the lead is shared. There is room for about 14 letters.
        return tr("Extra round")
    # Translators: There is room for about 14 letters.
    return tr("Round {number} of {limit}", number=number, limit=rules.round_limit)


def prompt(view: View, voice: Voice) -> Phrase:
    if view.turn is None:
        assert view.winner is not None
        return announce_winner(view.winner, voice)
    if view.turn != view.seat:
        name = view.players[view.turn]
        return tr("{name}'s last turn", name=name) if view.last_turns else tr("{name}'s turn", name=name)
    if view.phase is Phase.DISCARD:
        return tr("Choose a card to discard")
    if view.phase is Phase.OPENING:
        return tr("Keep your hand, or take the widow unseen?")
    if view.last_turns:
        return last_turn(view)
    # Translators: {choices} is a list such as "draw, take the 8♥ or knock". This has one line on a phone.
    return tr("Your turn: {choices}", choices=choices(view))


def last_turn(view: View) -> Phrase:
    """Tell the seat to move why this turn is its last."""
    if hands := shown_hands(view):
        seat = next(iter(hands))
        # Translators: {value} is 31, or 32 for three aces.
        shown = tr("{name} has {value}. Your last turn!")
        return shown.given(name=view.players[seat], value=score_hand(hands[seat], view.rules).value)
    if view.knocker is not None:
        return tr("{name} knocked. Your last turn!", name=view.players[view.knocker])
    # Translators: A player who stands has passed for the rest of the round.
    return tr("Everyone else stands. Your last turn!")


def shown_hands(view: View) -> dict[int, Cards]:
    """Return the 31s and three aces that have been shown in this round, by seat."""
    return {each.seat: each.laid for each in view.round_events if each.kind is Happening.SHOW and each.seat is not None}


def final_moves(view: View) -> dict[Move, Phrase]:
    """Return the legal moves that give up later turns or swaps, each with what follows from it."""
    rules, found = view.rules, dict[Move, Phrase]()
    if view.phase is not Phase.TURN or view.last_turns:
        return found
    no_more_turns = tr("You get no more turns in this round.")
    if KNOCK in view.legal_moves:
        found[KNOCK] = _after_a_knock(rules)
    if rules.pass_is_final and PASS in view.legal_moves:
        found[PASS] = no_more_turns
    if rules.swap_all == "last" and SWAP_ALL in view.legal_moves and score_hand(view.widow, rules).value < BLITZ:
        found[SWAP_ALL] = no_more_turns if rules.pass_is_final else tr("It is your last swap in this round.")
    return found


def _after_a_knock(rules: Rules) -> Phrase:
    showdown = tr("Everyone else gets one last turn, then all hands are shown.")
    if rules.knock_penalty == 1:
        return showdown
    if rules.showdown_charges == "lowest":
        return Spaced([showdown, tr("If you are lowest, you pay double.")])
    return Spaced([showdown, tr("Unless you are highest, you pay double.")])
