"""The accessibility check that every screen must pass."""

from axe_playwright_python.sync_playwright import Axe


def expect_axe_clean(table):
    table.until(table.animations, 0)
    results = Axe().run(table.page)
    assert results.violations_count == 0, results.generate_report()
