import json
import re
from graphlib import TopologicalSorter
from xml.etree import ElementTree

import pytest

from boulevard import GAMES
from boulevard.client.assets import assets, with_imports
from boulevard.client.parts import TOPICS_IN_PARTS
from boulevard.text import catalogue

PAGES = [
    "/",
    "/klondike",
    "/statistics",
    "/history",
    "/daily",
    "/data",
    "/transfer",
    "/privacy",
    "/x",
]


def tag(page, name):
    return re.search(rf'(?:name|property|rel)="{name}" (?:content|href)="([^"]+)"', page)[1]


def test_every_page_has_its_own_title_a_description_and_the_contact_form(http):
    pages = [http.get(address).text for address in PAGES]
    assert len({re.search("<title>(.+?)</title>", page)[1] for page in pages}) == len(PAGES)
    for page in pages:
        assert tag(page, "description")
        assert page.count("Found something odd, or have an idea?<") == 2  # A button and a label.
        assert not re.search(
            r"<script(?![^>]* src=| type=\"application/json)|\sstyle=|\son\w+=", page
        )


def test_the_sitemap_lists_pages_that_call_themselves_by_that_address(http):
    sitemap = re.search(r"Sitemap: (.*)", http.get("/robots.txt").text)[1]
    addresses = [url[0].text for url in ElementTree.fromstring(http.get(sitemap).content)]
    assert len(addresses) > len(GAMES)
    assert [tag(http.get(each).text, "canonical") for each in addresses] == addresses


def test_icons_and_the_preview_are_there(http):
    page = http.get("/klondike?deal=7").text
    assert tag(page, "og:title") == "Klondike, deal 7"
    icons = [icon["src"] for icon in http.get(tag(page, "manifest")).json()["icons"]]
    for picture in [*icons, tag(page, "og:image"), tag(page, "apple-touch-icon"), "/favicon.ico"]:
        assert http.get(picture).headers["content-type"].startswith("image/")


def test_a_mistyped_address_suggests_the_right_one(http):
    assert 'Did you mean <a class="link" href="/klondike">' in http.get("/klondyke").text


def test_how_to_play_and_both_ladders_are_in_the_served_page(http):
    html = http.get("/").text
    assert "Ace, 3, 5, 7, 9, Jack, King, 2, 4, 6, 8, 10, Queen" in html
    assert "2, 4, 6, 8, 10, Queen, Ace, 3, 5, 7, 9, Jack, King" in html
    assert "An emptied slot stays empty" in html


@pytest.mark.parametrize("address", ["/poker", "/boulevard/more", "/klondike/transfer"])
def test_a_wrong_address_leads_back_to_the_game(http, address):
    reply = http.get(address)
    assert reply.status_code == 404
    assert 'href="/"' in reply.text


@pytest.mark.parametrize("ending", [".", ",", ").", "%29", "!", "%E2%80%9D"])
@pytest.mark.parametrize(
    "address", ["/", "/klondike", "/klondike?deal=52167", "/?deal=5&open=1", "/?day=2026-12-25"]
)
def test_a_link_opens_with_punctuation_after_it(http, address, ending):
    assert http.get(address + ending).text == http.get(address).raise_for_status().text


@pytest.mark.parametrize("address", ["/Klondike/daily", "/klondike/daily/"])
def test_an_address_may_have_capitals_or_a_last_slash(http, address):
    assert http.get(address).text == http.get("/klondike/daily").raise_for_status().text


def test_a_links_preview_names_its_day_and_ignores_what_is_no_deal(http):
    assert tag(http.get("/?day=2027-01-31").text, "og:title").endswith("daily deal of 2027-01-31")
    for query in ("?deal=<b>", "?deal=0", "?day=2027-02-31", f"?deal={'9' * 5000}"):
        assert http.get(f"/{query}").text == http.get("/").text


@pytest.mark.parametrize(
    ("address", "others"), [("/", ("js/pages/", "js/records/importing.js")), ("/data", "js/table/")]
)
def test_a_page_has_every_sentence_that_its_scripts_or_the_engine_name(http, address, others):
    words = json.loads(re.search('id="start">(.*)</script>', http.get(address).text)[1])["words"]
    names = [
        it for it in assets() if it.startswith(("js/", "engine.")) and not it.startswith(others)
    ]
    source = "".join(assets()[name]().decode() for name in names)
    named = set(re.findall(r"""["'`]([\w-]+\.[\w.-]*)""", source))
    wanted = {key for key in catalogue() if key in named or f"{key.split('.')[0]}." in named}
    assert len(wanted) > 100
    assert {
        key for key in wanted - words.keys() if key.split(".")[0] not in TOPICS_IN_PARTS
    } == set()


def test_no_scripts_import_each_other():
    scripts = [name for name in assets() if name.startswith("js/") and name != "js/classic.js"]
    needs = {name: with_imports(name)[1:] for name in scripts}
    assert "js/engine.js" in needs["js/table/main.js"]
    TopologicalSorter(needs).prepare()  # It raises an error that names any cycle.
