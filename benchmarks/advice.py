"""Hints, verdicts and rewinds over HTTP, from positions all through games on fresh deals.

python -m benchmarks.advice
"""

import random
import statistics
import tempfile
import time
from collections import defaultdict
from itertools import count, islice
from pathlib import Path

import httpx2

import boulevard
from tests.lines import casual_line
from tests.servers import Server

FIRST_DEAL, DEALS = 9_000_000_001, 60


def lines():
    """Winnable deals, the costly kind: along a win, and as the casual player plays them."""
    answers = ((deal, boulevard.solve(boulevard.deal(deal))) for deal in count(FIRST_DEAL))
    for deal, answer in islice((each for each in answers if each[1].moves), DEALS):
        yield deal, answer.moves
        yield deal, casual_line(deal).moves


def main():
    chance, times = random.Random(1), defaultdict(list)
    games = list(lines())
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        http = httpx2.Client(base_url=server.url)
        http.get("/")
        time.sleep(4)  # The solver loads in the background.

        def post(name, path, **body):
            began = time.perf_counter()
            reply = http.post(f"/api/games{path}", json=body).raise_for_status()
            times[name].append((time.perf_counter() - began) * 1000)
            return reply.json()

        for deal, moves in games:
            game, done = post("new game", "", deal=deal)["id"], 0
            for stop in sorted(chance.sample(range(1, len(moves) - 1), 4)):
                post(None, f"/{game}/actions", revision=done, actions=moves[done : stop - 1])
                post("move", f"/{game}/actions", revision=stop - 1, actions=[moves[stop - 1]])
                done = stop
                for question in ("hint", "verdict", "rewind", "review"):
                    post(question, f"/{game}/advice", revision=stop, question=question)
    del times[None]
    for name, each in times.items():
        cuts = statistics.quantiles(each, n=20)
        print(f"{name}: median {cuts[9]:.0f} ms, 95% {cuts[18]:.0f} ms, worst {max(each):.0f} ms")


if __name__ == "__main__":
    main()
