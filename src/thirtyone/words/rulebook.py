"""Explains a rule set in plain sentences, made from its own options."""

from thirtyone.engine.rules import OPTIONS, PRESETS, Rules
from thirtyone.words.phrases import life_word, lives, number, points

PRESET_SUMMARIES = {
    "draw": "Draw a card and discard one, and knock when you think you are not lowest.",
    "widow": "Swap with three cards on the table, and ride the bus when your lives are gone.",
    "schwimmen": "The German widow game, with 32 cards and three of a kind worth 30½.",
}


def nearest_preset(rules: Rules) -> tuple[str, list[str]]:
    """Find the preset that these rules are most like, and the options in which they differ to any effect."""
    differences = {
        name: [
            option.name
            for option in OPTIONS.values()
            if option.exchange in (None, rules.exchange) and getattr(rules, option.name) != getattr(preset, option.name)
        ]
        for name, preset in PRESETS.items()
        if preset.exchange == rules.exchange
    }
    return min(differences.items(), key=lambda item: len(item[1]))


def title(rules: Rules) -> str:
    name, changed = nearest_preset(rules)
    return name.capitalize() + (" with house rules" if changed else "")


def warnings(rules: Rules, players: int) -> list[str]:
    """Say what plays badly about a choice that the rules allow."""
    found = []
    stock = rules.deck - 3 * players - 1
    if rules.exchange == "pile" and stock < 1.5 * players:
        found.append(
            f"With {number(players)} players and {rules.deck} cards the stock has only {number(stock)} cards "
            "and runs out almost at once. The 52-card deck plays better."
        )
    if rules.knock_minimum >= 28:
        found.append(f"Few hands reach the {rules.knock_minimum} needed to knock, so rounds will be long.")
    if rules.lap_limit == 1 and not rules.first_lap_knock:
        found.append("Rounds end after one lap and nobody may knock in it, so nobody can ever knock.")
    if rules.lives * players >= 60:
        found.append(f"{rules.lives} {life_word(rules)} each makes a very long game.")
    return found


def explain_rules(rules: Rules) -> dict[str, list[str]]:
    """Give the headings of the rules, each with its sentences."""
    return {
        "The aim": _aim(rules),
        "What a hand is worth": _values(rules),
        "Your turn": _pile_turn(rules) if rules.exchange == "pile" else _widow_turn(rules),
        "Knocking": _knocking(rules),
        "Who pays": _paying(rules),
    }


def _aim(rules: Rules) -> list[str]:
    deck = "52 cards" if rules.deck == 52 else "32 cards, seven to ace"
    fate = (
        "With none left you are on the bus, and your next loss puts you out."
        if rules.on_the_bus
        else "With none left you are out."
    )
    return [
        "Collect three cards of one suit that add up to 31, or at least avoid holding the lowest hand.",
        f"The deck has {deck}.",
        f"Everyone starts with {lives(rules, rules.lives)}.",
        fate,
        "The last player in wins.",
    ]


def _values(rules: Rules) -> list[str]:
    low, worth = ("2♥ 3♥", 5) if rules.deck == 52 else ("7♥ 8♥", 15)
    lines = [
        "An ace is 11; a king, queen or jack is 10; the rest are their number.",
        "Only cards of one suit add up. With three different suits, the highest card counts alone.",
    ]
    if rules.deck == 32:
        lines.append(f"With two of a suit, the odd card does not count: {low} K♠ is {worth}.")
    elif rules.best_suit:
        lines.append(f"Your best suit counts, even if it is a single card: {low} K♠ is 10.")
    else:
        lines.append(f"With two of a suit, the odd card never counts: {low} K♠ is {worth}.")
    if rules.three_of_a_kind:
        lines.append(f"Three cards of one rank are worth {points(rules.three_of_a_kind)}.")
    if rules.three_aces:
        lines.append("Three aces are worth 32.")
    return lines


def _pile_turn(rules: Rules) -> list[str]:
    return [
        "Draw the top card of the stock or take the top discard, then discard one card.",
        f"The card that you have just taken may {'' if rules.throw_back else 'not '}go straight back.",
        {
            "reshuffle": "If the stock runs out, the discards are shuffled into a new one.",
            "showdown": "If the stock runs out, hands are shown at once.",
            "redeal": "If the stock runs out, the round is void; after a knock, hands are shown at once.",
        }[rules.empty_stock],
    ]


def _widow_turn(rules: Rules) -> list[str]:
    opener = {"first": "The player on the dealer's left", "dealer": "The dealer"}.get(rules.opening)
    return [
        f"Three cards, the widow, lie face {'down' if opener else 'up'} on the table.",
        *([f"{opener} may take them unseen in place of their hand. Then the widow is turned up."] if opener else []),
        "In your turn swap one card with the widow, swap all three, or pass.",
        "If everyone passes in a row, hands are shown."
        if rules.all_pass == "showdown"
        else "If everyone passes in a row, a new widow is turned up; if the stock is too short, hands are shown.",
    ]


def _knocking(rules: Rules) -> list[str]:
    lines = ["You may knock in place of a move. Everyone else gets one last turn, then all hands are shown."]
    if rules.exchange == "pile":
        lines.append("In that last turn you may also pass.")
    if not rules.first_lap_knock:
        lines.append("Nobody may knock until everyone has had a turn.")
    if rules.knock_minimum:
        lines.append(f"You need at least {rules.knock_minimum} to knock.")
    laps = f"{number(rules.lap_limit)} lap{'s' if rules.lap_limit > 1 else ''}"
    return [*lines, f"If nobody knocks within {laps} of the table, hands are shown."]


def _paying(rules: Rules) -> list[str]:
    one = lives(rules, 1)
    lines = [f"The lowest hand pays {one}."]
    if rules.knock_penalty == 2:
        lines.append("A knocker who is lowest pays two.")
    if rules.ties == "high_card":
        lines.append("In a tie, compare the cards that count, highest first; hands that are still equal all pay.")
    else:
        spared = ", except that a higher three of a kind beats a lower one" if rules.three_of_a_kind else ""
        lines.append(f"All who tie for lowest pay{spared}.")
    if rules.tied_knocker != "pays":
        outcome = {"even": "each pays one", "safe": "the knocker is safe", "alone": "only the knocker pays"}
        lines.append(f"If the knocker is one of several losers, {outcome[rules.tied_knocker]}.")
    payer = "everyone else pays" if rules.blitz_charges == "all" else "the lowest of the others pays"
    lines.append(f"A hand of 31, a blitz, ends the round at once, even after a knock: {payer} {one}.")
    if rules.three_aces:
        lines.append(f"Three aces end the round at once: everyone else pays {one}.")
    return [*lines, "If a round would put everyone out, nobody pays."]
