"""The checks of the walk find what they are meant to."""

import pytest

from harness.games import NAMES
from harness.layout import cut_off_text, english_in, large_print_faults, overlapping_controls
from harness.walk import CODE, REAL, Enlargement, dead_ends, enlarged


@pytest.mark.skipif(bool(REAL), reason="it needs the made-up language")
def test_the_checks_can_fail(home):
    page = home.device(locale=CODE)
    page.goto(home.url)
    page.locator(".starts").wait_for()
    assert english_in(page) + cut_off_text(page) + overlapping_controls(page) == []
    page.evaluate(
        """() => {
            const [learn, score] = document.querySelectorAll(".other-ways .button");
            learn.ariaLabel = "Learn";
            score.textContent = "\\ufff9ǪĤ\\ufffb";
            document.querySelector("h1").append("Ann wins");
            document.querySelector(".field b").style.cssText = "display: block; width: 1rem; overflow: hidden";
            document.querySelector(".starts .button").style.cssText = "flex: none; width: 2rem; white-space: nowrap";
            document.querySelector(".pair select").style.width = "1rem";
            for (const e of document.querySelectorAll(".other-ways a")) e.style.position = "absolute";
        }"""
    )
    assert english_in(page, NAMES) == ["Ann wins", "Learn", "\ufff9ǪĤ\ufffb"]
    found = " ".join(cut_off_text(page) + overlapping_controls(page))
    for fault in "is clipped", "leaves its box", "leaves the screen", "lies on", "covers", "does not fit its field":
        assert fault in found
    page.evaluate("document.querySelector('.home').className = ''")
    assert dead_ends(page, "start") == ["no way back"]


def test_the_checks_of_large_print_can_fail(home):
    page = home.device(locale=CODE)
    page.goto(home.url)
    page.locator(".starts").wait_for()
    with enlarged(page, Enlargement("text", "200")):
        assert large_print_faults(page) == []
        page.evaluate(
            """() => {
                document.querySelector(".field b").style.fontSize = "16px";
                document.querySelector(".starts .button").style.cssText = "flex: none; width: 2rem";
                document.querySelector(".starts").style.position = "sticky";
            }"""
        )
        found = " ".join(large_print_faults(page))
    for fault in "is small", "is broken", "hides too much":
        assert fault in found
