"""How much of a round a quick player spends waiting, and how smoothly the cards move. Run: python -m benchmarks.pace

A script plays three `steady` bots at the normal pace, in Chromium at a phone's size. It takes 1.2 s over each
decision, knocks at 25, and reads each result for 1.5 s. All other time counts as waiting, the deal and the turning of
the hands too. It plays once with no other tap, and once tapping after each move and at each showdown.

Frames are counted twice, with the CPU slowed four times: by requestAnimationFrame while anything is in flight, and from
Chromium's trace of the compositor, which moves the cards even while the page's script is busy.
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path
from statistics import mean

from playwright.sync_api import sync_playwright

from harness.browsers import CHROMIUM_FLAGS, Home
from harness.games import NAMES
from thirtyone import Game, Rules

RUNS = {"draw": {}, "tapping": {"taps": True}, "widow": {"preset": "widow"}}
PLAYER = """async ({ rounds, taps }) => {
  const has = (selector) => document.querySelector(selector);
  const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
  const until = async (test) => { while (!test()) await sleep(10); };
  const number = (element) => Number.parseFloat(element?.textContent.match(/\\d+/)?.[0] ?? 0);
  const best = (slots) => [...document.querySelectorAll(slots)].sort(
    (a, b) => number(b.querySelector(".caption")) - number(a.querySelector(".caption")))[0];
  const tapTable = () => taps && has(".felt").dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
  const [laps, gaps, began] = [[], [], performance.now()];
  let [busy, moved, last] = [0, 0, 0];
  const onFrame = (now) => {
    if (last) gaps.push(now - last);
    last = has("#animations > *, .details.pending") ? now : 0;
    requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);
  const decide = async (ms) => { busy += ms; await sleep(ms); };
  while (rounds) {
    await until(() => has(".my-turn, .round-over"));
    if (has(".round-over")) {
      await sleep(300).then(tapTable);
      await until(() => !has(".details.pending"));
      await decide(1500);
      has("[data-key=onward]").click();
      [rounds, moved] = [rounds - 1, 0];
      continue;
    }
    if (moved) laps.push(performance.now() - moved);
    await decide(1200);
    if (number(has(".worth b")) >= 25 && has(".knock[aria-disabled=false]")) {
      has(".knock").click();
      await decide(600);
      has("dialog .primary").click();
    } else if (has("[data-place=stock]")) {
      has("[data-place=stock]").click();
      await until(() => has(".hand .picked"));
      await decide(1200);
      best(".hand .slot").click();
    } else if (has("[data-place=widow]")) {
      has(".hand .slot:not(.counts), .hand .slot:last-child").click();
      await decide(1200);
      best("[data-place=widow]").click();
    } else has("[data-key=pass]").click();
    moved = performance.now();
    await until(() => !has(".my-turn"));
    await sleep(300).then(tapTable);
  }
  return { waiting: 1 - busy / (performance.now() - began), laps, gaps };
}"""


def play(home, rounds, preset="draw", taps=False, slowdown=1):
    game = Game(Rules.preset(preset, lives=20), NAMES[:4], seed=1)
    page = home.sit(home.lay(game, bots=[1, 2, 3]), motion="no-preference")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    result = page.evaluate(PLAYER, {"rounds": rounds, "taps": taps})
    page.close()
    return result


def share_shown(trace):
    """Return the share of the frames that reached the screen, among those in which the compositor was animating."""
    shown = {}
    for event in trace["traceEvents"]:
        frame = event.get("args", {}).get("frame_reporter", {})
        if frame.get("has_compositor_animation") and frame["state"] != "STATE_NO_UPDATE_DESIRED":
            key = frame["frame_source"], frame["frame_sequence"]
            shown[key] = shown.get(key) or frame["state"] != "STATE_DROPPED"
    return mean(shown.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=[*RUNS, "frames"], nargs="+", default=[*RUNS, "frames"])
    options = parser.parse_args()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        with Home(browser, Path(folder, "data"), speed=1) as home:
            for name in (each for each in RUNS if each in options.only):
                result = play(home, options.rounds, **RUNS[name])
                laps = f"a lap takes {mean(result['laps']) / 1000:.1f} s, at most {max(result['laps']) / 1000:.1f} s"
                print(f"{name}: {result['waiting']:.0%} waiting; {laps}", flush=True)
            if "frames" in options.only:
                browser.start_tracing(categories=["disabled-by-default-devtools.timeline.frame"])
                play(home, 2, slowdown=4)
                print(f"compositor: {share_shown(json.loads(browser.stop_tracing())):.1%} of animated frames shown")
                # Tracing slows the page's script down, so that is timed in a game of its own.
                gaps = play(home, 2, slowdown=4)["gaps"]
                on_time = sum(gap < 20 for gap in gaps) / len(gaps)
                print(f"script: {1000 / mean(gaps):.1f} fps; {on_time:.1%} on time; longest {max(gaps):.0f} ms")


if __name__ == "__main__":
    main()
