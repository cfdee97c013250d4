"""A tournament, given any messages, any damage on the disk, and anything pasted into its page."""

import json
import re
from math import inf
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.evenings import in_node
from harness.fuzzing import TEXT, VALUES, fuzz, pieced, spliced
from harness.local import LocalRooms, deliver, run_instantly
from thirtyone.language import ENGLISH
from thirtyone.protocol import calls, evening, player
from thirtyone.protocol.names import MAX_NAME, look_of
from thirtyone.rooms.room import REFUSABLE
from thirtyone.rooms.service import Caller, File, Service
from thirtyone.storage import deleting
from thirtyone.storage.store import Store

ORGANISER, SECRET = Caller("1" * 32, ENGLISH), "s" * 22
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
FEW = st.integers(0, 8)
NAME = st.sampled_from(["ann", "Hal", "Ida", "Ann 2", "x" * MAX_NAME, "=1+1"]) | TEXT
PLANS = st.fixed_dictionaries(
    {
        "table_size": st.integers(3, 7),
        "rounds": st.integers(1, 2),
        "finalists": st.sampled_from([0, 2, 3, 7]),
        "fee": st.sampled_from([333, 0, 1, 10**7]),
        "shares": st.sampled_from([[50, 30, 20], [100], [], [10, 0, 90], [5] * 20, [60, 60]]),
        "rules": st.just({"lives": 1, "on_the_bus": False}),
    }
)
FIELDS = {
    "plan": PLANS,
    "title": NAME,
    "names": st.lists(NAME, max_size=2),
    "name": NAME,
    "person": FEW,
    "back": st.booleans(),
    "people": st.tuples(FEW, FEW),
    "stage": st.integers(0, 3),
    "table": st.integers(0, 2),
    "places": st.lists(st.integers(0, 3), max_size=4),
}
SHAPES = [shape for shape in get_args(evening.Request) if shape.__struct_config__.tag != "delete"]


@st.composite
def messages(draw):
    """A sound message, but now and then for one field."""
    shape = draw(st.sampled_from(SHAPES))
    fields = {name: draw(FIELDS[name]) for name in shape.__struct_fields__ if name in FIELDS}
    if draw(st.integers(0, 4)) == 4:
        fields[draw(st.sampled_from([*shape.__struct_fields__, "x"]))] = draw(VALUES)
    return {"type": shape.__struct_config__.tag} | fields


# A list stands for the places with which the tables finish, after which the next are drawn.
STEPS = st.lists(messages() | st.lists(st.integers(1, 3), min_size=7, max_size=7), min_size=4, max_size=14)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("fuzzed")) as store:
        yield store


async def change(client, type, **fields):
    position = client.latest["evening"]["position"]
    await client.send(type, **{"id": f"change {position}", "position": position} | fields)
    await deliver()
    check(client.latest["evening"])


async def begin(rooms, plan):
    made = await Service(rooms.registry).call(calls.NewEvening(SECRET), ORGANISER)
    organiser = await rooms.visit("evening", made.id, SECRET, ORGANISER.cookie)
    await change(organiser, "plan", plan=plan)
    await change(organiser, "enter", names=NAMES)
    await change(organiser, "draw")
    return organiser


async def finish_and_draw(organiser, places):
    for stage, drawn in enumerate(organiser.latest["evening"]["stages"]):
        for number, table in enumerate(drawn["tables"]):
            if not table["places"]:
                await change(organiser, "result", stage=stage, table=number, places=places[: len(table["people"])])
    await change(organiser, "draw")


def check(frame):
    rows, people, plan = frame["standings"], sorted(each["id"] for each in frame["people"]), frame["plan"]
    assert sorted(row["person"] for row in rows) == people
    for stage in frame["stages"]:
        seated = [person for table in stage["tables"] for person in table["people"]]
        assert len(seated) == len({*seated}) and {*seated} <= {*people}
        assert all(2 <= len(table["people"]) <= 7 for table in stage["tables"])

    # A table hands out six points a head.
    scored = [len(e["places"]) for stage in frame["stages"] if stage["kind"] == "round" for e in stage["tables"]]
    assert sum(row["points"] for row in rows) == pytest.approx(6 * sum(scored), abs=0.1)
    by_points = [row["points"] for row in rows if row["decided_by"] != "final"]
    assert by_points == sorted(by_points, reverse=True) or any(each["kind"] == "final" for each in frame["stages"])
    for row in rows:
        level = [other for other in rows if other["place"] == row["place"]]
        assert row["place"] == 1 + sum(other["place"] < row["place"] for other in rows)
        due = frame["pot"] * sum(plan["shares"][row["place"] - 1 :][: len(level)])
        assert 0 <= due - 100 * len(level) * row["prize"] < 100 * len(level)
    assert frame["pot"] == plan["fee"] * len(people) == frame["rest"] + sum(row["prize"] for row in rows)
    assert frame["rest"] >= 0
    assert not frame["over"] or all(table["places"] for stage in frame["stages"] for table in stage["tables"])


async def ask_about(rooms, link):
    """Make each call that reads a stored evening, and return the types of those that were refused."""
    service, refused = Service(rooms.registry), []
    files = [calls.AskEveningFile("evening", link, part) for part in ("standings", "seating")]
    for request in *files, player.AskRooms(), calls.AskMyData():
        try:
            answer = await service.call(request, ORGANISER)
            if isinstance(answer, File) and not isinstance(answer.content, bytes):
                assert json.loads(b"".join([each async for each in answer.content]))["version"] == 1
        except REFUSABLE:
            refused.append(type(request))
    return refused


@settings(fuzz, max_examples=fuzz.max_examples // 6)
@given(PLANS, STEPS)
def test_any_messages_leave_standings_and_prizes_that_add_up(store, plan, steps):
    async def scenario():
        async with LocalRooms(store) as rooms:
            organiser = await begin(rooms, plan)
            for step in steps:
                await (finish_and_draw(organiser, step) if isinstance(step, list) else change(organiser, **step))
            for frame in organiser.frames:
                assert frame["type"] != "refused" or (frame["message"].isprintable() and len(frame["message"]) < 500)
            kinds = [stage["kind"] for stage in organiser.latest["evening"]["stages"]]
            assert kinds.count("final") <= 1 and kinds == sorted(kinds, key="round".__ne__)
            assert await ask_about(rooms, organiser.link) == []
        async with LocalRooms(store) as rooms:
            again = await rooms.visit("evening", organiser.link, SECRET, ORGANISER.cookie)
            assert again.latest["evening"] | {"made": None} == organiser.latest["evening"] | {"made": None}
            await again.send("delete")

    run_instantly(scenario())


def parts_of(value):
    """Yield each place in some JSON, as a list or a dict and a key."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from parts_of(value[key])


@st.composite
def damaged(draw, text):
    if draw(st.integers(0, 5)) == 5:
        return draw(spliced([text])).decode(errors="replace")
    stored = json.loads(text)
    part, key = draw(st.sampled_from([*parts_of(stored)]))
    if draw(st.booleans()):
        part[key] = draw(FEW | st.sampled_from(["1", "round", "final", [], -1]) | VALUES)
    else:
        del part[key]
    return json.dumps(stored)


@settings(fuzz, max_examples=fuzz.max_examples // 6)
@given(st.data())
def test_a_damaged_evening_is_whole_or_refused_and_can_be_erased(tmp_path_factory, data):
    async def scenario(store):
        async with LocalRooms(store) as rooms:
            organiser = await begin(rooms, {"rounds": 1, "finalists": 3, "fee": 250})
            await change(organiser, "title", title="Zebedee's")
            await change(organiser, "sheets")
            await finish_and_draw(organiser, [1, 2, 3, 4])
        [(text,)] = store.read(lambda db: db.execute("SELECT evening FROM evenings").fetchall())
        # The ids are random, and must not steer the search.
        ids = re.findall(r'"(\w{16})"', text)
        for number, each in enumerate(ids):
            text = text.replace(each, f"id{number}x")
        text = data.draw(damaged(text))
        for number, each in enumerate(ids):
            text = text.replace(f"id{number}x", each)
        store.write(lambda db: db.execute("UPDATE evenings SET evening = ?", (text,)))
        async with LocalRooms(store) as rooms:
            assert {*await ask_about(rooms, organiser.link)} <= {calls.AskEveningFile}
            try:
                again = await rooms.visit("evening", organiser.link, SECRET, ORGANISER.cookie)
            except REFUSABLE as error:
                assert "damaged" in str(error)
            else:
                await finish_and_draw(again, [1, 2, 3, 4, 5, 6, 7])
                await change(again, "sheets")
            assert (await Service(rooms.registry).call(player.Erase(), ORGANISER)).complete
            # With another organiser, it looks sound and is not theirs to erase.
            assert store.read(deleting.idle_rooms, inf) == [] or '"keepers":[1]' not in text.replace(" ", "")

    with Store(tmp_path_factory.mktemp("damaged")) as store:
        run_instantly(scenario(store))


def test_anything_pasted_gives_names_amounts_and_shares_that_fit():
    texts = []
    marks = *'\t\n;,.-% €"@', "\r\n", "1.", "2) ", "50", "2,5", "EUR", "Name", "Ann", "de Wit", "李", "e\u0301", "😀"

    @fuzz
    @given(st.lists(pieced(*marks) | st.lists(st.sampled_from(marks), max_size=12).map("".join), max_size=8))
    def gather(some):
        texts.extend([*some, "\n".join(some)])

    gather()
    names = f"read.pastedNames(text).map((name) => read.shortened(name, {MAX_NAME}))"
    found = in_node(f"{json.dumps(texts)}.map((text) => [{names}, String(read.centsIn(text)), read.sharesIn(text)])")
    for text, (names, cents, shares) in zip(texts, found, strict=True):
        assert all(0 < len(name) <= MAX_NAME and "\n" not in name and look_of(name) for name in names), text
        assert cents == "null" or 0 <= int(cents) <= 10**7, text
        assert shares is None or (len(shares) <= 20 and all(0 <= share <= 100 for share in shares)), text
