"""Verify the ledger and put its page in the site; make the site open at its index."""

from pathlib import Path

from sphinx.util import logging

from haarlab import ledger
from haarlab.files import write_text
from haarlab.report.pages import ledger_page


def write_pages(app, error):
    if error:
        return
    verdicts = list(ledger.verify().values())
    for verdict in verdicts:
        if verdict.failed or verdict.status == "open":
            logging.getLogger(__name__).warning("%s: %s", verdict.id, verdict.reason)
    site = Path(app.outdir)
    write_text(site / "docs" / "claims.html", ledger_page(verdicts))
    write_text(site / "index.html", '<meta http-equiv="refresh" content="0; url=docs/index.html">')


def setup(app):
    app.connect("build-finished", write_pages)
    return {"parallel_read_safe": True}
