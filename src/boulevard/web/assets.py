"""Static files, under an address that changes with their contents, so browsers keep them."""

import hashlib
from pathlib import Path

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_FOLDER = Path(__file__).with_name("static")
_FILES = sorted(file for file in _FOLDER.rglob("*") if file.is_file())

STATIC_PATH = "/static/" + hashlib.sha256(b"".join(map(Path.read_bytes, _FILES))).hexdigest()[:12]


def addresses(suffix: str) -> list[str]:
    """The address of every static file of one kind."""
    names = (file.relative_to(_FOLDER).as_posix() for file in _FILES if file.suffix == suffix)
    return [f"{STATIC_PATH}/{name}" for name in names]


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=_FOLDER)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        if path.endswith(".js"):  # Windows may call it text/plain, which browsers will not run.
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response
