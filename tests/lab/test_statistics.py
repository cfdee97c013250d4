import pytest

from thirtyone import Rules
from thirtyone.lab.entrants import Entrant, read_entrant
from thirtyone.lab.match import Match, Tally
from thirtyone.lab.playing import in_kernel
from thirtyone.lab.report import STRONGER, UNDECIDED, WEAKER, report, win_rate


def first_bot(match):
    return report(match, in_kernel(match, 0, match.deals), 0)["bots"][0]


@pytest.mark.parametrize(
    ("bots", "players", "deals", "most"),
    [
        ("greedy:22 greedy", 2, 1000, 0.975),
        ("greedy:22 greedy", 4, 100, 0.975),
        # Short matches and bots that are nearly the same may err on the safe side.
        ("greedy:24 greedy", 2, 25, 1),
        ("beginner greedy", 3, 10, 0.995),
        ("random greedy", 2, 50, 0.995),
    ],
)
def test_the_intervals_cover_the_truth_about_95_times_in_100(bots, players, deals, most):
    match = Match(Rules(lives=1), players, tuple(map(read_entrant, bots.split())), -1, max(100_000, 400 * deals))
    truth = first_bot(match)["win_rate"]
    intervals = [first_bot(match._replace(seed=seed, deals=deals))["interval"] for seed in range(800)]
    assert 0.925 <= sum(low <= truth <= high for low, high in intervals) / len(intervals) <= most


@pytest.mark.parametrize(("wins", "squared", "deals"), [(0, 0, 1), (0, 0, 9), (18, 36, 9), (9, 9, 9), (1, 1, 2)])
def test_a_match_without_variance_claims_no_certainty(wins, squared, deals):
    rate, low, high = win_rate(wins, squared, deals, 2)
    assert 0 <= low <= rate <= high <= 1
    assert high - low > 0.1


@pytest.mark.parametrize(
    ("wins", "verdict"),
    [(70, STRONGER), (30, WEAKER), (52, UNDECIDED)],
)
def test_the_verdict_follows_the_interval(wins, verdict):
    """Each of 100 deals is won twice or not at all."""
    rows = tuple((2 * won, 4 * won, 0, 0, 0) for won in (wins, 100 - wins))
    match = Match(Rules(), 2, (Entrant("a"), Entrant("b")), 0, 100)
    assert report(match, Tally(100, 0, 0, 0, rows), 0)["verdict"] == verdict.format(name="a", rest="b")
