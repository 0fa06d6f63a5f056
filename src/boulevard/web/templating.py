"""Pages from templates."""

from collections.abc import Mapping
from functools import cache

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from boulevard.rules.by_twos import LADDERS
from boulevard.rules.games import DEFAULT_GAME
from boulevard.text import LANGUAGE, WORDS
from boulevard.web.assets import STATIC_PATH, addresses

_templates = Environment(
    loader=PackageLoader("boulevard.web"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)


@cache
def _deck() -> Markup:
    return Markup(_templates.get_template("deck/deck.svg.jinja").render())


_templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
_templates.globals.update(
    deck=_deck,
    default_game=DEFAULT_GAME,
    ladders=LADDERS,
    language=LANGUAGE,
    scripts=addresses(".js"),
    static=STATIC_PATH,
    styles=addresses(".css"),
    words=WORDS,
)


def render(
    template: str, status: int = 200, headers: Mapping[str, str] | None = None, **context: object
) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(context), status, headers)
