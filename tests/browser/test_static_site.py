"""`boulevard site`, under ordinary web servers."""

import pytest
from playwright.sync_api import expect

from boulevard.client.folder import write_site
from boulevard.text import say
from tests.browser.offline import expect_exact_hint, install, visit_and_settle
from tests.lines import Line
from tests.static_hosts import nginx_host, python_host

MAIL_TO = "host@example.org"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two sites on one origin: one at the top, and one below it."""
    tmp_path = tmp_path_factory.mktemp("sites")
    for path in ("public", "public/Card games/solitaire"):
        write_site(tmp_path / path, MAIL_TO)
    return tmp_path / "public"


BELOW = "/Card%20games/solitaire"


@pytest.mark.parametrize("base", ["", BELOW])
@pytest.mark.parametrize("host", [python_host, nginx_host])
def test_a_deep_link_plays_and_then_everything_works_offline(sit_down, folder, host, base):
    table, line, failed = sit_down(service_workers="allow"), Line(7, ("d",), "klondike"), []
    table.page.on("response", lambda reply: reply.status < 400 or failed.append(reply.url))
    with host(folder) as url:
        install(table, url + base, "/klondike?deal=7")
        table.finish(line)
        table.expect_shown(line)
    table.page.context.new_cdp_session(table.page).send("Network.clearBrowserCache")
    for path in ("/klondike/", "/klondike", "/klondike/index.html"):
        table.visit(path)
        table.expect_shown(line)
    table.click(say("page.menu"))
    table.click(say("history.title"))
    table.page.wait_for_url(f"{url}{base}/klondike/history/")
    table.click(say("history.carry_on"))
    table.expect_shown(line)
    table.visit("/even-and-odd?day=2027-01-01")
    expect_exact_hint(table)
    table.visit("/klondike?deal=7#replay=d.d")
    expect(table.replay).to_be_visible()
    assert failed == []


def test_two_sites_on_one_origin_keep_their_own_games_and_files(sit_down, folder):
    table, lines = sit_down(service_workers="allow"), {"": Line(5, ("d",)), BELOW: Line(6, ("d",))}
    with python_host(folder) as url:
        for base, line in lines.items():
            install(table, url + base, f"/?deal={line.deal}")
            table.finish(line)
            table.expect_shown(line)
    for base, line in lines.items():
        install(table, url + base)
        table.expect_shown(line)


def test_what_needs_a_server_is_absent_and_contact_opens_the_mail_program(table, folder):
    asked = []
    table.page.on("request", lambda request: asked.append(request.url))
    with python_host(folder) as table.account.url:
        for path in ("/daily/", "/data/"):
            table.go_to(path)
            table.page.wait_for_load_state("networkidle")
            text = table.page.locator("main").inner_text().lower()
            assert "leaderboard" not in text
            assert "link" not in text
        table.click(say("contact.title"))
        table.sheet.locator("textarea").fill("Thanks & goodbye")
        with table.page.expect_request(lambda it: it.url.startswith("mailto:")) as mail:
            table.sheet.locator(".primary").click()
    assert mail.value.url.startswith(f"mailto:{MAIL_TO}?")
    assert "Thanks%20%26%20goodbye" in mail.value.url
    assert [each for each in asked if "/api/" in each] == []


def test_someone_with_a_game_to_lose_is_offered_an_export_once(table, folder):
    with python_host(folder) as table.account.url:
        visit_and_settle(table)
        table.tap("stock")
        table.expect_moves(1)
        expect(table.news).to_be_hidden()
        table.page.reload()
        expect(table.news).to_contain_text(say("app.keep"))
        table.click(say("app.export"))
        table.page.wait_for_url("**/boulevard/data/")
        visit_and_settle(table)
        expect(table.news).to_be_hidden()


def test_the_page_keeps_a_content_security_policy(browser, folder):
    with python_host(folder) as url, browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        page.evaluate("""document.body.append(
          Object.assign(document.createElement("script"), { text: "window.ran = true" }))""")
        assert page.evaluate("window.ran") is None
