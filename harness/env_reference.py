"""Follows docs/environments.md to make observations and actions from a View, with nothing from the kernel."""

from thirtyone import Move, score


def moves_by_action(view):
    """Return the legal moves, by the number of their action."""
    moves = dict(enumerate(["draw", "take", "pass", "knock", "swap all"]))
    for place, card in enumerate(view.hand):
        moves[5 + place] = f"discard {card}"
        for other, taken in enumerate(sorted(view.widow)):
            moves[9 + 3 * place + other] = f"swap {card} {taken}"
    moves |= {action + 14: f"{move} knock" for action, move in moves.items() if action >= 4}
    return {action: Move(move) for action, move in moves.items() if move in view.legal_moves}


def mask(view):
    legal = moves_by_action(view)
    return [int(action in legal) for action in range(32 if view.rules.knock_after_move else 18)]


def observation(view):
    seats = [(view.seat + place) % len(view.players) for place in range(len(view.players))]
    if view.winner is not None:
        table = [0] * 196
        table += [n for seat in seats for n in [0] * 52 + [view.lives[seat], seat == view.winner, 0, 0, 0]]
        return table + [0] * len(_regional(view, seats))
    legal = moves_by_action(view)
    numbers = [
        *_slots(view.hand, 4),
        *_slots(view.face_up, 3),
        *_marks(view.discards),
        *(_outcome(view, legal[action]) if action in legal else 0 for action in range(18)),
        2 * view.score.value if view.score else 0,
        *(view.phase == phase for phase in ("opening", "turn", "discard")),
        min(view.lap, 127),
        view.passes,
        view.stock_size,
    ]
    for seat in seats:
        numbers += [*_marks(view.known[seat]), view.lives[seat], seat in view.playing]
        numbers += [seat == view.dealer, seat == view.knocker, seat == view.turn]
    return numbers + _regional(view, seats)


def _regional(view, seats):
    rules = view.rules
    widow = rules.exchange == "widow" and (rules.passing == "final" or rules.swap_all == "last")
    if not (widow or rules.blitz_last_turn or rules.round_limit):
        return []
    left = rules.round_limit and max(1, rules.round_limit - len(view.results))
    return [view.last_turns, left, *(n for seat in seats for n in (seat in view.standing, seat in view.swapped_all))]


def _slots(cards, size):
    numbers = [0] * 17 * size
    for place, card in enumerate(sorted(cards)):
        numbers[17 * place + card.rank - 2] = numbers[17 * place + 13 + "CDHS".index(card.suit)] = 1
    return numbers


def _marks(cards):
    places = {4 * (card.rank - 2) + "CDHS".index(card.suit) for card in cards}
    return [place in places for place in range(52)]


def _outcome(view, move):
    hand = set(view.hand)
    if move.action == "take":
        hands = [hand - {card} | {*view.face_up} for card in hand]
    elif move.action == "swap all":
        hands = [view.widow] if view.widow else []
    else:
        hands = [(hand | {move.take}) - {move.give, None}] if move.give else []
    return max((2 * score(list(cards), view.rules).value for cards in hands), default=0)
