"""What the other tests lean on: that faults are noticed, and that workers run."""

import pytest

_FAULTS = {
    "Error: thrown": "throw new Error('thrown')",
    "Error: rejected": "Promise.reject(new Error('rejected'))",
    "CSP: style-src": "document.documentElement.setAttribute('style', 'color: red')",
    "could not load": "document.head.appendChild(document.createElement('script')).src = '/a/b.js'",
}

# The bytes are a module whose `f` returns 42.
_WORKER = """const hex = "0061736d010000000105016000017f03020100070501016600000a06010400412a0b";
const bytes = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
postMessage((await WebAssembly.instantiate(bytes)).instance.exports.f());"""


@pytest.mark.parametrize("fault", _FAULTS)
def test_a_fault_while_the_page_loads_is_noticed(webkit, relay, fault):
    relay.run_first(_FAULTS[fault])
    webkit.visit("/privacy")
    webkit.until(lambda: relay.faults)
    assert fault in relay.faults.pop()


def test_a_worker_runs_webassembly(webkit, relay):
    relay.scripts["/worker.js"] = _WORKER
    webkit.visit("/privacy")
    answer = """new Promise((resolve) => {
      new Worker("/worker.js", { type: "module" }).onmessage = ({ data }) => resolve(data);
    })"""
    assert webkit.evaluate(answer) == 42


def test_a_fault_in_a_worker_is_noticed(webkit, relay):
    relay.scripts["/worker.js"] = "throw new Error('in a worker')"
    webkit.visit("/privacy")
    webkit.evaluate("void new Worker('/worker.js')")
    webkit.until(lambda: relay.faults)
    assert "in a worker" in relay.faults.pop()
