"""Explanations of a rule set, generated from its options."""

from collections.abc import Mapping

from thirtyone.engine.cards import read_cards
from thirtyone.engine.rules import OPTIONS, PRESETS, Rules
from thirtyone.language import BySuits, Phrase, Spaced, Spelled, tr, trc, trn
from thirtyone.words.phrases import has_tokens, lives

PRESET_TITLES = {
    "draw": trc("the name of a game", "Draw"),
    "widow": trc("the name of a game", "Widow"),
    "schwimmen": trc("the name of a game", "Schwimmen"),
}
PRESET_SUMMARIES = {
    "draw": tr("Draw a card and discard one, and knock when you think you are not lowest."),
    "widow": tr("Swap with three cards on the table, and ride the bus when your lives are gone."),
    "schwimmen": tr("The German widow game, with 32 cards and three of a kind worth 30½."),
}
_AIM, _VALUES, _TURN = tr("The aim"), tr("What a hand is worth"), trc("a heading of the rules", "Your turn")
_KNOCKING, _PAYING = tr("Knocking"), tr("Who pays")
# In JSON a heading is a key, and keys are English in every language.
HEADINGS: dict[str, Phrase] = {str(heading): heading for heading in (_AIM, _VALUES, _TURN, _KNOCKING, _PAYING)}


def preset_among(options: Mapping[str, object]) -> str | None:
    """Return the valid preset that `options` names, if any."""
    return name if (name := str(options.get("preset")).strip().lower()) in PRESETS else None


def nearest_preset(rules: Rules, chosen: str | None = None) -> tuple[str, list[str]]:
    """Return the `chosen` preset or else the closest one, and the options that differ from it and have an effect."""
    differences = {
        name: [
            option.name
            for option in OPTIONS.values()
            if option.exchange in (None, rules.exchange) and getattr(rules, option.name) != getattr(preset, option.name)
        ]
        for name, preset in PRESETS.items()
        if preset.exchange == rules.exchange
    }
    return min(differences.items(), key=lambda item: (item[0] != chosen, len(item[1])))


def title(rules: Rules, chosen: str | None = None) -> Phrase:
    name, changed = nearest_preset(rules, chosen)
    return tr("{game} with house rules", game=PRESET_TITLES[name]) if changed else PRESET_TITLES[name]


def warnings(rules: Rules, players: int) -> list[Phrase]:
    """Return warnings about settings that are allowed but play badly."""
    found: list[Phrase] = []
    stock = rules.deck - 3 * players - 1
    if rules.exchange == "pile" and stock < 1.5 * players:
        short = tr(
            "With {players} players and {deck} cards the stock has only {stock} cards and runs out almost at once. "
            "The 52-card deck plays better."
        )
        found.append(short.given(players=Spelled(players), deck=rules.deck, stock=Spelled(stock)))
    renews_widow = rules.all_pass == "new_widow" or rules.low_widow == "replace"
    if rules.exchange == "widow" and renews_widow and rules.deck - 3 * players - 3 < 3:
        no_widow = tr("With {players} players and {deck} cards, too few are left to turn up a new widow.")
        found.append(no_widow.given(players=Spelled(players), deck=rules.deck))
    if rules.knock_minimum >= 28:
        rare = tr("Few hands reach the {value} needed to knock, so rounds will be long.", value=rules.knock_minimum)
        found.append(rare)
    if rules.lap_limit == 1 and not rules.first_lap_knock:
        found.append(tr("Rounds end after one lap and nobody may knock in it, so nobody can ever knock."))
    if rules.lives * players >= 60 and has_tokens(rules):
        found.append(tr("{number} tokens each makes a very long game.", number=rules.lives))
    elif rules.lives * players >= 60:
        found.append(tr("{number} lives each makes a very long game.", number=rules.lives))
    return found


def explain_rules(rules: Rules) -> dict[str, list[Phrase]]:
    """Return the sentences under each key of `HEADINGS`."""
    turn = _pile_turn(rules) if rules.exchange == "pile" else _widow_turn(rules)
    return dict(zip(HEADINGS, (_aim(rules), _values(rules), turn, _knocking(rules), _paying(rules)), strict=True))


def _aim(rules: Rules) -> list[Phrase]:
    return [
        tr("Collect three cards of one suit that add up to 31, or at least avoid holding the lowest hand."),
        tr("The deck has 52 cards.") if rules.deck == 52 else tr("The deck has 32 cards, seven to ace."),
        tr("Everyone starts with {lives}.", lives=lives(rules, rules.lives)),
        tr("With none left you are on the bus, and your next loss puts you out.")
        if rules.on_the_bus
        else tr("With none left you are out."),
        tr("The last player in wins."),
    ]


def _values(rules: Rules) -> list[Phrase]:
    ranks: Phrase = tr("An ace is 11; a king, queen or jack is 10; the rest are their number.")
    cards, value = read_cards("2H 3H KS"), 5
    if rules.deck == 32:
        ranks = BySuits(ranks, tr("An ace is 11; a king, Ober or Unter is 10; the rest are their number."))
        cards, value = read_cards("7H 8H KS"), 15
        # Translators: {cards} is a hand, such as 7♥ 8♥ K♠.
        example = tr("With two of a suit, the odd card does not count: {cards} is {value}.")
    elif rules.best_suit:
        example, value = tr("Your best suit counts, even if it is a single card: {cards} is {value}."), 10
    else:
        example = tr("With two of a suit, the odd card never counts: {cards} is {value}.")
    lines = [
        ranks,
        tr("Only cards of one suit add up. With three different suits, the highest card counts alone."),
        example.given(cards=Spaced(cards), value=value),
    ]
    if rules.three_of_a_kind:
        lines.append(tr("Three cards of one rank are worth {value}.", value=rules.three_of_a_kind))
    if rules.three_aces:
        lines.append(tr("Three aces are worth 32."))
    return lines


def _pile_turn(rules: Rules) -> list[Phrase]:
    return [
        tr("Draw the top card of the stock or take the top discard, then discard one card."),
        tr("The card that you have just taken may go straight back.")
        if rules.throw_back
        else tr("The card that you have just taken may not go straight back."),
        {
            "reshuffle": tr("If the stock runs out, the discards are shuffled into a new one."),
            "showdown": tr("If the stock runs out, hands are shown at once."),
            "redeal": tr("If the stock runs out, the round is void; after a knock, hands are shown at once."),
        }[rules.empty_stock],
    ]


def _widow_turn(rules: Rules) -> list[Phrase]:
    face_down = tr("Three cards, the widow, lie face down on the table.")
    opening = {
        "first": [
            face_down,
            tr(
                "The player on the dealer's left may take them unseen in place of their hand. "
                "Then the widow is turned up."
            ),
        ],
        "dealer": [
            face_down,
            tr("The dealer may take them unseen in place of their hand. Then the widow is turned up."),
        ],
        "none": [tr("Three cards, the widow, lie face up on the table.")],
    }
    lines: list[Phrase] = [
        *opening[rules.opening],
        tr("In your turn swap one card with the widow, swap all three, or pass."),
        tr("If everyone passes in a row, hands are shown.")
        if rules.all_pass == "showdown"
        else tr("If everyone passes in a row, a new widow is turned up; if the stock is too short, hands are shown."),
    ]
    if rules.low_widow == "replace":
        lines.append(tr("A widow of a 7, an 8 and a 9 is replaced at once, as long as the stock has three cards."))
    return lines


def _knocking(rules: Rules) -> list[Phrase]:
    lines = [tr("You may knock in place of a move. Everyone else gets one last turn, then all hands are shown.")]
    if rules.exchange == "pile":
        lines.append(tr("In that last turn you may also pass."))
    if rules.knock_after_move and rules.exchange == "pile":
        lines.append(tr("You may also discard and knock in the same turn."))
    elif rules.knock_after_move:
        lines.append(tr("You may also swap and knock in the same turn."))
    if not rules.first_lap_knock:
        lines.append(tr("Nobody may knock until everyone has had a turn."))
    if rules.knock_minimum:
        lines.append(tr("You need at least {value} to knock.", value=rules.knock_minimum))
    # Translators: In a lap, everyone has one turn. A round runs from a deal to its showdown.
    limit = trn(
        "If nobody knocks within one lap of the table, hands are shown.",
        "If nobody knocks within {count} laps of the table, hands are shown.",
        rules.lap_limit,
    )
    return [*lines, limit.given(count=Spelled(rules.lap_limit))]


_TIED_KNOCKER = {
    "even": tr("If the knocker is one of several losers, each pays one."),
    "safe": tr("If the knocker is one of several losers, the knocker is safe."),
    "alone": tr("If the knocker is one of several losers, only the knocker pays."),
}
_BLITZ = {
    "all": tr("A hand of 31, a blitz, ends the round at once, even after a knock: everyone else pays {lives}."),
    "lowest": tr(
        "A hand of 31, a blitz, ends the round at once, even after a knock: the lowest of the others pays {lives}."
    ),
}


def _paying(rules: Rules) -> list[Phrase]:
    one = lives(rules, 1)
    lines = [tr("The lowest hand pays {lives}.", lives=one)]
    if rules.knock_penalty == 2:
        lines.append(tr("A knocker who is lowest pays two."))
    if rules.ties == "high_card":
        lines.append(tr("In a tie, compare the cards that count, highest first; hands that are still equal all pay."))
    elif rules.three_of_a_kind:
        lines.append(tr("All who tie for lowest pay, except that a higher three of a kind beats a lower one."))
    else:
        lines.append(tr("All who tie for lowest pay."))
    if rules.tied_knocker in _TIED_KNOCKER:
        lines.append(_TIED_KNOCKER[rules.tied_knocker])
    lines.append(_BLITZ[rules.blitz_charges].given(lives=one))
    if rules.three_aces:
        lines.append(tr("Three aces end the round at once: everyone else pays {lives}.", lives=one))
    return [*lines, tr("If a round would put everyone out, nobody pays.")]
