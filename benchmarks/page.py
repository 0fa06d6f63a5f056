"""The game on a phone: how soon it opens, moves and answers, and the memory that it takes.

python -m benchmarks.page [first] [later] [motion] [advice] [review] [resume] [memory]
    [statistics]

With no names, it runs all of them. Memory is read from Linux's /proc.
"""

import json
import random
import re
import secrets
import sys
import tempfile
import time
import urllib.request
from collections import defaultdict
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import boulevard
from benchmarks.timing import spread
from boulevard.deals.levels import deals_of
from boulevard.engine.games import GAMES
from boulevard.engine.shortcuts import can_finish
from tests.browser.account import Account, saved_game
from tests.browser.chromium import launch_options
from tests.browser.table import PHONE, Table
from tests.lines import Line, casual_klondike_line, casual_line, winning_line
from tests.servers import Server

SLOW_NETWORK = {"latency": 150, "downloadThroughput": 200e3, "uploadThroughput": 200e3}
SLOWDOWN = 4
SPEEDS = {"": 1, ", slowed": SLOWDOWN}
VISITS, PRESSES, REVIEWS = 5, 20, 10
BETWEEN_TAPS_MS = 200


class Phone(Table):
    def __init__(self, context, server):
        super().__init__(context.new_page(), Account(context, server), touch=True)
        self.devtools = context.new_cdp_session(self.page)

    def slow_down(self, rate):
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})

    def time_of(self, mark):
        found = f"() => performance.getEntriesByName('{mark}')[0]?.startTime"
        return self.page.wait_for_function(found, polling=250).json_value()

    def install(self):
        self.visit()
        self.page.locator("[data-offline=ready]").wait_for()

    def settle_at(self, line):
        """Opens the line's game, and lets the page finish what it loads afterwards."""
        self.open_at(line)
        self.page.evaluate("game => benchmark.warmUp(game)", line.game)
        self.page.wait_for_timeout(500)

    def times_of(self, mark, path):
        times = []
        for _ in range(VISITS):
            self.go_to(path)
            times.append(self.time_of(mark))
            self.page.wait_for_timeout(1000)
        return times


def first(new_phone):
    for coding in ("br", "gzip"):
        drawn, playable, sizes = [], [], []
        for _ in range(VISITS):
            with new_phone() as phone:
                began, ended = _watch_slow_network(phone.devtools, coding)
                phone.go_to("/")
                drawn.append(phone.time_of("first-contentful-paint"))
                drawn[-1] = max(drawn[-1], phone.time_of("drawn"))
                playable.append(phone.time_of("playable"))
                then = (phone.page.evaluate("performance.timeOrigin") + playable[-1]) / 1000
                began = [it for it in began if not it["request"]["url"].startswith("data:")]
                needed = [it["requestId"] for it in began if it["wallTime"] < then]
                sizes.append(sum(ended.get(each, 0) for each in needed))
                others = sum(not it["request"]["url"].startswith(phone.account.url) for it in began)
        yield f"First visit with {coding}: table drawn", _typical(drawn)
        yield f"First visit with {coding}: playable", _typical(playable)
        size = f"{max(sizes) / 1000:.0f} KB in {len(needed)} requests, {others} to other sites"
        yield f"First visit with {coding}: fetched by then", size


def _watch_slow_network(devtools, coding):
    began, ended = [], {}
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW_NETWORK | {"offline": False})
    devtools.send(
        "Network.setExtraHTTPHeaders", {"headers": {"Accept-Encoding": f"{coding}, gzip"}}
    )
    devtools.on("Network.requestWillBeSent", lambda request: began.append(request))
    devtools.on(
        "Network.loadingFinished",
        lambda load: ended.update({load["requestId"]: load["encodedDataLength"]}),
    )
    return began, ended


def later(new_phone):
    with new_phone() as phone:
        phone.install()
        phone.settle_at(winning_line().first(40))
        for connection in ("", ", offline"):
            phone.page.context.set_offline(bool(connection))
            for speed, rate in SPEEDS.items():
                phone.slow_down(rate)
                times = phone.times_of("playable", "/")
                yield f"Later visit{connection}{speed}: playable", _typical(times)


def motion(new_phone):
    for speed, rate in SPEEDS.items():
        with new_phone() as phone:
            phone.install()
            for name, times in _motions(phone, rate).items():
                yield f"{name} to motion{speed}", f"{spread(times)}, of {len(times)}"


def _motions(phone, rate):
    times, line = defaultdict(list), winning_line().first(-1)

    def begin(line):
        phone.slow_down(1)
        phone.settle_at(line)
        phone.slow_down(rate)
        phone.page.evaluate("void benchmark.watchMotion()")

    def note(name):
        phone.page.wait_for_function("() => benchmark.motions.length", polling=BETWEEN_TAPS_MS)
        times[name] += phone.page.evaluate("benchmark.motions.splice(0)")

    begin(line.first(0))
    for position, move in line.steps():
        phone.play(position, move)
        note("Tap")
    for _ in range(PRESSES):
        phone.from_menu("restart")
        note("Restart")
        for name in ("Undoing a restart", "Undo"):
            phone.command("undo")
            note(name)
    for _ in range(PRESSES):
        phone.new_game()
        note("New game")
    for line in (each for game in GAMES for each in islice(_before_a_finish(game), 2)):
        begin(line)
        phone.command("finish")
        note("Finish")
    return times


def _wins(game):
    for deal in deals_of(game, "medium"):
        if moves := boulevard.solve(boulevard.deal(deal, game), 2).moves:
            yield _by_hand(Line(deal, moves, game))


def _by_hand(line):
    """The line, as far as the table leaves its moves to the player."""
    ends = (n for n, (position, _) in enumerate(line.steps()) if position.finishes_itself)
    return line.first(next(ends, len(line.moves)))


def _before_a_finish(game):
    for line in _wins(game):
        counts = [n for n, (position, _) in enumerate(line.steps()) if can_finish(position)]
        yield from map(line.first, counts[:1])


def advice(new_phone):
    chance = random.Random(1)
    with new_phone() as phone:
        phone.install()
        for game in GAMES:
            phone.slow_down(1)
            phone.settle_at(Line(1, game=game))
            answers = []
            for line in _along_wins_and_casual_play(game):
                phone.page.evaluate("deal => benchmark.deal(deal)", line.deal)
                stops = sorted(chance.sample(range(len(line.moves)), 6))
                for start, stop in zip([0, *stops], stops, strict=False):
                    phone.page.evaluate("moves => benchmark.play(moves)", line.moves[start:stop])
                    phone.slow_down(SLOWDOWN)
                    phone.page.wait_for_timeout(BETWEEN_TAPS_MS)
                    question = chance.choice(("hint", "verdict"))
                    answers.append(phone.page.evaluate("it => benchmark.ask(it)", question))
                    phone.slow_down(1)
            times = [whole + (SLOWDOWN - 1) * in_worker for whole, in_worker, _ in answers]
            yield f"Hint or verdict in {game}, slowed", f"{spread(times)}, of {len(times)}"
            yield "  the longest frame meanwhile", spread([frame for *_, frame in answers])


def _along_wins_and_casual_play(game):
    casually = casual_klondike_line if "klondike" in game else casual_line
    for line in islice(_wins(game), 4):
        yield line
        yield _by_hand(casually(line.deal, game=game))


def review(new_phone):
    with new_phone() as phone:
        phone.install()
        for level in ("medium", "hard"):
            opened, marked = [], []
            for deal in deals_of("boulevard", level)[:REVIEWS]:
                phone.slow_down(1)
                phone.settle_at(casual_line(deal))
                phone.slow_down(SLOWDOWN)
                answers = phone.page.evaluate("benchmark.review()")
                for times, (whole, in_worker) in zip((opened, marked), answers, strict=True):
                    times.append(whole + (SLOWDOWN - 1) * in_worker)
            yield f"First review of a casual {level} game, slowed: open", _typical(opened)
            yield "  every decision marked", _typical(marked)


def resume(new_phone):
    chance, position, moves = random.Random(1), boulevard.deal(1, "klondike"), []
    while len(moves) < 3000:
        choices = [it for it in position.legal_moves if position.play(it).status == "playing"]
        moves.append(chance.choice(choices))
        position = position.play(moves[-1])
    medians = []
    for line in map(Line(1, tuple(moves), "klondike").first, (10, 3000)):
        with new_phone() as phone:
            phone.install()
            phone.settle_at(line)
            phone.slow_down(SLOWDOWN)
            medians.append(median(phone.times_of("playable", "/klondike")))
            phone.expect_moves(len(line.moves))
    yield "Resuming 3,000 moves against 10, slowed", f"{medians[1] - medians[0]:.0f} ms more"


def memory(new_phone):
    with new_phone() as phone:
        phone.install()
        sizes, kept = [], []
        for line in islice(_wins("boulevard"), 50):
            phone.page.evaluate("deal => benchmark.deal(deal)", line.deal)
            phone.page.evaluate("moves => benchmark.play(moves)", line.moves[:20])
            phone.page.evaluate("benchmark.ask('hint')")
            phone.page.evaluate("moves => benchmark.play(moves)", line.moves[20:])
            sizes.append(_megabytes(phone.page.context.browser))
            if len(sizes) % 10 == 0:
                phone.devtools.send("HeapProfiler.collectGarbage")
                phone.page.wait_for_timeout(1000)
                kept.append(f"{_megabytes(phone.page.context.browser):.0f}")
    yield "Memory after each ten games, with garbage collected", f"{', '.join(kept)} MB"
    tens = ", ".join(f"{max(sizes[start : start + 10]):.0f}" for start in range(0, 50, 10))
    yield "Memory at its most in each ten of 50 games", f"{tens} MB"


def _megabytes(browser):
    """Of the largest page's process, with its workers: what it holds that is not a mapped file."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages = [Path(f"/proc/{it['id']}/status") for it in processes if it["type"] == "renderer"]
    return max(int(re.search(r"RssAnon:\s+(\d+)", it.read_text())[1]) for it in pages) / 1000


def statistics(new_phone):
    samples = [
        saved_game(casual_line(deal), level="easy") for deal in deals_of("boulevard", "easy")[:20]
    ]
    with new_phone() as phone:
        phone.install()
        phone.go_to("/privacy")
        for start in range(0, 10_000, 500):
            games = [_earlier(samples[n % len(samples)], n) for n in range(start, start + 500)]
            phone.page.evaluate("games => benchmark.addGames(JSON.parse(games))", json.dumps(games))
        phone.sync()
        phone.go_to("/statistics")
        yield "Statistics of 10,000 games, just imported", f"{phone.time_of('figures'):.0f} ms"
        yield "Statistics of 10,000 games", _typical(phone.times_of("figures", "/statistics"))


def _earlier(saved, hours):
    times = {
        name: it - hours * 3600 * 10**6
        for name, it in saved.items()
        if name.endswith("_at") and isinstance(it, int)
    }
    return saved | times | dict.fromkeys(("id", "origin"), secrets.token_hex(16))


def _typical(times):
    return f"median {median(times):.0f} ms, worst {max(times):.0f} ms"


ROWS = {
    it.__name__: it for it in (first, later, motion, advice, review, resume, memory, statistics)
}


def main(names):
    if unknown := set(names) - ROWS.keys():
        sys.exit(f"There is no row called {unknown.pop()}. Choose from {', '.join(ROWS)}.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        began = time.perf_counter()
        with Server(Path(folder)) as server:
            urllib.request.urlopen(server.url).read()
            print(f"Start to first page: {(time.perf_counter() - began) * 1000:.0f} ms")
            browser = playwright.chromium.launch(**launch_options())

            @contextmanager
            def new_phone():
                with browser.new_context(
                    viewport=PHONE._asdict(), has_touch=True, is_mobile=True
                ) as context:
                    context.set_default_timeout(300_000)
                    context.add_init_script(path=Path(__file__).with_suffix(".js"))
                    yield Phone(context, server)

            with new_phone() as phone:
                phone.install()  # So that the server has built and compressed everything.
            for name in names or ROWS:
                for measure, figure in ROWS[name](new_phone):
                    print(f"{measure}: {figure}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
