"""The site: the manual, the notebooks, the API reference and the ledger. `make docs` builds it."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "_extensions"))

project = "haarlab"
author = "The haarlab contributors"
extensions = ["myst_nb", "sphinx.ext.autodoc", "offline_math", "ledger_page"]

# The source folder is the whole checkout, so that one relative link works here and in a clone.
root_doc = "docs/index"
include_patterns = ["README.md", "CHANGELOG.md", "docs/*.md", "notebooks/*.ipynb"]

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"  # `make test` runs the notebooks and compares their committed outputs
nb_render_markdown_format = "myst"

autodoc_typehints = "none"
autodoc_member_order = "bysource"
default_role = "code"

html_theme = "furo"
html_title = "haarlab"
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_show_copyright = False
html_copy_source = False
html_math_renderer = "mathml"
