"""The sentences of the coach's explanations. Each has a test that it is true whenever it is used.

None says "you", so that they also suit a review of another seat.
"""

from thirtyone.language import Entry, tr, trn

# About the advised move.
KNOCK_PENALTY = tr("A knocker who is lowest pays {lives}.")
RISK_MOSTLY_FROM_31 = tr("From here the round is lost {chance} of the time, mostly to someone else's 31.")
RISK = tr("From here the round is lost {chance} of the time.")
ACES_BEAT_ONE = tr("That makes three aces, and {name} pays.")
BLITZ_BEATS_ONE = tr("That makes 31, and {name} pays.")
ACES_BEAT_ALL = tr("That makes three aces, and everyone else pays.")
BLITZ_BEATS_ALL = tr("That makes 31, and everyone else pays.")
BLITZ_BEATS_LOWEST = tr("That makes 31, which ends the round, and the lowest hand pays.")
KEEPS = tr("That keeps {value}.")
KEEPS_THE_MOST = tr("That keeps {value}, the most that these cards allow.")
WORTH = tr("The hand is worth {value}.")
WIDOW_ADDS_NOTHING = tr("Nothing in the widow raises the {value} in hand.")
DISCARD_ADDS_NOTHING = tr("The {card} adds nothing to the {value} in hand.")
RAISES = tr("That raises the hand from {value} to {after}.")
LOWERS = tr("That lowers the hand from {value} to {after}.")
KEEPS_THE_VALUE = tr("That keeps the hand at {value}.")
AGAINST_UNSEEN_WIDOW = tr("The hand is worth {value}, and three unseen cards beat that {chance} of the time.")
ONE_CARD_WOULD_DO = tr("But one good card would take it to {value}.")
NO_CARD_WOULD_DO = tr("But no single card would bring it to 30 or more.")
PASS_ENDS_ROUND = tr("This pass ends the round, and the hands are shown.")
LAST_MOVE = tr("Nobody moves after this, so only the points count.")
NO_FURTHER_TURN = tr("{name} has knocked, so this hand gets no further turn.")
PASS_BRINGS_NEW_WIDOW = tr("Everyone else has passed, so this brings a new widow.")
PASS_LAYS_NOTHING = tr("A pass lays no new card in the widow.")
CAN_BE_TAKEN_BACK = tr("The {card} can be taken back, if it is left there.")
STALLS_HOPELESSLY = tr("The round is all but lost. This only puts off the showdown, in case the widow changes.")
STALLS_A_LOSS = tr("Whoever passes usually has a good hand, so this puts off a showdown that would probably be lost.")
STALLS_FOR_A_CARD = tr("A pass would bring the showdown now. This keeps the round going, for a better card.")
CARDS_FOR_TRIPLET = tr("The {cards} would make three of a kind, worth {value}.")
BLOCKS = tr("It keeps the {card} from {name}, who has picked up the {cards}.")
RISKS_A_WINNING_GIFT = tr("The risk is the {card}, with which {name} would make {value}.")
RISKS_A_GIFT = tr("The risk is the {card}, with which {name} could make at least {value}.")
OPPONENT_AT_MOST = tr("With this widow, {name} can make at most {value} next turn.")
LEAVES_31 = tr("That leaves 31 in the widow for {name}, but only the lowest hand pays.")
RISKS_THE_WIDOW = tr("The risk is that the widow is then worth {value}.")
WIDOW_IS_LOWER = tr("Whoever takes the whole widow then has only {value}.")
PRICE_IS_A_GIFT = tr("The price is laying down the {card}, which may help {name}, who has picked up the {cards}.")
KNOCK_AGAINST_SEVERAL = tr("Knocking on {value} leaves each of the others just one turn to catch up.")
KNOCK_AGAINST_ONE = tr("Knocking on {value} leaves {name} just one turn to catch up.")
NO_CARD_RAISES = tr("No unseen card would raise it.")
AIM_IS_ACES = tr("The aim is three aces, with the {cards}.")
AIM_BEATS_ONE = tr("In what is left of the round that comes off {chance} of the time, and then {name} pays.")
AIM_BEATS_ALL = tr("In what is left of the round that comes off {chance} of the time, and then everyone else pays.")
AIM_ENDS_ROUND = tr("In what is left of the round that comes off {chance} of the time, and ends it at once.")
NEXT_SWAP = tr("If the {card} is still there next turn, it makes {value}.")
WILL_BE_LOWEST = tr("Even so, the open cards show that this hand will be the lowest.")
SAFE = tr("So this hand is safe.")
HOLDS_EXACTLY = tr("{name} has picked up the {cards}, so has exactly {least}.")
HOLDS_BETWEEN = tr("{name} has picked up the {cards}, so has from {least} to {most}.")

# About another move, compared with the advised one.
MISSES_THE_WIN = tr("That misses a hand which ends the round at once.")
WOULD_BE_LOWEST = tr("The open cards show that this hand would be the lowest at a showdown.")
PASS_CAN_ANSWER = tr("The others get their turn either way, but after a pass this hand can answer a swap.")
ABOUT_AS_GOOD = tr("That is about as good.")
CLOSE_AS_OTHERS_PAY_MORE = tr(
    "That way the round is lost {chance} of the time. But the others pay more often, so it is close."
)
CLOSE_AS_OTHERS_PAY_LESS = tr(
    "That way the round is lost {chance} of the time. But the others pay less often, so it is close."
)
CLOSE_BUT_COSTS_POINTS = tr(
    "That way the round is lost {chance} of the time, which is too small a gain to give up points for."
)
CLOSE_AS_KNOCK_COSTS_DOUBLE = tr(
    "That way the round is lost {chance} of the time. As a failed knock costs double, it is close."
)
CLOSE_BUT_RISKIER = tr("That is riskier, losing the round {chance} of the time, but for the whole game it is close.")
CLOSE_AND_UNSURE = tr("That way the round is lost {chance} of the time. The coach cannot be sure which is better.")
IF_KEEP = tr("The other choice is to keep this hand.")
IF_SWAP_BLIND = tr("The other choice is to take the widow unseen, which lays this hand face up for the others.")
IF_NO_KNOCK = tr("Without the knock, the round would go on.")
IF_KNOCK_WITHOUT_31 = tr("A knock would settle for {value}, and give up the chance of 31.")
IF_KNOCK = tr("A knock would settle for {value}.")
DRAW_CANNOT_BEAT = tr("A draw could not make more than {value}.")
IF_TAKE = tr("Taking the {taken} and discarding the {given} would make {value}.")
IF_SWAP = tr("Swapping the {given} for the {taken} would make {value}.")
IF_DISCARD = tr("Discarding the {given} would keep {value}.")
IF_PASS_TO_END = tr("Passing would end the round, with {value} to show.")
IF_PASS_FOR_NEW_WIDOW = tr("Passing would keep {value}, and bring a new widow.")
IF_PASS = tr("Passing would keep {value}.")
IF_SWAP_ALL = tr("Swapping all three would make {value}.")
LEAVES_BETTER_WIDOW = tr("But it leaves a widow worth {value}, against {advised}.")
HIGH_CARD_IN_WIDOW = tr("But it leaves a high card, the {card}, in the widow.")
HIGH_CARD_FOR_OPPONENT = tr("But it leaves a high card, the {card}, for {name}.")
LOSES_THE_31 = tr("But then no unseen card makes 31.")
LOSES_THE_TRIPLET = tr("But then no unseen card makes three of a kind.")
FEWER_CARDS_RAISE = tr("But fewer unseen cards would then take it above {value} points: {count}, against {advised}.")
HELPS_THEIR_31 = tr("Someone else then makes 31 in {chance} of rounds, against {advised}.")
LEAVES_A_WINNING_GIFT = tr("But it leaves the {card} for {name}, who holds the {cards} and would make {value} with it.")
LEAVES_A_GIFT = tr(
    "But it leaves the {card} for {name}, who holds the {cards} and could make at least {value} with it."
)
LEAVES_THEIR_SUIT = tr("But it leaves the {card} for {name}, who has picked up the {cards}.")
KNOCK_MAY_COST_DOUBLE = tr("It loses the round {chance} of the time, and a failed knock costs {lives}.")
RISKIER = tr("That way the round is lost {chance} of the time, against {advised}.")
ONLY_WORSE = tr("With the showdown next, that can only do worse.")
SAFER_BUT_LETS_OFF = tr(
    "It is safer, losing the round {chance} of the time, but it lets the others off more often: "
    "each pays {their_chance} of the time, against {their_advised}."
)
LETS_OFF = tr("But it lets the others off more often: each pays {their_chance} of the time, against {their_advised}.")
MAY_CATCH_A_KNOCK = tr("By waiting, this hand may catch someone else's knock, and make them pay double.")


def cards_that_raise(count: int) -> Entry:
    return trn(
        "Of the {unseen} unseen cards, one would raise it.",
        "Of the {unseen} unseen cards, {count} would raise it.",
        count,
    )


def aim_is_31(count: int) -> Entry:
    return trn(
        "The aim is 31, which one card makes: the {cards}.",
        "The aim is 31, and {count} cards would each make it: the {cards}.",
        count,
    )


def draws_that_beat(count: int) -> Entry:
    return trn(
        "A draw would make more than {value} with one of the {unseen} unseen cards.",
        "A draw would make more than {value} with {count} of the {unseen} unseen cards.",
        count,
    )


def gives_up_the_draw(count: int) -> Entry:
    return trn(
        "But it shows the others the suit, and gives up a draw in which one card would make more than {value}.",
        "But it shows the others the suit, and gives up a draw in which {count} cards would make more than {value}.",
        count,
    )
