"""The sentences of the coach. Each has a test that it is true whenever it is used.

None says "you", so that they also suit a review of another seat.
"""

from thirtyone.language import Entry, Spelled, tr, trn

# Translators: A hint is one of the sentences that start with {move}, which is a label such as "Swap all three".
# With it, each should stay within about 20 words. {value} and {after} are values of a hand.
WINS = tr("{move}: that makes {value}!")
RAISES = tr("{move}: that raises the hand from {value} to {after}.")
KEEPS_THE_MOST = tr("{move}: that keeps {value}, and anything else keeps less.")
LEAST_USEFUL = tr("{move}: it is the least useful card, and the rest make {value}.")
ADDS_LITTLE = tr("{move}: the {card} would only make {value}.")
NOTHING_RAISES = tr("{move}: nothing face up raises the {value} in hand.")
SWAPS_LOWER = tr("{move}: every swap would lower the {value} in hand.")
NEW_WIDOW = tr("{move}: nothing here raises {value}, and a pass brings three new cards.")

# Whether to stop.
KNOCKS = tr("{move}: {value} is probably enough, and the others get only one more turn.")
KNOCKS_EARLY = tr("{move}: this early, {value} seldom loses, and waiting lets the other hands grow.")
HARD_TO_BEAT = tr("{move}: {value} is hard to beat, and waiting only helps the other hands.")
WAITS_FOR_A_KNOCK = tr("{move}: with {value}, let someone else knock, fail and pay double.")
STANDS = tr("{move}: {value} is probably enough to stand on.")
MAKES_ENOUGH = tr("{move}: that makes {value}, which is probably enough.")
OUT_OF_REACH = tr("{move}: {name} can show at most {most}, which {value} beats.")
WAITING_IS_RISKIER = tr("{move}: {value} may not be enough, but playing on is riskier still.")
ENDS_WELL = tr("{move}: that ends the round, and {value} is probably enough.")
ENDS_ANYWAY = tr("{move}: no swap raises {value}, so it is time for the showdown.")
KNOCK_IS_RISKY = tr("{move}: nothing face up helps, and a knock on {value} is too risky.")
KNOCK_COSTS_DOUBLE = tr("{move}: nothing face up raises {value}, and a failed knock would cost double.")
STAYS_IN = tr("{move}: {value} is too little to stop on, so wait by swapping the spare card.")
STAYS_IN_WITH = tr("{move}: stopping on {value} is too risky, so play on with {after}.")
STAYS_IN_BY_ONE = tr("{move}: swapping all would mean standing on {value}, so play on with {after}.")
MUST_SWAP = tr("{move}: to stay in takes a swap, and this one keeps {value}.")
WAITED_ENOUGH = tr("{move}: several swaps have brought nothing, so settle for {value}.")

# What a move gains over the plain one.
DENIES_SUIT = tr("{move}: that keeps the {card} away from {name}, who may want {suit}.")
DENIES_AT_A_COST = tr("{move}: going for {most} would give the {card} to {name}, who may want {suit}.")
RAISES_AND_DENIES = tr("{move}: that makes {value}, and keeps the {card} away from {name}.")
DENIES_VALUE = tr("{move}: that keeps the {card} away from {name}, who could make {value}.")
DENIES_HIGH_CARD = tr("{move}: going for {most} would hand {name} a high card, the {card}.")
DENIES_WIDOW = tr("{move}: that gives {value}, and avoids leaving a widow worth {left}.")
MORE_LEAVES_WIDOW = tr("{move}: going for {value} would leave a widow worth {left}.")
SHOWS_THE_SUIT = tr("{move}: the {card} makes only {value}, and shows the opponent which suit to hold back.")
STAYS_HIDDEN = tr("{move}: that makes {value} without showing the whole hand.")
PLANS = tr("{move}: the {card}, if it stays, then makes {value} next turn.")
AIMS_AT_THREE = tr("{move}: the pair may become three of a kind, with {value} meanwhile.")
BUILDS_ON = tr("{move}: that gives {value}, with the {card} to build on.")

# The opening.
BEATS_MOST = tr("{move}: {value} is better than the average hand.")
NEARLY_AVERAGE = tr("{move}: a few more hands are dealt above {value} than below it.")
MOST_BEAT_IT = tr("{move}: {value} is worse than the average hand.")
KEEPS_HIDDEN = tr("{move}: a swap would lay the {card} face up for the others.")
TOO_LOW_TO_BUILD_ON = tr("{move}: these cards are too low to build on.")

# Near ties.
EITHER_OPENING = tr("Keep the hand or take the widow: {value} is about average, so either is fine.")
KNOCK_OR_DRAW = tr("Knock on {value} or draw: either is fine.")
KNOCK_OR_PASS = tr("Knock on {value} or pass: either is fine.")
TAKE_OR_DRAW = tr("Take the {card} for {value} or draw: either is fine.")

# Behind "Why?".
RISK = tr("From here the round is lost {chance} of the time.")
# Translators: This starts a paragraph on another move than the advised one, as in "Knock?"
WHAT_ABOUT = tr("{move}?")
IF_PLAYED = tr("The hand is then worth {value}.")
IF_DRAW = tr("Unseen cards that would make more than {value}: {count} of {unseen}.")
LEAVES_CARD = tr("That leaves the {card} for {name}, who has picked up the {cards}.")
LEAVES_WIDOW = tr("That leaves a widow worth {value}.")
OTHER_RISK = tr("That way the round is lost {chance} of the time, against {advised}.")
SAME_RISK = tr("The round is lost just as often.")
EITHER_IS_FINE = tr("Either is fine.")
COSTS_DOUBLE = tr("But a failed knock costs {lives}.")
LETS_OFF = tr("But the others pay less often.")
ONLY_STALLS = tr("But it gains no points, and only waits for someone to slip.")
NO_SIMPLE_REASON = tr("It is a good move too, but only if the play that follows is exact.")


def draw_makes_more(count: int) -> Entry:
    return trn(
        "{move}: the {card} makes {value}, but one of {unseen} unseen cards makes more.",
        "{move}: the {card} makes {value}, but {count} of {unseen} unseen cards make more.",
        count,
    )


def draws_to_raise(count: int) -> Entry:
    return trn(
        "{move}: the {card} adds nothing, and one unseen card would improve on {value}.",
        "{move}: the {card} adds nothing, and {count} unseen cards would improve on {value}.",
        count,
    )


def draws_for_31(count: int) -> Entry:
    return trn(
        "{move}: one unseen card makes 31, which is worth waiting for.",
        "{move}: {count} unseen cards make 31, which is worth waiting for.",
        count,
    ).given(count=Spelled(count))
