from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from boulevard import BoulevardError
from boulevard.store.games import SavedGame, add_game, find_game
from boulevard.store.record import LONGEST_LOG, MovedOn, record
from boulevard.store.snapshots import game_of
from tests.lines import winning_line


@pytest.fixture
def saved(engine):
    game = SavedGame("one", "player", "boulevard", 52167, None, False)
    add_game(engine, game)
    return game


def test_of_requests_that_race_only_one_line_of_play_is_saved(engine, saved):
    def attempt(action):
        try:
            return record(engine, saved, 0, [action], 0).log
        except MovedOn:
            return None

    with ThreadPoolExecutor(8) as pool:
        accepted = set(pool.map(attempt, ["d", "t8-a", "d d"] * 8)) - {None}
    stored = find_game(engine, "player", "one")
    assert accepted == {stored.log}
    assert game_of(stored).line == stored.log.split()


def test_a_win_is_counted_once_whatever_follows(engine):
    line = winning_line().moves
    saved = SavedGame("won", "player", "boulevard", winning_line().deal, None, False)
    add_game(engine, saved)
    won = record(engine, saved, 0, [*line, "undo"], 0)
    again = record(engine, won, won.revision, ["redo", "restart 5", *line], 0)
    assert won.won_at is not None
    assert find_game(engine, "player", "won").won_at == again.won_at == won.won_at


def test_a_snapshot_of_another_log_is_not_trusted(saved):
    assert game_of(replace(saved, log="d\nd\n")).line == ["d", "d"]
    assert game_of(replace(saved, log="t8-a\n")).line == ["t8-a"]


def test_a_log_has_a_limit(engine, saved):
    with pytest.raises(BoulevardError, match="too long"):
        record(engine, saved, 0, ["d", "undo"] * (LONGEST_LOG // 6), 0)
    assert find_game(engine, "player", "one").log == ""
