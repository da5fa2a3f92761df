"""What nbval compares: each output's plain text, which for a claim is its id and its status."""


def pytest_collectstart(collector):
    # Typeset formulas change with SymPy's printer, and libraries write notices to stderr.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/markdown", "text/html", "stderr")
