import shutil

import pytest
from hypothesis import settings

# Property tests are seeded and quick, and a busy machine does not fail them.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# What a reader would notice: raw LaTeX, a formula wider than its place, a broken link or picture.
FAULTS = r"""() => {
    const faults = [];
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
    for (const math of document.querySelectorAll("math")) {
        if (math.textContent.includes("\\")) faults.push("raw LaTeX: " + math.textContent);
        let block = math.parentElement;
        while (getComputedStyle(block).display.startsWith("inline")) block = block.parentElement;
        const limit = block.getBoundingClientRect().right + 2;
        const parts = [math, ...math.children];
        if (parts.some(part => part.getBoundingClientRect().right > limit))
            faults.push("too wide: " + math.textContent);
    }
    for (const link of document.querySelectorAll("a[href^='#']")) {
        const id = decodeURIComponent(link.getAttribute("href").slice(1));
        if (id && !document.getElementById(id)) faults.push("dead link: " + id);
    }
    for (const image of document.images)
        if (!image.naturalWidth) faults.push("broken picture: " + image.src.slice(0, 80));
    return faults;
}"""


class OfflineBrowser:
    """Headless Chromium, which notes each request that would need a network."""

    def __init__(self, context):
        self.context, self.requests = context, []
        context.route(lambda url: url.startswith("http"), self._refuse)

    def _refuse(self, route):
        self.requests.append(f"needs the network: {route.request.url}")
        route.abort()

    def open(self, path):
        self.requests.clear()
        tab = self.context.new_page()
        tab.goto(path.resolve().as_uri())
        return tab

    def faults(self, tab):
        return [*self.requests, *tab.evaluate(FAULTS)]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium")
    assert program, "these checks need chromium on PATH"
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)
        yield OfflineBrowser(chromium.new_context(viewport={"width": 1200, "height": 900}))
        chromium.close()
