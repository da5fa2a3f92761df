"""Printed code computes what the expression means, in every target, and is tidy."""

import math
import subprocess
import sys

import mpmath
import numpy as np
import pytest
import sympy as sp
from flint import arb, ctx
from hypothesis import given
from hypothesis import strategies as st

from haarlab.codegen import (
    ARB,
    MATH,
    MPMATH,
    NUMPY,
    Formula,
    Table,
    UnprintableError,
    compiled,
    module_source,
)
from haarlab.codegen.source import tables_source
from haarlab.proof.functions import log_chi_mgf

x, y = sp.symbols("x y", positive=True)


def formula(value, arguments=(x, y), **details):
    return Formula("f", arguments, value, "some.claim", "A formula.", **details)


def combine(parts):
    return st.one_of(
        st.builds(lambda a, b: a + b, parts, parts),
        st.builds(lambda a, b: a - 3 * b, parts, parts),
        st.builds(lambda a, b: -a * b, parts, parts),
        st.builds(lambda a, b: a / (1 + b**2), parts, parts),
        st.builds(lambda a, b: (2 + a**2) ** sp.atan(b), parts, parts),
        st.builds(lambda a: (1 + a**2) ** sp.Rational(-3, 2), parts),
        st.builds(lambda a: sp.exp(-sp.atan(a)) + sp.log(2 + a**2), parts),
    )


leaves = st.sampled_from([x, y, sp.pi, sp.Rational(1, 3), sp.Integer(-2), sp.sqrt(2)])


@given(st.recursive(leaves, combine, max_leaves=12))
def test_every_target_computes_the_expression(value):
    wanted = value.evalf(50, subs={x: sp.Rational(3, 4), y: 2})
    with mpmath.workdps(50), ctx.workdps(50):
        precise = [
            compiled(formula(value), MPMATH)(0.75, 2),
            compiled(formula(value), ARB)(arb(0.75), arb(2)).str(45, radius=False),
        ]
        for found in precise:
            assert abs(mpmath.mpf(found) - wanted) < 1e-35 * (1 + abs(wanted))
    for target in (MATH, NUMPY):
        assert compiled(formula(value), target)(0.75, 2.0) == pytest.approx(float(wanted), abs=1e-9)


def test_mpmath_code_uses_the_context_it_is_given():
    private = mpmath.mp.clone()
    private.dps = 40
    assert abs(compiled(formula(x / y), MPMATH)(1, 3, private) * 3 - 1) < 1e-39


def test_a_function_the_library_lacks_is_a_parameter():
    assert compiled(formula(2 * log_chi_mgf(x, y)), MATH)(3.0, 4.0, math.hypot) == 10


def test_a_running_total_keeps_its_name_only_while_that_is_safe():
    first, second, third = (sp.Dummy("total") for _ in range(3))
    where = {first: x + 1, second: first * y, third: second + 2}
    assert compiled(formula(third + second, where=where), MATH)(1.0, 5.0) == 22
    assert "total_" not in module_source([formula(third, where=where)], MATH, "Summary.")


def test_conditions_broadcast():
    above, below = compiled(formula((x > 2, x + y < 5)), NUMPY)(np.array([1, 3, 4, np.nan]), 1.0)
    assert (above & below).tolist() == [False, True, False, False]


def test_a_users_text_stays_text():
    names = sp.symbols(["lambda", "mp", "part1", "σ", "ρ"], positive=True)
    names.append(sp.Symbol("a); raise SystemExit #"))
    text = 'ends """ here\\\n\x00raise SystemExit'
    value = sum(10**i * name for i, name in enumerate(names))
    assert compiled(Formula("2 f", names, value, text, text, text), MPMATH)(*range(1, 7)) == 654321


@pytest.mark.parametrize("value", [sp.Integral(x, (x, 0, y)), sp.Symbol("stranger"), sp.I * x])
def test_what_cannot_be_evaluated_is_refused(value):
    with pytest.raises(UnprintableError):
        module_source([formula(value)], MPMATH, "Summary.")


def test_tables_round_trip():
    values = (1, 0.1, ("it's " * 60, "", (-1e-300,)))
    namespace = {}
    exec(tables_source([Table("T", values, "some.claim", "A table.")], "Summary."), namespace)
    assert namespace["T"] == values


def test_long_formulas_are_as_ruff_would_leave_them(tmp_path):
    value = sum(sp.exp(x / i) ** (y + i) / sp.sqrt(i + x * y) - x**i for i in range(2, 14))
    for target in (MPMATH, ARB, NUMPY, MATH):
        source = module_source([formula((value, sp.log(value)))], target, "Summary.")
        (tmp_path / f"for_{target.name}.py").write_text(source, encoding="utf-8")
    for task in (["check", "--select", "E,F,I"], ["format", "--check"]):
        command = [sys.executable, "-m", "ruff", *task, "--no-cache", "--line-length", "100"]
        run = subprocess.run([*command, tmp_path], capture_output=True, text=True)
        assert run.returncode == 0, run.stdout
