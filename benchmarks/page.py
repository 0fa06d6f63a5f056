"""The page on a slow connection: the first visit, and how soon a card moves after a tap.

python -m benchmarks.page
"""

import statistics
import tempfile
import time
import urllib.request
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch_options
from tests.lines import fits_both, winning_line
from tests.servers import Server

SLOW = {"offline": False, "latency": 150, "downloadThroughput": 200e3, "uploadThroughput": 200e3}
TAP_EVERY = 0.2

# A tap is answered in the frame after the move count changes, or after the question lights up.
WATCH = """
window.lifts = [], window.answers = [];
addEventListener("pointerup", (event) => lifts.push(event.timeStamp), true);
new MutationObserver(() => {
  const table = document.querySelector("[data-moves]");
  const state = table && `${table.dataset.moves} ${!!table.querySelector(".target")}`;
  if (!state || state === window.state) return;
  window.state = state;
  requestAnimationFrame(() => setTimeout(() => answers.push(performance.now())));
}).observe(document, { subtree: true, attributeFilter: ["data-moves", "class"] });
"""


def taps_of(line):
    for position, move in line.steps():
        route = position.route(move)
        yield route.source
        if fits_both(position, route.source):
            yield route.targets[0]


def play(browser, url, line):
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
    page = browser.new_context(**phone).new_page()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW)
    sizes = []
    devtools.on("Network.loadingFinished", lambda load: sizes.append(load["encodedDataLength"]))
    page.add_init_script(WATCH)
    page.goto(f"{url}/boulevard?deal={line.deal}", wait_until="networkidle")
    print(f"first visit: {sum(sizes) / 1000:.0f} KB in {len(sizes)} requests")
    print(f"playable after: {page.evaluate('answers.pop()'):.0f} ms")

    taps = list(taps_of(line))
    corners = {pile: page.locator(f'[data-pile="{pile}"]').bounding_box() for pile in set(taps)}
    due = time.perf_counter()
    for pile in taps:
        time.sleep(max(0, due - time.perf_counter()))
        page.touchscreen.tap(corners[pile]["x"] + 30, corners[pile]["y"] + 50)
        due += TAP_EVERY
    page.wait_for_timeout(1000)
    lifts, answers = page.evaluate("[lifts, answers]")
    status = page.locator("[data-status]").get_attribute("data-status")
    print(f"taps: {len(taps)}, answered: {len(answers)}, game: {status}")
    waits = [answer - lift for lift, answer in zip(lifts, answers, strict=True)]
    cuts = statistics.quantiles(waits, n=20)
    print(
        f"tap to motion: median {cuts[9]:.0f} ms, 95% {cuts[18]:.0f} ms, worst {max(waits):.0f} ms"
    )


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        began = time.perf_counter()
        with Server(Path(folder)) as server:
            urllib.request.urlopen(server.url).read()
            print(f"start to first page: {(time.perf_counter() - began) * 1000:.0f} ms")
            play(playwright.chromium.launch(**launch_options()), server.url, winning_line())


if __name__ == "__main__":
    main()
