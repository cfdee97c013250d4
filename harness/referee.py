"""States the rules again, slowly and on plain text, sharing no code with the engine."""

ORDER = "23456789TJQKA"
POINTS = dict(zip(ORDER, (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11), strict=True))


def count(hand, rules):
    """Return a hand's value, and the ranks that count, highest first, as places in ORDER."""
    ranks = [ORDER.index(card[0]) for card in hand]
    if rules.three_aces and all(card[0] == "A" for card in hand):
        return 32, ranks
    if rules.three_of_a_kind and len(set(ranks)) == 1:
        return rules.three_of_a_kind, ranks
    suits = [[card[0] for card in hand if card[1] == suit] for suit in {card[1] for card in hand}]
    if not rules.best_suit:
        suits = [suit for suit in suits if len(suit) == max(map(len, suits))]
    return max((sum(map(POINTS.get, suit)), sorted(map(ORDER.index, suit), reverse=True)) for suit in suits)


def losers(hands, rules):
    counts = {seat: count(hand, rules) for seat, hand in hands.items()}
    lowest = [seat for seat in counts if all(counts[seat][0] <= value for value, _ in counts.values())]
    if rules.ties == "high_card":
        compared = lowest
    else:
        compared = [seat for seat in lowest if counts[seat][1] == counts[seat][1][:1] * 3]
    spared = {seat for seat in compared for other in compared if counts[other] < counts[seat]}
    return [seat for seat in lowest if seat not in spared]


def highest(hands, rules):
    counts = {seat: count(hand, rules) for seat, hand in hands.items()}
    best = [seat for seat in counts if all(counts[seat][0] >= value for value, _ in counts.values())]
    compared = [seat for seat in best if rules.ties == "high_card" or counts[seat][1] == counts[seat][1][:1] * 3]
    return [seat for seat in best if not (seat in compared and any(counts[other] > counts[seat] for other in compared))]


def showdown(hands, rules, knocker):
    if rules.showdown_charges == "all_but_highest":
        safe = highest(hands, rules)
        return {seat: rules.knock_penalty if seat == knocker else 1 for seat in hands if seat not in safe}
    losing = losers(hands, rules)
    if knocker not in losing:
        return dict.fromkeys(losing, 1)
    own, others = rules.knock_penalty, 1
    if len(losing) > 1:
        own, others = {"pays": (own, 1), "even": (1, 1), "safe": (0, 1), "alone": (own, 0)}[rules.tied_knocker]
    return {seat: own if seat == knocker else others for seat in losing}


class Referee:
    """Follows a log. `due` is the kind of step that must come next, or "over"."""

    def __init__(self, rules, players):
        self.rules, self.lives = rules, [rules.lives] * players
        self.playing, self.cutting = list(range(players)), list(range(players))
        self.due, self.results, self.winner = "cut", [], None
        self.passing, self.swap_all = (rules.passing, rules.swap_all) if rules.exchange == "widow" else ("free", "free")

    def left_of(self, seat):
        return min((other for other in self.playing if other > seat), default=self.playing[0])

    def legal(self):
        rules, hand = self.rules, self.hands[self.turn]
        if self.due == "opening":
            return {"pass", "swap all"}
        if self.due == "discard":
            moves = set()
            leaves = {f"discard {card}": {*hand} - {card} for card in hand if rules.throw_back or card != self.taken}
        elif rules.exchange == "pile":
            moves, leaves = {"draw", "take"} if self.last is None else {"draw", "take", "pass"}, {}
        else:
            moves = set() if self.passing == "never" and self.last is None else {"pass"}
            leaves = {f"swap {give} {take}": {*hand, take} - {give} for give in hand for take in self.widow}
            if self.swap_all != "never":
                leaves["swap all"] = self.widow
            if self.turn in self.spent:
                leaves = {}
        if self.due == "turn" and self.may_knock(hand):
            moves.add("knock")
        if rules.knock_after_move:
            moves |= {f"{move} knock" for move, left in leaves.items() if self.may_knock(left)}
        return moves | set(leaves) or {"pass"}

    def may_knock(self, hand):
        in_time = self.rules.first_lap_knock or set(self.moved) == set(self.playing)
        is_open = self.last is None and self.passing != "final"
        return is_open and in_time and count(hand, self.rules)[0] >= self.rules.knock_minimum

    def follow(self, step):
        verb, *cards = step.split()
        if self.due in ("cut", "deal", "reshuffle"):
            assert verb == self.due
            getattr(self, verb)(cards)
        else:
            assert step in self.legal()
            self.move(verb, cards)

    def cut(self, cards):
        lowest = min((card[0] for card in cards), key=ORDER.index)
        self.cutting = [seat for seat, card in zip(self.cutting, cards, strict=True) if card[0] == lowest]
        if len(self.cutting) == 1:
            self.dealer, self.due = self.cutting[0], "deal"

    def deal(self, deck):
        self.hands, seat = {seat: [] for seat in self.playing}, self.dealer
        for _ in range(3 * len(self.playing)):
            seat = self.left_of(seat)
            self.hands[seat].append(deck.pop(0))
        self.turn, self.due = self.left_of(self.dealer), "turn"
        self.knocker, self.moved, self.passed = None, [], set()
        # `last` lists those who are still to have their last turn, once those turns have begun.
        self.stood, self.spent, self.last = set(), set(), None
        if self.rules.exchange == "pile":
            self.pile, self.widow, self.stock = deck[:1], [], deck[1:]
        else:
            self.pile, self.widow, self.stock = [], deck[:3], deck[3:]
            if self.rules.opening != "none":
                self.due = "opening"
            if self.rules.opening == "dealer":
                self.turn = self.dealer
        self.check()

    def reshuffle(self, stock):
        assert sorted(stock) == sorted(self.pile[:-1])
        self.stock, self.pile, self.due = stock, self.pile[-1:], "turn"

    def move(self, verb, cards):
        hand = self.hands[self.turn]
        if verb in ("draw", "take"):
            hand.append(self.stock.pop(0) if verb == "draw" else self.pile.pop())
            self.due, self.taken = "discard", hand[-1] if verb == "take" else None
            return
        if "knock" in (verb, *cards):
            self.knocker, cards = self.turn, cards[:-1]
        if verb == "discard":
            hand.remove(cards[0])
            self.pile.append(cards[0])
        elif cards == ["all"]:
            self.hands[self.turn], self.widow = self.widow, hand
        elif verb == "swap":
            give, take = cards
            hand[hand.index(give)], self.widow[self.widow.index(take)] = take, give
        if self.due != "opening":
            self.moved.append(self.turn)
            self.passed = self.passed | {self.turn} if verb == "pass" else set()
            self.note_turn(verb, cards)
        self.turn, self.due = self.left_of(self.turn), "turn"
        while self.last != [] and self.turn in self.standing():
            self.turn = self.left_of(self.turn)
        self.check()

    def note_turn(self, verb, cards):
        seat = self.turn
        if cards == ["all"] and self.swap_all == "last":
            self.spent.add(seat)
        if self.passing == "final" and (verb == "pass" or seat in self.spent):
            self.stood.add(seat)
        others = [other for other in self.playing if other != seat and other not in self.stood]
        shows = self.rules.blitz_last_turn and count(self.hands[seat], self.rules)[0] >= 31
        if self.last is not None:
            self.last.remove(seat)
        elif seat == self.knocker or shows or len(self.stood) == len(self.playing) - 1:
            self.last = others

    def standing(self):
        return self.stood if self.last is None else set(self.playing) - set(self.last)

    def check(self):
        rules, knocked = self.rules, self.last is not None
        values = {seat: count(hand, rules)[0] for seat, hand in self.hands.items()}
        cut_short = rules.exchange == "pile" and not self.stock and rules.empty_stock != "reshuffle"
        if rules.blitz_last_turn and self.last and not cut_short:
            values = {}
        if 32 in values.values():
            self.end("three_aces", {seat: 1 for seat in values if values[seat] != 32})
        elif 31 in values.values():
            rest = {seat: hand for seat, hand in self.hands.items() if values[seat] != 31}
            self.end("blitz", dict.fromkeys(rest if rules.blitz_charges == "all" else losers(rest, rules), 1))
        elif self.last == []:
            self.end("all_pass" if self.passing == "final" else "knock")
        elif not knocked and len(self.moved) == rules.lap_limit * len(self.playing):
            self.end("lap_limit")
        elif not knocked and self.passed == set(self.playing):
            if rules.all_pass == "new_widow" and len(self.stock) >= 3:
                self.new_widow()
            else:
                self.end("all_pass")
        elif rules.exchange == "pile" and not self.stock:
            if rules.empty_stock == "reshuffle":
                self.due = "reshuffle"
            else:
                self.end("empty_stock", {} if rules.empty_stock == "redeal" and not knocked else None)
        while self.due == "turn" and rules.low_widow == "replace" and self.widow_is_low() and len(self.stock) >= 3:
            self.new_widow()

    def widow_is_low(self):
        return {card[0] for card in self.widow} == set("789")

    def new_widow(self):
        self.pile += self.widow
        self.widow, self.stock, self.passed = self.stock[:3], self.stock[3:], set()

    def end(self, ending, charges=None):
        if charges is None:
            charges = showdown(self.hands, self.rules, self.knocker)
        lives, staying = self.lives[:], []
        for seat in self.playing:
            charge = charges.get(seat, 0)
            lives[seat] = max(0, lives[seat] - charge)
            if lives[seat] or (self.rules.on_the_bus and (self.lives[seat] or not charge)):
                staying.append(seat)
        if staying:
            self.lives, self.playing = lives, staying
        seats = range(len(lives))
        paid = tuple(charges.get(seat, 0) if staying else 0 for seat in seats)
        out = tuple(seat for seat in seats if seat not in self.playing)
        self.results.append((ending, paid, tuple(self.lives), out))
        rules_end = self.rules.round_limit and len(self.results) >= self.rules.round_limit
        for seat in self.playing:
            others = [self.lives[other] for other in self.playing if other != seat]
            if not others or (rules_end and self.lives[seat] > max(others)):
                self.winner = seat
        self.dealer, self.due = self.left_of(self.dealer), "deal" if self.winner is None else "over"
