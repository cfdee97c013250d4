"""`thirtyone advise`: a hint for a typed position."""

from thirtyone.cli.commands import argument, command, option
from thirtyone.cli.options import INTEGER, WholeNumber, ascii_option, json_option, print_json, rules_options
from thirtyone.cli.player_language import current_language, json_language
from thirtyone.engine.cards import read_cards
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from thirtyone.language import AllOf, Phrase, Problem, tr, trc


@command(
    tr("Advise on a position at a real table."),
    tr("HAND is your three cards, or four before a discard."),
    examples=[
        ("thirtyone advise AH 9H 4S --face-up 6H --players 4 --lap 2", ""),
        ("thirtyone advise KS 7S 2D --rules widow --players 3 --opening", ""),
        ("thirtyone advise KS 7S 2D --face-up QS --players 3 --lap 2 --knocked", ""),
    ],
)
@argument("hand", trc("a placeholder in --help", "HAND"), nargs=-1)
@option(
    "--face-up",
    multiple=True,
    value=trc("a placeholder in --help", "CARDS"),
    about=tr("The top discard, or the widow's three cards."),
)
@option("--players", type=WholeNumber(MIN_PLAYERS, MAX_PLAYERS), value="N", about=tr("How many are still in."))
@option("--lap", type=WholeNumber(1, 1001), value="N", about=tr("1 for your first turn of the round, and so on."))
@option("--knocked", is_flag=True, about=tr("Someone has knocked, so this is your last turn."))
@option(
    "--shown",
    multiple=True,
    value=trc("a placeholder in --help", "CARDS"),
    about=tr("Someone has shown this 31, so this is your last turn."),
)
@option("--after", type=INTEGER, value="N", about=tr("How many have a last turn after yours. [default: all]"))
@option("--standing", type=INTEGER, value="N", about=tr("How many others stand, where a pass is final."))
@option("--place", type=INTEGER, value="N", about=tr("1 if you start each lap. [default: the middle]"))
@option("--lives", type=INTEGER, value="N", about=tr("Your lives. [default: all of them]"))
@option("--opening", is_flag=True, about=tr("The widow is face down, and you may take it unseen."))
@rules_options
@json_option
@ascii_option
def advise(
    hand: tuple[str, ...],
    face_up: tuple[str, ...],
    players: int | None,
    lap: int | None,
    knocked: bool,
    shown: tuple[str, ...],
    after: int | None,
    standing: int | None,
    place: int | None,
    lives: int | None,
    opening: bool,
    rules: Rules,
    as_json: bool,
    ascii_only: bool,
) -> None:
    from thirtyone.coach import advice
    from thirtyone.coach.position import typed_position
    from thirtyone.terminal.coaching import show_advice
    from thirtyone.terminal.screen import Screen

    cards, lap = read_cards(hand, current_language()), lap or (1 if opening else None)
    needed: dict[Phrase | str, object] = {
        trc("what a position lacks", "your hand"): cards,
        "--face-up": face_up or opening or len(cards) == 4,
        "--players": players,
        "--lap": lap,
    }
    if missing := [name for name, given in needed.items() if not given]:
        raise Problem(tr("the position lacks {missing}", missing=AllOf(missing)))
    if opening and (knocked or shown or standing or lap != 1):
        raise Problem(tr("the opening comes before the first lap and before any knock"))
    assert players and lap
    table, language = read_cards(face_up, current_language()), json_language() if as_json else current_language()
    view = typed_position(
        *(rules, cards, table, players, lap),
        place=place,
        knocked=knocked,
        shown=read_cards(shown, current_language()),
        after=after,
        standing=standing or 0,
        opening=opening,
        lives=lives,
        language=language,
    )
    found = advice.advise(view)
    if as_json:
        parts = {"choices": found.choices, "reasons": found.reasons, "other_takes": found.other_takes}
        print_json({"move": found.choices[0].move, "summary": found.summary, **parts})
    else:
        show_advice(Screen(current_language(), ascii_only), found)
