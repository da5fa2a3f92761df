"""Typeset mathematics as MathML at build time, so that the site needs no network and no script."""

from docutils import nodes

from haarlab.report.mathml import mathml


def inline(writer, node):
    writer.body.append(mathml(node.astext()))
    following = node.next_node(descend=False, siblings=True)
    if following is not None and following.astext().startswith(tuple(".,;:?)")):
        writer.body.append("\N{WORD JOINER}")  # or the line might break before the punctuation
    raise nodes.SkipNode


def block(writer, node):
    writer.body.append(f'<div class="equation">{mathml(node.astext(), display="block")}</div>')
    raise nodes.SkipNode


def setup(app):
    app.add_html_math_renderer("mathml", (inline, None), (block, None))
    return {"parallel_read_safe": True}
