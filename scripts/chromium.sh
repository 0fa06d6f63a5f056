# Finds or installs the browser for the tests. Needs environment.sh, and .venv set up for dev.

# Prints the full path of an installed Chromium, or fails.
find_chromium() {
  local name
  for name in chromium chromium-browser google-chrome google-chrome-stable \
    {,"${HOME:-}"}"/Applications/Chromium.app/Contents/MacOS/Chromium" \
    {,"${HOME:-}"}"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    browser_path "$name" && return
  done
  browser_path "$(playwrights_chromium)"
}

# Prints the full path of a browser if it runs. Ubuntu has a chromium-browser that only gives advice.
browser_path() {
  local path
  path=$(command -v "$1") && "$path" --version >/dev/null 2>&1 || return
  [[ $path == /* ]] || path="$PWD/$path"
  echo "$path"
}

playwrights_chromium() {
  "$root/.venv/bin/python" -c '
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)' 2>/dev/null
}

install_chromium() {
  echo "Installing Chromium for the browser tests." >&2
  if grep -qsx 'ID=debian' /etc/os-release; then
    apt_install chromium
  else
    "$root/.venv/bin/python" -m playwright install chromium >&2
  fi
}

# Prints the full path of the Chromium to test with, or says why there is none and fails.
chromium_for_tests() {
  if [[ -n ${BOULEVARD_CHROMIUM:-} ]]; then
    browser_path "$BOULEVARD_CHROMIUM" && return
    echo "BOULEVARD_CHROMIUM names $BOULEVARD_CHROMIUM, which is not a browser that runs." >&2
  else
    find_chromium || { install_chromium && find_chromium; } && return
    echo "The tests need Chromium, and it could not be installed." \
      "Install Chromium or Chrome, or set BOULEVARD_CHROMIUM to its path." >&2
  fi
  return 1
}
