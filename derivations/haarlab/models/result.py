"""What `derive` returns: it prints, renders in a notebook, evaluates, and turns into files."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sympy as sp
from sympy.printing.str import StrPrinter

from haarlab.errors import InputError
from haarlab.files import write_text
from haarlab.models.model import Model
from haarlab.models.modules import Source
from haarlab.proof import CrossCheck, Derivation, Finding, Status, Verdict
from haarlab.proof.crosscheck import Z_LIMIT
from haarlab.report.text import verdict_text, wrapped
from haarlab_numerics.ball.precision import check_digits
from haarlab_numerics.models.value import Value


@dataclass(frozen=True, repr=False)
class DerivedModel:
    """The verdicts on a model's premises and on its ratio, with log e if data were given."""

    model: Model
    premises: Verdict
    ratio: Verdict | None = None  # None if a premise is refuted
    source: Source | None = None  # of the evaluator that haarlab runs
    portable: Source | None = None  # of one that needs no Arb
    value: Value | None = None
    no_value: str = ""  # why data gave none

    @property
    def verdicts(self) -> list[Verdict]:
        return [self.premises, *filter(None, [self.ratio])]

    @property
    def deciding(self) -> Verdict:
        """The weaker of the two verdicts."""
        return max(reversed(self.verdicts), key=lambda verdict: verdict.status.weakness)

    @property
    def status(self) -> Status:
        return Status.OPEN if self.no_value else self.deciding.status

    @property
    def reason(self) -> str:
        return self.no_value or self.deciding.reason

    @property
    def checks(self) -> tuple[CrossCheck, ...]:
        return self.ratio.checks if self.ratio else ()

    @property
    def failed(self) -> bool:
        """Whether something came out wrong. A check that found no point, or is weak, did not."""
        disagreeing = (c for c in self.checks if not c.passed and c.rows)
        is_wrong = any(c.z is None or abs(c.z) > Z_LIMIT for c in disagreeing)
        return is_wrong or self.status is Status.REFUTED

    @property
    def formula(self) -> sp.Expr | None:
        """The e-statistic in the sizes, the parameters and `sums`, if it has a closed form."""
        return self.ratio.identity.right if self.ratio and self.ratio.identity else None

    @property
    def sums(self) -> dict[sp.Basic, sp.Expr]:
        return dict(self.ratio.identity.names) if self.ratio and self.ratio.identity else {}

    @property
    def log_e(self) -> float | None:
        return None if self.value is None else float(self.value)

    def evaluate(self, *samples: Any, digits: int = 15, **parameters: Any) -> Value:
        """log e on further data, without deriving again."""
        evaluator = self._checked(self.source).load()
        return evaluator(samples, self.model.read_values(parameters), check_digits(digits))

    def module(self) -> str:
        """The text of an evaluator that runs without haarlab."""
        return self._checked(self.portable).standalone()

    def _checked(self, source: Source | None) -> Source:
        if source is None or self.failed:
            raise InputError(f"There is no evaluator, as {self.deciding.reason}.")
        return source

    def latex(self) -> str:
        """A document for pdflatex."""
        from haarlab.report.pages import ledger_document

        return ledger_document(self.verdicts)

    def write_module(self, path: str | Path) -> None:
        write_text(path, self.module())

    def write_latex(self, path: str | Path) -> None:
        write_text(path, self.latex())

    def as_json(self) -> dict[str, Any]:
        value, findings = self.value, [f for f in self.premises.evidence if isinstance(f, Finding)]
        proofs = [p for v in self.verdicts for p in v.evidence if isinstance(p, Derivation)]
        return {
            "model": self.model.name,
            "status": str(self.status),
            "reason": self.reason,
            "witness": self.premises.witness,
            "formula": None if self.formula is None else _Spelling().doprint(self.formula),
            "sums": {str(name): _Spelling().doprint(each) for name, each in self.sums.items()},
            # JSON has no infinity, so a value past the floats stays text.
            "log_e": value and (float(value) if math.isfinite(float(value)) else value.text),
            "log_e_text": value and value.text,
            "digits": value and value.digits,
            "error": value and f"{value.error:.1e}",
            "method": value and value.method,
            "premises": [{"status": str(f.status), "summary": f.summary} for f in findings],
            "rules": [step.rule for proof in proofs for step in proof.steps],
            "checks": [
                {"method": c.method, "passed": c.passed, "what": c.what, "detail": c.detail}
                for c in self.checks
            ],
        }

    @property
    def value_text(self) -> str:
        if self.value is None:
            return ""
        if self.value.method == "closed form":
            return f"log e = {self.value.text}  (closed form, correctly rounded)"
        accuracy = f"{self.value.digits} digits, estimated error {self.value.error:.0e}"
        return f"log e = {self.value.text}  (quadrature, {accuracy})"

    @property
    def _ending(self) -> list[str]:
        """The status of the whole, where that is not the last verdict's, and the value."""
        is_lowered = bool(self.no_value) or self.status is not self.verdicts[-1].status
        overall = f"Status of the model: {self.status} ({self.reason.removesuffix('.')})"
        return list(filter(None, [wrapped(overall) * is_lowered, self.value_text]))

    def __repr__(self) -> str:
        return "\n\n".join([*map(verdict_text, self.verdicts), *self._ending])

    def _repr_markdown_(self) -> str:
        from haarlab.report.markdown import escaped, verdict_markdown

        ending = "\n\n".join(f"**{escaped(line)}**" for line in self._ending)
        return "\n\n---\n\n".join(filter(None, [*map(verdict_markdown, self.verdicts), ending]))


class _Spelling(StrPrinter):
    """SymPy's spelling, with x[i] for an observation."""

    def _print_Entry(self, node: sp.Basic) -> str:
        return f"{node.args[0]}[{node.args[1]}]"

    def _print(self, node: Any, **options: Any) -> str:
        if type(node).__name__ == "log_chi_mgf":
            return f"log_chi_mgf({self.stringify(node.args, ', ')})"
        return super()._print(node, **options)
