"""Being told that a game is hopeless."""

from functools import cache

from playwright.sync_api import expect

from boulevard.engine.hopeless import Lookout
from boulevard.engine.progress import resumed
from boulevard.text import say
from tests.browser.axe import expect_axe_clean
from tests.lines import casual_line, saved_game
from tests.solver.losses import searched

LOST = casual_line(2)

# Each answer of the worker's is kept, so that a test can wait for one that says nothing.
_KEEP_LOSSES = """window.losses = [];
window.Worker = class extends Worker {
  postMessage(message) {
    const keep = ({ data }) => data.id === message.id && losses.push(data.value);
    if (message.job === "findLoss") this.addEventListener("message", keep);
    super.postMessage(message);
  }
};"""


@cache
def due():
    """How many moves the native engine lets pass."""
    games = (resumed(saved_game(LOST.first(count))) for count in range(len(LOST.moves)))
    return next(game.count for game in games if searched(Lookout().find_loss(game)))


def message(table):
    return table.page.locator("#hopeless")


def expect_silence(table):
    table.page.wait_for_function("() => losses.splice(0).some((it) => it !== undefined)")
    table.next_frames()
    expect(message(table)).to_be_hidden()


def test_it_is_said_once_stands_while_it_is_true_and_is_not_help(table):
    table.page.add_init_script(_KEEP_LOSSES)
    table.open_at(LOST.first(due() - 1))
    expect_silence(table)
    table.finish(LOST.first(due()))
    expect(message(table)).to_contain_text(say("advice.hopeless"))
    expect(table.announcements).to_contain_text(say("advice.hopeless"))
    expect(table.page.locator("[data-hint], [data-verdict]")).to_have_count(0)
    expect_axe_clean(table)
    table.finish(LOST.first(due() + 1))
    table.expect_saved(LOST.first(due() + 1))
    expect(message(table)).to_be_visible()
    assert table.account.saved()["helped"] == []
    table.press("u", "u")
    expect(message(table)).to_be_hidden()
    table.press("r")
    expect(message(table)).to_be_visible()
    expect(table.announcements).not_to_contain_text(say("advice.hopeless"))
    table.command("rewind", message(table))
    expect(table.notice).to_contain_text("lost here")
    table.dismiss(table.notice)
    expect(message(table)).to_be_hidden()


def test_once_dismissed_it_stays_away_after_a_reload_until_another_loss(table):
    table.page.add_init_script(_KEEP_LOSSES)
    table.open_at(LOST.first(due() + 30))
    table.dismiss(message(table))
    table.visit()
    expect_silence(table)
    table.open_at(LOST.first(due()))
    table.command("new", message(table))
    table.pick_level()
    expect(message(table)).to_be_hidden()


def test_it_is_silent_when_turned_off_over_the_ending_and_with_every_card_shown(table):
    table.open_at(LOST.first(-1))
    for is_on in (False, True):
        expect(message(table)).to_be_visible(visible=not is_on)
        table.change_setting("tell_hopeless", is_on)
    expect(message(table)).to_be_visible()
    table.finish(LOST)
    expect(table.ending).to_be_visible()
    expect(message(table)).to_be_hidden()
    table.page.add_init_script(_KEEP_LOSSES)
    table.stop_time()
    table.open_at(LOST.first(-1), open=True)
    table.press("v")
    table.dismiss(table.notice)
    table.page.clock.run_for(3000)
    table.press("h")  # The worker answers in turn.
    expect(table.notice).to_contain_text(say("chance.no_longer"))
    assert table.page.evaluate("losses") == []


def test_a_question_goes_before_the_search_for_a_loss(table):
    table.open_at(LOST.first(1))
    answers = table.page.evaluate(
        """async (saved) => {
          const main = document.querySelector("script[src$='/main.js']").src;
          const solver = await import(new URL("../solver/advice.js", main));
          const answers = [];
          await solver.warmUpSolver(saved.game);
          const note = (answer) => answers.push(answer.chance ?? answer.after);
          const asked = [solver.findLoss(saved), solver.consult("hint", saved)];
          await Promise.all(asked.map((each) => each.then(note)));
          return answers;
        }""",
        saved_game(LOST.first(due())),
    )
    loss = searched(Lookout().find_loss(resumed(saved_game(LOST.first(due())))))
    assert answers == ["no_longer", loss["after"]]
