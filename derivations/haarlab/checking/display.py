"""Verdicts as text and as HTML. Nothing here decides a status."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from haarlab.proof.status import Status

if TYPE_CHECKING:
    from haarlab.checking.results import CheckedClaim, CheckedStep

_INDENT = " " * 10
_COLOURS = {"symbolic": "#0072b2", "numeric": "#007a5a", "open": "#8a6100", "refuted": "#c04a00"}

_HTML = """\
<div class="haarlab-check">
{% for claim in claims %}
<p><b style="color: {{ colours[claim.status] }}">{{ claim.status }}</b> <b>{{ claim.name }}</b></p>
<table>
<tr>
<td></td>
<td style="text-align: left">{{ typed(claim.chain.expressions[0]) | safe }}</td>
<td></td>
</tr>
{% for step in claim.steps %}
<tr>
<td style="padding: 0.4em">=</td>
<td style="text-align: left">
{{ typed(claim.chain.expressions[step.number]) | safe }}
</td>
<td style="text-align: left; padding: 0.4em 1.5em">
<b style="color: {{ colours[step.status] }}">{{ step.status }}</b> {{ step.reason }}
{% for line in findings(step) %}<br>{{ line }}{% endfor %}
{% if step.status == "symbolic" %}
<details><summary>Derivation</summary>
{% for line in step.proof %}<div>{{ line.rule }}: {{ typeset(line.line) | safe }}</div>{% endfor %}
</details>
{% endif %}
</td>
</tr>
{% endfor %}
</table>
{% endfor %}
{% if summary %}<p>{{ summary }}</p>{% endif %}
</div>
"""


def claim_text(claim: CheckedClaim, proofs: bool = False) -> str:
    """The status and the name, then each step's reason. A step that does not pass is spelt out."""
    lines = []
    for step in claim.steps:
        lead = f"step {step.number} is {step.status}. " if len(claim.steps) > 1 else ""
        lines.append(lead + step.reason)
        if step.status in (Status.REFUTED, Status.OPEN):
            lines += [f"    {step.left}", f"  = {step.right}"]
        lines += _findings(step)
        if proofs:
            lines += [f"  {line.rule}: {line.text}" for line in step.proof or ()]
    title = f"{claim.status:<{len(_INDENT)}}{claim.name}"
    if claim.status is Status.REFUTED and len(claim.steps) > 1:
        title += f" (first at step {claim.failed_step} of {len(claim.steps)})"
    return "\n".join([title, *(_INDENT + line for line in lines)])


def _findings(step: CheckedStep) -> Iterator[str]:
    if step.witness:
        yield f"left:  {step.witness['left']}"
        yield f"right: {step.witness['right']}"
        if "left - right" in step.witness:
            yield f"left - right: {step.witness['left - right']}"
    if step.hint:
        yield step.hint


def claims_html(claims: Sequence[CheckedClaim], summary: str = "") -> str:
    import jinja2

    from haarlab.report.as_written import as_written
    from haarlab.report.mathml import mathml
    from haarlab.report.typeset import formula_latex

    return jinja2.Template(_HTML, autoescape=True, trim_blocks=True).render(
        claims=claims,
        summary=summary,
        colours=_COLOURS,
        findings=_findings,
        typed=lambda expression: mathml(rf"\displaystyle {as_written(expression)}"),
        typeset=lambda line: mathml(rf"\displaystyle {formula_latex(line)}"),
    )
