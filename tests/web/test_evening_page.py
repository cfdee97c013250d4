"""A tournament evening in the page: on a server with phones at the tables, and on one laptop with no network."""

import json

import pytest

from harness.browsers import DESKTOP, check, expect, press, resize
from harness.devices import Device
from harness.evenings import CLUB, enter_results, in_node, open_evening
from harness.layout import cut_off_text
from harness.site import STORED, downloaded

THREE = ["Ann Roth", "Ben", "Zoë"]
PASTED = {
    "\ufeffAnn Roth\r\n  Ben \r\n\r\nZoë\r\n": THREE,
    "Ann Roth, Ben,Zoë,": THREE,
    "Ann Roth; Ben; Zoë": THREE,
    "Ann Roth, Ben,\nZoë": THREE,
    "1. Ann Roth\n2) Ben\n10 Zoë": THREE,
    "1. Ann Roth 2. Ben 3. Zoë": THREE,
    "- Ann Roth\n• Ben\n* Zoë": THREE,
    'Name\n"Ann Roth"\nBen\nZoë': THREE,
    "Ann Roth\tBen\tZoë\n": THREE,
    "Nr\tVorname\tNachname\n1\tAnn\tRoth\t5,00 €\n2\tBen\t\tx\n3\tZoë\t\t\n": ["Ann Roth", "Ben", "Zoë"],
    "1;Ann;Roth\n2;Ben;Alt\n": ["Ann Roth", "Ben Alt"],
    "Roth, Ann\nAlt, Ben\nvon Berg, Zoë Marie": ["Ann Roth", "Ben Alt", "Zoë Marie von Berg"],
    "Roth, Ann\t5\nAlt, Ben\t5\nBerg, Zoë\t5": ["Ann Roth", "Ben Alt", "Zoë Berg"],
    "Ann Roth, Ben Alt\nCy Berg, Di Ott\nEd Uhl": ["Ann Roth", "Ben Alt", "Cy Berg", "Di Ott", "Ed Uhl"],
    "Hans-Joachim Schmidt-Lüdens\n李雷": ["H.-J. Schmidt-Lüdens", "李雷"],
    " \n": [],
    "1. Ann Roth\t3. Zoë\n2.) Ben": ["Ann Roth", "Zoë", "Ben"],
    "Roth, Ann; Alt, Ben; Berg, Zoë, bezahlt": ["Ann Roth", "Ben Alt", "Zoë Berg"],
    "Ben Alt, jun.\nBen Alt, sen.\nZoë, paid": ["Ben Alt jun.", "Ben Alt sen.", "Zoë"],
    "Hans Peter\tAlt\nAnn\tvon Berg\nFrau\tZoë\tKOCH\nBen\tJa": ["Hans Peter Alt", "Ann von Berg", "Zoë KOCH", "Ben"],
    "Ann Roth\tAu\nBen Alt\tBerg": ["Ann Roth", "Ben Alt"],
    "Ann Roth 5,00 €\nBen (Kommandant) 2,50 EUR\nZoë": THREE,
    "Name,Vorname,Ort\nRoth,Ann,Au\nAlt,Ben,Au": ["Roth Ann", "Alt Ben"],
    "Ann Roth <a@example.org>; Ben <b@example.org>; Zoë": THREE,
    "Spieler, Ann Roth, Ben und Zoë": THREE,
    'Teilnehmerliste 2027:\nSepp "Bazi"': ['Sepp "Bazi"'],
}
AMOUNTS = {
    "50 Cent": 50,
    "Fr. 5.-": 500,
    "5": 500,
    "2,50 €": 250,
    "$1.5": 150,
    "3,-": 300,
    "": 0,
    "1.000": None,
    "-2": None,
    "five": None,
}
SHARES = {
    "50 30 12,5 7,5": None,
    "1/2 1/4": None,
    "50, 30, 20": [50, 30, 20],
    "60%/40%": [60, 40],
    "50,30,20": [50, 30, 20],
    "12,5%": None,
    "12.5": None,
    "": [],
}


def test_names_amounts_and_shares_are_read_as_people_have_them():
    names = "(text) => read.pastedNames(text).map((name) => read.shortened(name, 20))"
    for cases, reader in (PASTED, names), (AMOUNTS, "read.centsIn"), (SHARES, "read.sharesIn"):
        assert dict(zip(cases, in_node(f"{json.dumps([*cases])}.map({reader})"), strict=True)) == cases


@pytest.mark.usefixtures("axe")
def test_one_laptop_runs_an_evening_with_no_network(visit, host):
    page = visit(host.url)
    page.get_by_text(STORED).wait_for()
    host.stop()
    resize(page, DESKTOP)
    open_evening(page, f"{host.url}?newSheet", [*CLUB, "anna  BAUER"])
    page.get_by_label("Entry fee").fill("2,50")
    page.get_by_label("Players at a table").select_option("5")
    page.get_by_role("combobox", name="Tournament rounds").select_option("2")
    check(page, "entering")
    press(page, "Draw the tables")
    press(page, "One person")
    expect(page.locator(".table-card")).to_have_count(5)
    press(page, "Projector")
    with page.expect_popup() as opening:
        press(page, "Open it in a new window")
    projector = opening.value
    expect(projector.get_by_text("5 tables are still playing")).to_be_visible()
    expect(projector.locator("h1")).to_have_css("color", "rgb(245, 205, 107)")
    enter_results(page)
    expect(projector.locator(".standings tbody tr")).to_have_count(23)
    check(page, "a finished round")
    for name in "Players", CLUB[0], "Has gone home":
        press(page, name, exact=True)
    page.get_by_role("button", name=f"{CLUB[0]} Left").wait_for()
    page.reload()
    press(page, "Draw the tables: Round 2 of 2")
    expect(page.locator(".table-card li > button:enabled")).to_have_count(22)
    enter_results(page)
    press(page, "Results")
    assert cut_off_text(page) == []
    lines = downloaded(page, "CSV").path().read_text(encoding="utf-8-sig").splitlines()
    assert 57.4 < sum(float(line.rpartition(",")[2]) for line in lines[1:]) <= 57.5001 and len(lines) == 24


@pytest.mark.usefixtures("axe")
def test_a_table_keeps_its_own_score_and_the_projector_follows(home):
    page, phone, projector = home.device(DESKTOP), home.device(), home.device(DESKTOP)
    names = [f"Ünal Ölçü-Şığ {number}" for number in range(200)]
    open_evening(page, f"{home.url}/s", names)
    page.get_by_label("Rounds in a game").select_option("5")
    press(page, "Draw the tables")
    expect(page.locator(".table-card")).to_have_count(50)
    seated = page.locator(".table-card .name").all_inner_texts()
    press(page, "Exchange two players")
    for name in seated[0], seated[-1]:
        press(page, name, exact=True)
    expect(page.locator(".table-card .name").first).to_have_text(seated[-1])
    for name in "Seating cards", "Add QR codes":
        press(page, name)
    expect(page.locator(".seating-cards .qr img")).to_have_count(50)
    press(page, "Back")
    press(page, "Projector")
    projector.goto(page.get_by_label("Link", exact=True).input_value())
    press(page, "Close")
    page.get_by_role("button", name="QR code").first.press("Enter")
    phone.goto(page.get_by_label("Link", exact=True).input_value())
    press(page, "Close")
    press(phone, "Keep the score on this device")
    expect(phone.locator(".standing .name")).to_have_text([seated[-1], *seated[1:4]])
    for number, loser in enumerate([1, 2, 3, 3, 3], 1):
        phone.get_by_role("heading", name=f"Round {number} of 5").wait_for()
        phone.locator(".standing .tile").nth(loser).press("Enter")
        phone.locator(".entry .primary[aria-disabled=false]").press("Enter")
    phone.get_by_text("This has gone to the organiser").wait_for()
    expect(projector.locator(".standings tbody tr").first).to_contain_text(seated[-1])
    expect(projector.get_by_text("49 tables are still playing")).to_be_visible()
    expect(page.locator(".table-card.done .place")).to_have_text(["1", "2", "2", "4"])
    page.goto(home.url)
    page.get_by_role("link", name="Tournament").wait_for()


def test_results_outlast_an_outage_a_reload_and_a_second_organiser_and_never_go_to_the_wrong_people(home):
    device = Device(home.server)
    page, other = home.browser_of(device, DESKTOP), home.browser_of(device, DESKTOP)
    open_evening(page, f"{home.url}/s", CLUB[:16])
    press(page, "Draw the tables")
    page.locator(".table-card").first.wait_for()
    other.goto(page.url)
    seated = page.locator(".table-card .name").all_inner_texts()
    page.evaluate("WebSocket.prototype.send = () => {}")
    for name in seated[0:3] + seated[4:7] + seated[8:11]:
        press(page, name, exact=True)
    expect(page.get_by_text("Saving")).to_have_count(3)
    for name in "Exchange two players", seated[8], seated[12]:
        press(other, name, exact=True)
    expect(other.locator(".table-card .name").nth(8)).to_have_text(seated[12])
    again = page.context.new_page()
    page.close()
    again.goto(other.url)
    again.get_by_text("Table 3 has changed meanwhile").wait_for()
    expect(other.locator(".table-card.done h2")).to_have_text(["Table 1", "Table 2"])


def test_a_used_link_says_why_it_shows_only_the_projector(home):
    page, second, late = home.device(), home.device(), home.device()
    open_evening(page, f"{home.url}/s", [])
    for name in "Menu", "Run it on another device too":
        press(page, name)
    second.goto(link := page.get_by_label("Link", exact=True).input_value())
    press(second, "Run it on this device")
    second.locator(".evening").wait_for()
    second.goto("about:blank")
    second.goto(link)
    late.goto(link)
    expect(late.locator(".projector .warning")).to_contain_text("ask the organiser")
    assert second.locator(".evening").count() and not second.get_by_text("has been used").count()


def test_pasted_names_last_through_a_reload_until_they_are_added(home):
    page = home.device()
    open_evening(page, f"{home.url}/s", THREE)
    page.reload()
    expect(page.locator("textarea")).to_have_value("\n".join(THREE))
    assert THREE[0] not in json.dumps(page.context.storage_state())
    page.evaluate("WebSocket.prototype.send = () => {}")
    press(page, "Add these 3 players")
    page.reload()
    expect(page.locator(".people li")).to_have_text(THREE)
    expect(page.locator("textarea")).to_have_value("")


def test_the_projector_names_the_winner(home):
    page, projector = home.device(DESKTOP), home.device(DESKTOP)
    open_evening(page, f"{home.url}/s", CLUB[:8])
    page.get_by_role("combobox", name="Tournament rounds").select_option("1")
    press(page, "Draw the tables")
    page.locator(".table-card").first.wait_for()
    press(page, "Projector")
    projector.goto(page.get_by_label("Link", exact=True).input_value())
    press(page, "Close")
    enter_results(page)
    expect(projector.get_by_text("are tied for a prize")).to_be_visible()
    press(page, "Draw the tables: Playoff")
    enter_results(page)
    expect(projector.get_by_text("wins the tournament!")).to_be_visible()
    winner = projector.locator(".standings tbody bdi").first.inner_text()
    expect(projector.locator("header [role=status]")).to_have_text(f"{winner} wins the tournament!")
