"""Every page of the site that `make docs` built, in a browser without a network."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("notebooks/*.ipynb")),
]
PAGES = [
    *(str(path.relative_to(ROOT).with_suffix(".html")) for path in SOURCES),
    "docs/claims.html",
]

# Text outside code and formulas holds neither a dollar sign nor a LaTeX command.
UNTYPESET = r"""() => {
    const page = document.body.cloneNode(true);
    page.querySelectorAll("pre, code, math, script, style").forEach(node => node.remove());
    return page.textContent.match(/.{0,30}(\$|\\[a-zA-Z]{2}).{0,30}/g) ?? [];
}"""


@pytest.mark.docs
@pytest.mark.parametrize("page", PAGES)
def test_a_page_reads_offline(page, browser):
    tab = browser.open(ROOT / "build" / "site" / page)
    assert browser.faults(tab) == []
    assert tab.evaluate(UNTYPESET) == []
    tab.close()
