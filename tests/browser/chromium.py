"""Finding and starting Chromium, for tests and benchmarks."""

import os
import shutil

# Chromium otherwise renders an address bar popup for every window, even when headless.
_LEAN = ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"]


def launch_options():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.getenv("BOULEVARD_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        raise RuntimeError("No Chromium: run scripts/test, or set BOULEVARD_CHROMIUM to its path")
    return {"executable_path": path, "args": _LEAN}
