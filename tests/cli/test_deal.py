import re
import subprocess
import sys

import pytest

from boulevard import GAMES, deal
from boulevard.rules.cards import show_card
from tests.cli.command import boulevard, objects


@pytest.mark.parametrize("game", GAMES)
def test_json_gives_the_deck(game):
    [shown] = objects(boulevard("deal", "52,167", "--game", game, "--json"))
    assert shown == {"game": game, "deal": 52167, "deck": " ".join(deal(52167, game).deck)}


@pytest.mark.parametrize("game", GAMES)
def test_the_table_shows_the_face_up_cards_and_no_others(game):
    piles = deal(1, game).piles.values()
    face_up = [show_card(card) for pile in piles for card in pile.cards[pile.face_down :]]
    table = boulevard("deal", 1, "--game", game).stdout
    assert sorted(re.findall(r"\[(\S+)\]", table)) == sorted(face_up)
    assert max(map(len, table.splitlines())) <= 80


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_without_suit_signs_gets_letters(encoding):
    assert "[10H]" in boulevard("deal", 1, encoding=encoding).stdout
    assert "wants AC, not 3C" in boulevard("replay", "1 | t1-a", encoding=encoding).stderr


def test_a_bad_number_is_refused():
    done = boulevard("deal", 0, "--json")
    assert done.returncode == 1
    assert objects(done) == [{"error": done.stderr.strip()}]
    assert "run from 1 to" in done.stderr


def test_the_server_is_not_loaded_for_other_commands():
    code = "import sys, boulevard.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "typer" in loaded
    assert not {"fastapi", "numba", "pydantic", "rich", "sqlalchemy", "uvicorn"} & set(loaded)
