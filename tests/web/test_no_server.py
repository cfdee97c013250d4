"""The page runs on any connection that it is handed, and the board on none."""

import msgspec
import pytest

from harness.browsers import WEB, cards_in, expect, open_without_server, press, slot, until
from thirtyone import Rules
from thirtyone.protocol import sheet, table
from thirtyone.protocol.calls import catalogue
from thirtyone.protocol.common import HandValue, Hello, Rulebook
from thirtyone.protocol.wire import encode

RULEBOOK = Rulebook(Rules().to_dict(), "Draw", "draw", [], {}, [])
MEMBERS = [table.TableMember(at, name, None, True, True, False, False, 0) for at, name in enumerate(["Ann", "Bo"])]
TABLE = table.TableFrame(0, 0, MEMBERS, (0, 1), 1, True, RULEBOOK, table.Settings(), False, "http://elsewhere.test/")
VIEW = table.ViewFrame(
    game=1,
    position=2,
    played=None,
    rules=RULEBOOK.options,
    players=("Ann", "Bo"),
    seat=0,
    hand=("3H", "KS", "AH"),
    picked=None,
    legal_moves=("draw", "take"),
    phase="turn",
    turn=0,
    dealer=1,
    knocker=None,
    lives=(3, 3),
    out=(),
    widow=(),
    discards=("9H",),
    stock_size=45,
    known=((), ()),
    turns=0,
    passes=0,
    standing=(),
    last_turns=False,
    swapped_all=(),
    events_from=0,
    events=[],
    results_from=0,
    results=[],
    winner=None,
    score=HandValue(14, ("AH", "3H")),
    outcomes={"discard KS": HandValue(23, ("AH", "9H", "3H"))},
    prompt="Your turn",
    seconds_left=None,
)
SHEET = sheet.SheetFrame(
    0, 1, ("Ann", "Bo"), RULEBOOK, {"showdown": ["losers"]}, (), (3, 3), (), 0, None, "", [], [], "b", keeper=True
)

FAKE_CONNECTION = """
import { startApp } from "./app.js";
window.sent = [];
const showPage = await startApp({
  currentAddress: () => ADDRESS,
  pageUrl: ({ kind, id }) => `?${kind}=${id ?? ""}`,
  languages: async () => ({ en: "English" }),
  call: async ({ type }) => (type === "catalogue" ? CATALOGUE : '<svg xmlns="http://www.w3.org/2000/svg"/>'),
  openChannel(room, listener) {
    window.listener = listener;
    queueMicrotask(listener.opened);
    return { send: (message) => sent.push(JSON.stringify(message)) > 0 };
  },
});
await showPage();
"""
BARE_BOARD = """
import { drawBoard } from "./board/board.js";
window.intents = [];
const record = new Proxy({}, { get: (_, name) => (...values) => intents.push([name, ...values]) });
const state = { view: VIEW, members: [], isHost: false, hintsOn: true, sending: false, taking: false, chosen: null,
  page: 0, objection: "", reactions: [], timedOut: [] };
window.draw = (changes) => document.querySelector("#app").replaceChildren(drawBoard({ ...state, ...changes }, record));
draw({});
"""
WATCHED_WORDS = """
import { tr, useWords } from "./words.js";
const keys = [];
useWords("en", { plurals: "", words: new Proxy({}, { get: (_, key) => void keys.push(key) }) });
await Promise.all(MODULES.map((name) => import(`./${name}`)));
tr("Loaded");
window.keys = keys;
"""
THREE_FORMS = """
import { trn, useWords } from "./words.js";
useWords("pl", { plurals: PLURALS, words: { "{count} life": ["{count} życie", "{count} życia", "{count} żyć"] } });
window.said = [1, 2, 5, 101, 212, 1022].map((count) => trn("{count} life", "{count} lives", count));
"""


@pytest.fixture
def run(browser):
    """Opens the page with a script for its main.js, which is given `constants`."""
    pages = []

    def run(script, **constants):
        declared = "".join(f"const {name} = {encode(value).decode()};\n" for name, value in constants.items())
        pages.append(open_without_server(browser, declared + script))
        return pages[-1]

    yield run
    for page in pages:
        assert (page.errors, page.strays) == ([], [])
        page.context.close()


def deliver(page, *frames):
    until(page, "window.sent?.length")
    for frame in frames:
        page.evaluate("(text) => listener.received(JSON.parse(text))", encode(frame).decode())


def sent(page, messages):
    return [msgspec.json.decode(text, type=messages) for text in page.evaluate("sent")]


def test_a_table_plays_on_a_connection_that_it_is_handed(run):
    page = run(FAKE_CONNECTION, ADDRESS={"kind": "table", "id": "one"}, CATALOGUE=catalogue())
    deliver(page, TABLE, VIEW)
    page.keyboard.press("t")
    slot(page, "KS").tap()
    hello, _, move = sent(page, table.Request)
    assert isinstance(hello, Hello)
    assert move == table.Play(move.id, 1, 2, "take", "KS")

    page.evaluate("listener.lost()")
    expect(page.locator("#offline")).to_contain_text("Offline")
    page.evaluate("listener.opened()")
    assert sent(page, table.Request)[3:] == [hello, move]

    after = {"position": 4, "played": move.id, "turn": 1, "hand": ("AH", "9H", "3H"), "discards": ("KS",)}
    deliver(page, msgspec.structs.replace(VIEW, **after))
    expect(page.locator("#offline")).to_be_empty()
    assert (cards_in(page), cards_in(page, "pile")) == (["AH", "9H", "3H"], ["KS"])
    press(page, "Players")
    expect(page.get_by_role("img", name="QR code")).to_be_attached()
    page.keyboard.press("Escape")
    press(page, "Menu")
    expect(page.get_by_role("link", name="Start screen")).to_have_attribute("href", "?home=")


def test_a_score_is_kept_on_a_connection_that_it_is_handed(run):
    page = run(FAKE_CONNECTION, ADDRESS={"kind": "sheet", "id": "one"}, CATALOGUE=catalogue())
    deliver(page, SHEET)
    press(page, "Bo")
    press(page, "Confirm")
    _, preview, change = sent(page, Hello | sheet.Request)
    assert preview.preview
    assert change == sheet.Enter(sheet.Outcome(losers=(1,)), id=change.id, position=0)


def test_the_board_draws_a_bare_state_and_only_reports_taps(run):
    page = run(BARE_BOARD, VIEW=VIEW)
    expect(page.locator(".seat .name")).to_have_text(["Bo", "Ann"])
    expect(page.locator(".worth")).to_have_text("Your hand 14")
    expect(page.get_by_role("button", name="Knock")).to_be_disabled()
    page.locator("[data-place=pile]").tap()
    press(page, "Draw", exact=True)
    press(page, "Hint")
    assert (cards_in(page), cards_in(page, "pile")) == (["KS", "AH", "3H"], ["9H"])

    page.evaluate("draw({ taking: true })")
    assert (cards_in(page), cards_in(page, "pile")) == (["KS", "AH", "3H", "9H"], [])
    expect(slot(page, "KS")).to_contain_text("leaves 23")
    slot(page, "KS").tap()
    assert page.evaluate("intents") == [["tapPile"], ["move", "draw"], ["askForHint"], ["tapCard", "KS"]]


def test_no_entry_is_looked_up_before_the_language_is_known(run):
    # The site's own modules import libraries, and load only once they are bundled.
    found = [path.relative_to(WEB / "js").as_posix() for path in (WEB / "js").rglob("*.js")]
    modules = [name for name in found if not name.startswith(("main.js", "site/", "phones/"))]
    page = run(WATCHED_WORDS, MODULES=modules)
    until(page, "window.keys")
    assert page.evaluate("window.keys") == ["Loaded"]


def test_a_language_can_have_three_plural_forms(run):
    forms = [0 if n == 1 else 1 if n % 10 in (2, 3, 4) and not 12 <= n % 100 <= 14 else 2 for n in range(200)]
    page = run(THREE_FORMS, PLURALS="".join(map(str, forms)))
    until(page, "window.said")
    assert page.evaluate("said") == ["1 życie", "2 życia", "5 żyć", "101 żyć", "212 żyć", "1022 życia"]
