"""A visitor who talks to the site as its page does."""

import json
import re

from fastapi.testclient import TestClient


class Visitor:
    def __init__(self, app):
        self.http = TestClient(app)
        self.opening = None
        self.revision = 0

    def visit(self, address="/"):
        html = self.http.get(address).raise_for_status().text
        start = json.loads(re.search(r'id="start">(.*?)</script>', html)[1])
        self._take(start["opening"])
        return start

    def new_game(self, **wish):
        return self._take(self.http.post("/api/games", json=wish).raise_for_status().json())

    def report(self, *actions, revision=None, headers=None, **more):
        body = {"revision": self.revision if revision is None else revision, "actions": actions}
        body |= {"draft": self.opening["draft"]} | more
        reply = self.http.post(self.address("actions"), json=body, headers=headers)
        if reply.is_success:
            self.revision = reply.json()["revision"]
        return reply

    def ask(self, question, **more):
        """The reply to a question for the solver, once it has been compiled."""
        body = {"question": question, "revision": self.revision, "draft": self.opening["draft"]}
        while (
            reply := self.http.post(self.address("advice"), json=body | more)
        ).status_code == 202:
            pass
        return reply

    def address(self, what):
        return f"/api/games/{self.opening['id']}/{what}"

    def _take(self, opening):
        self.opening, self.revision = opening, opening["outlook"]["revision"]
        return opening


def moves_made(outlook):
    return outlook["prospects"][0]["moves"]
