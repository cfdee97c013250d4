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
    "scat": trc("the name of a game", "Scat"),
    "eenendertigen": trc("the name of a game", "Eenendertigen"),
}
PRESET_SUMMARIES = {
    "draw": tr("Draw a card and discard one, and knock when you think you are not lowest."),
    "widow": tr("Swap with three cards on the table, and ride the bus when your lives are gone."),
    "schwimmen": tr("The German widow game, with 32 cards and three of a kind worth 30½."),
    "scat": tr("The American draw game, in which a knocker who ties is safe."),
    "eenendertigen": tr("The Dutch widow game. Nobody knocks: you swap until you choose to stand."),
}
_AIM, _VALUES, _TURN = tr("The aim"), tr("What a hand is worth"), trc("a heading of the rules", "Your turn")
_KNOCKING, _STANDING, _PAYING = tr("Knocking"), trc("a heading of the rules", "Standing"), tr("Who pays")
# In JSON a heading is a key, and keys are English in every language.
HEADINGS: dict[str, Phrase] = {str(each): each for each in (_AIM, _VALUES, _TURN, _KNOCKING, _STANDING, _PAYING)}
_ABOUT_KNOCKS = "knock_penalty", "first_lap_knock", "knock_minimum", "tied_knocker", "knock_after_move"


def preset_among(options: Mapping[str, object]) -> str | None:
    """Return the valid preset that `options` names, if any."""
    return name if (name := str(options.get("preset")).strip().lower()) in PRESETS else None


def unused_options(rules: Rules) -> list[str]:
    """Return the options that the other rules leave without an effect."""
    unused = {name for name, option in OPTIONS.items() if option.exchange not in (None, rules.exchange)}
    if rules.pass_is_final:
        unused |= {*_ABOUT_KNOCKS, "all_pass"}
    if rules.showdown_charges == "all_but_highest":
        unused.add("tied_knocker")
    return [name for name in OPTIONS if name in unused]


def nearest_preset(rules: Rules, chosen: str | None = None) -> tuple[str, list[str]]:
    """Return the `chosen` preset or else the closest one, and the options that differ from it and have an effect."""
    unused = unused_options(rules)
    differences = {
        name: [each for each in OPTIONS if each not in unused and getattr(rules, each) != getattr(preset, each)]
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
    renews_widow = (rules.all_pass == "new_widow" and _all_may_pass(rules)) or rules.low_widow == "replace"
    if rules.exchange == "widow" and renews_widow and rules.deck - 3 * players - 3 < 3:
        no_widow = tr("With {players} players and {deck} cards, too few are left to turn up a new widow.")
        found.append(no_widow.given(players=Spelled(players), deck=rules.deck))
    if rules.knock_minimum >= 28 and not rules.pass_is_final:
        rare = tr("Few hands reach the {value} needed to knock, so rounds will be long.", value=rules.knock_minimum)
        found.append(rare)
    if rules.lap_limit == 1 and not rules.first_lap_knock and not rules.pass_is_final:
        found.append(tr("Rounds end after one lap and nobody may knock in it, so nobody can ever knock."))
    very_long = rules.lives * players >= 60 and not rules.round_limit
    if very_long and has_tokens(rules):
        found.append(tr("{number} tokens each makes a very long game.", number=rules.lives))
    elif very_long:
        found.append(tr("{number} lives each makes a very long game.", number=rules.lives))
    return found


def _all_may_pass(rules: Rules) -> bool:
    """Return whether everyone can pass in a row, and play on."""
    if rules.passing == "never":
        return rules.swap_all == "last" and (rules.knock_minimum > 0 or not rules.first_lap_knock)
    return rules.passing == "free"


def explain_rules(rules: Rules) -> dict[str, list[Phrase]]:
    """Return the sentences under those keys of `HEADINGS` that apply."""
    sections = (
        (_AIM, _aim(rules)),
        (_VALUES, _values(rules)),
        (_TURN, _pile_turn(rules) if rules.exchange == "pile" else _widow_turn(rules)),
        (_STANDING, _standing(rules)) if rules.pass_is_final else (_KNOCKING, _knocking(rules)),
        (_PAYING, [*_showdown(rules), *_high_hands(rules), tr("If a round would put everyone out, nobody pays.")]),
    )
    return {str(heading): sentences for heading, sentences in sections}


_DECKS = {
    52: tr("The deck has 52 cards."),
    36: tr("The deck has 36 cards, six to ace."),
    32: tr("The deck has 32 cards, seven to ace."),
}


def _aim(rules: Rules) -> list[Phrase]:
    return [
        tr("Collect three cards of one suit that add up to 31, or at least avoid holding the lowest hand.")
        if rules.showdown_charges == "lowest"
        else tr("Collect three cards of one suit that add up to 31, or at least hold the highest hand."),
        _DECKS[rules.deck],
        tr("Everyone starts with {lives}.", lives=lives(rules, rules.lives)),
        tr("With none left you are on the bus, and your next loss puts you out.")
        if rules.on_the_bus
        else tr("With none left you are out."),
        tr("The last player in wins."),
        *(_round_limit(rules) if rules.round_limit else []),
    ]


def _round_limit(rules: Rules) -> list[Phrase]:
    if has_tokens(rules):
        most = tr("If several are still in after round {number}, whoever has the most tokens wins.")
    else:
        most = tr("If several are still in after round {number}, whoever has the most lives wins.")
    return [most.given(number=rules.round_limit), tr("While the lead is shared, play goes on.")]


def _values(rules: Rules) -> list[Phrase]:
    ranks: Phrase = tr("An ace is 11; a king, queen or jack is 10; the rest are their number.")
    cards, value = read_cards("2H 3H KS"), 5
    if rules.deck < 52:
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


# For each rule of passing, with a swap of all three and without.
_WIDOW_MOVES = {
    "free": (
        tr("In your turn swap one card with the widow, swap all three, or pass."),
        tr("In your turn swap one card with the widow, or pass."),
    ),
    "never": (
        tr("In your turn swap one card with the widow, swap all three, or knock."),
        tr("In your turn swap one card with the widow, or knock."),
    ),
    "final": (
        tr("In your turn swap one card with the widow, swap all three, or stand."),
        tr("In your turn swap one card with the widow, or stand."),
    ),
}
_ALL_PASS = {
    "showdown": tr("If everyone passes in a row, hands are shown."),
    "new_widow": tr(
        "If everyone passes in a row, a new widow is turned up; if the stock is too short, hands are shown."
    ),
}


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
    lines: list[Phrase] = [*opening[rules.opening], _WIDOW_MOVES[rules.passing][rules.swap_all == "never"]]
    if rules.swap_all == "last" and not rules.pass_is_final:
        lines.append(tr("Once you have swapped all three, you may swap no more in that round."))
    if rules.passing == "never":
        lines.append(tr("You may pass only on a last turn, or when you have no other move."))
    if _all_may_pass(rules):
        lines.append(_ALL_PASS[rules.all_pass])
    if rules.low_widow == "replace":
        lines.append(tr("A widow of a 7, an 8 and a 9 is replaced at once, as long as the stock has three cards."))
    return lines


def _standing(rules: Rules) -> list[Phrase]:
    limit = trn(
        "After one lap of the table, hands are shown in any case.",
        "After {count} laps of the table, hands are shown in any case.",
        rules.lap_limit,
    )
    return [
        tr("Nobody knocks. If you stand, you keep your hand and get no more turns in that round."),
        *([tr("If you swap all three, you stand at once.")] if rules.swap_all == "last" else []),
        tr("When all but one stand, that player gets one last turn, then all hands are shown."),
        limit.given(count=Spelled(rules.lap_limit)),
    ]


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
_BLITZ_WITHOUT_KNOCKS = {
    "all": tr("A hand of 31 ends the round at once: everyone else pays {lives}."),
    "lowest": tr("A hand of 31 ends the round at once: the lowest of the others pays {lives}."),
}
_SHOWN_BLITZ = {
    "all": tr("Then everyone without 31 pays {lives}."),
    "lowest": tr("Then the lowest hand pays {lives}."),
}


def _showdown(rules: Rules) -> list[Phrase]:
    return _lowest_pays(rules) if rules.showdown_charges == "lowest" else _highest_is_safe(rules)


def _lowest_pays(rules: Rules) -> list[Phrase]:
    lines: list[Phrase] = [tr("The lowest hand pays {lives}.", lives=lives(rules, 1))]
    if rules.knock_penalty == 2 and not rules.pass_is_final:
        lines.append(tr("A knocker who is lowest pays two."))
    if rules.ties == "high_card":
        lines.append(tr("In a tie, compare the cards that count, highest first; hands that are still equal all pay."))
    elif rules.three_of_a_kind:
        lines.append(tr("All who tie for lowest pay, except that a higher three of a kind beats a lower one."))
    else:
        lines.append(tr("All who tie for lowest pay."))
    if rules.tied_knocker in _TIED_KNOCKER and not rules.pass_is_final:
        lines.append(_TIED_KNOCKER[rules.tied_knocker])
    return lines


def _highest_is_safe(rules: Rules) -> list[Phrase]:
    lines: list[Phrase] = [tr("The highest hand is safe, and everyone else pays {lives}.", lives=lives(rules, 1))]
    if rules.knock_penalty == 2 and not rules.pass_is_final:
        lines.append(tr("A knocker who is beaten pays two."))
    if rules.ties == "high_card":
        lines.append(tr("In a tie, compare the cards that count, highest first; hands that are still equal are safe."))
    elif rules.three_of_a_kind:
        lines.append(tr("All who tie for highest are safe, except that a higher three of a kind beats a lower one."))
    else:
        lines.append(tr("All who tie for highest are safe."))
    return lines


def _high_hands(rules: Rules) -> list[Phrase]:
    if rules.blitz_last_turn:
        lines = [
            tr("Whoever makes 31 shows it, and those who still have a turn get a last one."),
            _SHOWN_BLITZ[rules.blitz_charges],
            tr("A 31 before the first turn ends the round at once."),
        ]
        aces = tr("Three aces are played like a 31, and everyone else pays {lives}.")
    else:
        lines = [(_BLITZ_WITHOUT_KNOCKS if rules.pass_is_final else _BLITZ)[rules.blitz_charges]]
        aces = tr("Three aces end the round at once: everyone else pays {lives}.")
    return [line.given(lives=lives(rules, 1)) for line in [*lines, *([aces] if rules.three_aces else [])]]
