"""What a newcomer downloads and is told."""

import re

import pytest
from playwright.sync_api import expect

from boulevard.client.assets import language_assets
from boulevard.text import say
from tests.browser.table import DESKTOP, PHONE, PHONE_ON_ITS_SIDE

_FETCHED_TO_PLAY = """() => {
  const [playable] = performance.getEntriesByName("playable");
  const entries = performance.getEntries().filter((it) => it.startTime < playable.startTime);
  return entries.map((it) => it.name);
}"""
_HELD_UP_INPUT = """{
  const events = [
    new PointerEvent("pointerdown", { bubbles: true, pointerId: 1 }),
    new PointerEvent("pointerup", { bubbles: true, pointerId: 1 }),
    new KeyboardEvent("keydown", { bubbles: true, key: "s", code: "KeyS" }),
  ];
  new MutationObserver((_, observer) => {
    observer.disconnect();
    for (const event of events) document.querySelector("[data-pile=stock]").dispatchEvent(event);
  }).observe(document, { subtree: true, attributeFilter: ["inert"] });
}"""


@pytest.mark.essential
@pytest.mark.parametrize("path", ["/", "/pl/klondike", "/ru/"])
def test_a_first_visit_is_small_and_asks_nothing_of_other_sites(sit_down, path):
    table, requests = sit_down(extra_http_headers={"Accept-Encoding": "gzip"}), []
    table.page.on("request", lambda request: requests.append(request))
    table.visit(path)
    table.page.wait_for_load_state("networkidle")
    assert [each.url for each in requests if not each.url.startswith(table.account.url)] == []
    assert all(each.response().ok for each in requests if "/api/" not in each.url)
    needed = table.page.evaluate(_FETCHED_TO_PLAY)
    assert any(address.endswith(".wasm") for address in needed)
    own = language_assets(table.page.locator("html").get_attribute("lang"))
    typefaces = {each.split("/", 5)[-1] for each in needed if each.endswith(".woff2")}
    assert typefaces == {name for name in own if name.endswith(".woff2")}
    sizes = {it.url: it.sizes() for it in requests[::-1] if it.url in needed}.values()
    assert sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) <= 380_000


def test_input_from_before_the_cards_were_turned_up_plays_nothing(table):
    table.page.add_init_script(_HELD_UP_INPUT)
    table.visit()
    table.expect_moves(0)
    table.tap("stock")
    table.expect_moves(1)


def test_without_webassembly_the_page_says_so(browser, server):
    with browser.new_context() as context:
        context.add_init_script("delete globalThis.WebAssembly")
        page = context.new_page()
        page.goto(server.url)
        expect(page.get_by_role("alert")).to_have_text(say("browser.no_webassembly"))
        expect(page.locator("#table")).to_be_hidden()


@pytest.mark.parametrize("lost", ["js/table/screen.js", "css/table.css"])
def test_a_page_that_did_not_all_arrive_says_so(table, lost):
    table.page.route(f"**/{lost}", lambda route: route.abort())
    table.go_to("/")
    expect(table.page.get_by_role("alert")).to_have_text(say("browser.not_loaded"))


@pytest.mark.parametrize("lost", ["engine.json", "micropython.wasm"])
def test_the_engine_is_fetched_again_if_its_download_is_lost(table, lost):
    table.page.route(f"**/{lost}", lambda route: route.abort(), times=3)
    table.visit()
    table.tap("stock")
    table.expect_moves(1)


def test_a_page_whose_engine_never_arrives_says_so(browser, server):
    with browser.new_context() as context:
        context.route("**/engine.json", lambda route: route.abort())
        page = context.new_page()
        page.goto(server.url)
        expect(page.locator("#notice")).to_contain_text(say("table.not_started"))


def test_the_tip_leads_to_the_rules_and_is_gone_after_the_first_move(phone):
    phone.visit()
    expect(phone.notice).to_contain_text(say("table.tip"))
    phone.command("how", phone.notice)
    expect(phone.sheet.get_by_role("img", name="Ace, 3, 5")).to_have_count(2)
    phone.press("Escape")
    phone.tap("stock")
    expect(phone.notice).to_be_hidden()
    phone.expect_in_step()
    phone.page.reload()
    phone.expect_moves(1)
    expect(phone.notice).to_be_hidden()


def test_a_tap_on_the_tip_presses_nothing_else_and_the_tip_can_be_closed(phone):
    phone.visit()
    for line in phone.text_boxes(phone.notice.locator("p")):
        for x in (line["left"] + 2, (line["left"] + line["right"]) / 2):
            phone.page.touchscreen.tap(x, line["top"])
    expect(phone.notice).to_contain_text(say("table.tip"))
    phone.dismiss(phone.notice)
    expect(phone.notice).to_be_hidden()
    assert phone.account.saved() is None


@pytest.mark.parametrize(("game", "name"), [("boulevard", "Boulevard"), ("klondike-3", "Klondike")])
def test_the_first_screen_gives_the_name_and_the_goal_and_a_tap_plays_a_card(phone, game, name):
    phone.visit(f"/{game}")
    expect(phone.bar.get_by_role("heading", name=f"{name} Solitaire")).to_be_in_viewport(ratio=1)
    expect(phone.notice).to_contain_text(re.compile("^Build .* foundation"))
    expect(phone.sheet).to_have_count(0)
    phone.expect_at_rest()
    phone.tap(min(phone.names(phone.marked)))
    phone.expect_moves(1)


def test_play_does_not_wait_for_the_typeface_and_nothing_moves_when_it_comes(phone):
    held = []
    phone.page.route("**/*.woff2", lambda route: held.append(route))
    phone.page.goto(f"{phone.account.url}/even-and-odd", wait_until="commit")
    phone.expect_moves(0)
    phone.tap("stock")
    phone.expect_moves(1)
    sizes, before = (PHONE, PHONE_ON_ITS_SIDE, DESKTOP), {}
    for size in sizes:
        phone.resize(size)
        before[size] = phone.boxes(phone.piles)
    [request] = held
    request.fallback()
    phone.until(lambda: phone.page.evaluate("[...document.fonts][0].status"), "loaded")
    for size in sizes:
        phone.resize(size)
        assert phone.boxes(phone.piles) == before[size], size


def test_with_no_script_the_page_is_the_games_guide(browser, server):
    with browser.new_context(java_script_enabled=False, viewport=PHONE._asdict()) as context:
        page = context.new_page()
        page.goto(f"{server.url}/klondike")
        for key in (
            "guide.intros.klondike",
            "how.parts.klondike_tips.points.1",
            "guide.invitation",
        ):
            page.get_by_text(say(key)).scroll_into_view_if_needed()
            expect(page.get_by_text(say(key))).to_be_in_viewport()
        page.get_by_role("link", name="Boulevard with refill").click()
        expect(page.get_by_text(say("guide.intros.boulevard-refill"))).to_be_visible()
