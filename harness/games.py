"""Makes random house rules, and games dealt to order."""

from itertools import pairwise

from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.engine.cards import DECKS, read_cards
from thirtyone.engine.rules import OPTIONS

# Tests that need the same cards on every run give their tables this seed.
SEED = 987654321
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")

# Most draws come from these, so that games are short and knocks are common.
_USUAL = {
    "lives": (1, 1, 2, 3),
    "lap_limit": (1, 2, 3, 5),
    "knock_minimum": (0, 0, 0, 17),
    "round_limit": (0, 0, 0, 1, 3),
}


def values_of(option):
    """Return every value that an option can take."""
    return [True, False] if option.values is bool else list(option.values)


def random_rules(rng):
    """Draw every option from `rng`, a random.Random."""
    return Rules(
        **{
            name: rng.choice(_USUAL[name] if name in _USUAL and rng.random() < 0.9 else values_of(option))
            for name, option in OPTIONS.items()
        }
    )


def deal_step(rules, hands, face_up="", stock=""):
    """Return the step that deals `hands`, listed from the dealer's left. Cards not named follow, lowest first."""
    dealt = [card for cards in zip(*map(read_cards, hands), strict=True) for card in cards]
    table, top = list(read_cards(face_up)), list(read_cards(stock))
    rest = [card for card in DECKS[rules.deck] if card not in dealt + table + top]
    missing = (1 if rules.exchange == "pile" else 3) - len(table)
    return " ".join(["deal", *dealt, *table, *rest[:missing], *top, *rest[missing:]])


def record_with(rules, hands, face_up="", stock="", moves=()):
    """Make a record in which the last seat deals `hands`, such as ["AH 3H KS", "2C 5D 9S"], and `moves` follow.

    `face_up` starts the discard pile or is the widow, and `stock` is the top of the stock.
    """
    cut = ["AS", "AH", "AD", "AC", "KS", "KH", "KD", "KC"][: len(hands) - 1]
    return {
        "format": "thirtyone-record",
        "version": 1,
        "rules": rules.to_dict(),
        "players": list(NAMES[: len(hands)]),
        "log": [" ".join(["cut", *cut, "7C"]), deal_step(rules, hands, face_up, stock), *moves],
    }


def game_with(rules, hands, face_up="", stock="", moves=(), seed=0):
    """Make the game that `record_with` describes. Seat 0 is on the dealer's left; `seed` deals later rounds."""
    return Game.from_record(record_with(rules, hands, face_up, stock, moves), seed=seed)


def play_randomly(game, rng, moves=50_000):
    """Make random legal moves until the game is over or `moves` have been made."""
    for _ in range(moves):
        if game.turn is None:
            break
        game.play(rng.choice(game.view(game.turn).legal_moves))
    return game


def lowering_the_widow(view, rng):
    """Choose a move that leaves the widow with the most of the ranks 7, 8 and 9, which random play seldom does."""

    def low_ranks(move):
        widow = view.hand if move.action == "swap all" else {*view.widow, move.give} - {move.take, None}
        return len({card.rank for card in widow} & {7, 8, 9})

    if view.phase == "opening":
        return rng.choice(view.legal_moves)
    return max(view.legal_moves, key=lambda move: low_ranks(move) + rng.random())


def before_new_widows(game):
    """Return the kinds of event that a new widow has followed."""
    return {before.kind for before, event in pairwise(game.view(None).events) if event.kind == "new_widow"}


def views_of(game, bots):
    """Let `bots`, one for each seat, play the game to its end, and yield the View of each decision."""
    while game.turn is not None:
        view = game.view(game.turn)
        yield view
        game.play(bots[game.turn](view))


def won_against_one_bot():
    """Return a game of `draw` in which seat 0 has won every round, one of them with 31."""
    for seed in range(1000):
        game, bots = Game(Rules(), NAMES[:2], seed), (get_bot("greedy:31"), get_bot("greedy:0"))
        while game.turn is not None:
            game.play(bots[game.turn](game.view(game.turn)))
        if game.results[-1].lives[0] == 3 and any(result.holders for result in game.results):
            return game
    raise AssertionError("no seed gives such a game")
