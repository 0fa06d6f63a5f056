"""WebKit, Safari's engine, on a screen of its own. It knows nothing of the game."""

import io
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from selenium.webdriver import ActionChains, Keys, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.waiting import until

PATIENCE_S = 15


def find_browser():
    """The program that WebKit's driver starts, or None unless all that we need is installed."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        return None
    return max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), default=None)


@contextmanager
def virtual_screen():
    """Gives the DISPLAY of a new X server."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    command.append("-noreset")  # Or it restarts after each browser, and may turn the next away.
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class WebKit(WebKitGTK):
    """Selenium's driver, for a new browser with no cookies, with the waiting that it lacks."""

    def __init__(self, display, url):
        self.url = url
        options = WebKitGTKOptions()
        options.binary_location = str(find_browser())
        options.add_argument("--automation")
        env = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        super().__init__(options, WebKitGTKService(shutil.which("WebKitWebDriver"), env=env))
        self.set_script_timeout(PATIENCE_S)

    def start_session(self, capabilities):
        # The driver waits for ever for a browser that has died while starting.
        self.command_executor.client_config.timeout = 8 * PATIENCE_S
        super().start_session(capabilities)

    def visit(self, path):
        self.get(self.url + path)

    def resize(self, width, height):
        """Sizes the page. The browser's own toolbar keeps it at least 450 px wide."""
        toolbar = self.evaluate("outerHeight - innerHeight")
        self.set_window_size(width, height + toolbar)
        self.until(lambda: self.evaluate("[innerWidth, innerHeight]") == [width, height])

    def evaluate(self, expression, *arguments):
        """The value of a script expression, awaited if it is a promise."""
        return self.execute_script(f"return {expression}", *arguments)

    def until(self, has_happened):
        until(has_happened, PATIENCE_S)

    def all(self, selector):
        """The elements that match and are in sight."""
        found = "[...document.querySelectorAll(arguments[0])]"
        return self.evaluate(f"{found}.filter((each) => each.getClientRects().length)", selector)

    def find(self, selector):
        """Waits for an element to be in sight."""
        self.until(lambda: self.all(selector))
        return self.all(selector)[0]

    def expect_text(self, text):
        self.until(lambda: text in self.evaluate("document.body.innerText"))

    def box(self, selector):
        return self.evaluate("arguments[0].getBoundingClientRect().toJSON()", self.find(selector))

    def click(self, selector):
        """With the mouse, on whatever is on top at the element's middle."""
        self.evaluate("arguments[0].scrollIntoView({ block: 'nearest' })", self.find(selector))
        box, mouse = self.box(selector), ActionBuilder(self, duration=0)
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        mouse.pointer_action.move_to_location(*middle).click()
        mouse.perform()

    def press(self, *keys):
        ActionChains(self).send_keys(*keys).perform()

    def clipboard(self):
        """Pastes as a person would, since a script may not read the clipboard."""
        field = self.evaluate("document.body.appendChild(document.createElement('textarea'))")
        field.send_keys(Keys.CONTROL, "v")
        self.until(lambda: field.get_property("value"))
        text = field.get_property("value")
        self.evaluate("arguments[0].remove()", field)
        return text

    def picture(self):
        """The window, once nothing in it moves."""
        self.until(lambda: self.evaluate("document.getAnimations().length") == 0)
        shots = []

        def has_settled():
            """A screenshot can show the frame before the latest change."""
            self.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
            shots.append(self.get_screenshot_as_png())
            return shots[-2:] == [shots[-1]] * 2

        self.until(has_settled)
        return Image.open(io.BytesIO(shots[-1])).convert("RGB")
