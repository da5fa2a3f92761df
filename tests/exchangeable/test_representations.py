import itertools
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haarlab.errors import InputError
from haarlab.exchangeable import (
    Asymmetry,
    Dependence,
    equivariant_representation,
    invariant_representation,
    urn_law,
)
from haarlab.exchangeable.laws import image, independent, sequences
from haarlab.exchangeable.representations import StepFunction
from haarlab.groups.finite import Permutations

# Probabilities are multiples of 1/4, so four values of η stand for the uniform law exactly.
GRID = [Fraction(2 * k + 1, 8) for k in range(4)]
sizes, randoms = st.integers(1, 4), st.randoms(use_true_random=True)


def frequencies(outcomes):
    counts = Counter(outcomes)
    return {y: Fraction(count, counts.total()) for y, count in counts.items()}


def random_laws(keys, random):
    return {key: frequencies(random.choices("abc", k=4)) for key in keys}


@given(sizes, randoms)
def test_calling_f_reproduces_an_invariant_law(n, random):
    laws = random_laws(sequences(3, n), random)
    table = {x: laws[tuple(sorted(x))] for x in laws}
    f = invariant_representation(table)
    for x, row in table.items():
        assert frequencies(f(eta, x) for eta in GRID) == row
        assert f(1, Counter(x)) in row


@given(st.integers(1, 3), randoms)
def test_calling_g_reproduces_an_equivariant_law(n, random):
    inputs = sequences(2, n)
    laws = random_laws(itertools.product(range(2), inputs), random)
    table = {x: independent(laws[a, tuple(sorted(x))] for a in x) for x in inputs}
    g = equivariant_representation(table)
    for x, row in table.items():
        outputs = (tuple(map(g, etas, x, [x] * n, strict=True)) for etas in sequences(GRID, n))
        assert frequencies(outputs) == row


@given(st.integers(2, 4), randoms)
def test_one_changed_row_yields_a_true_witness(n, random):
    table = {x: {0: Fraction(1, 2), 1: Fraction(1, 2)} for x in sequences(3, n)}
    table[random.choice([x for x in table if len(set(x)) > 1])] = {2: 1}
    witness = invariant_representation(table)
    assert isinstance(witness, Asymmetry) and not witness
    moved = Permutations(n).act(witness.permutation, witness.x)
    assert table[witness.x][witness.y] != table[moved].get(witness.y, 0)


def test_ties_may_not_be_broken_by_position():
    witness = equivariant_representation({(0, 0): {(0, 1): 1}})
    assert (witness.permutation, witness.x, witness.permuted_y) == ((1, 0), (0, 0), (1, 0))


def test_dependent_outputs_have_no_representation():
    witness = equivariant_representation({(0, 0): {(0, 0): 0.5, (1, 1): 0.5}})
    assert witness == Dependence((0, 0), (0, 0), Fraction(1, 2), Fraction(1, 4))


def test_a_wrong_construction_is_not_returned(monkeypatch):
    monkeypatch.setattr(StepFunction, "with_law", lambda law: StepFunction((0, 1), ("a",)))
    with pytest.raises(ArithmeticError, match="does not reproduce"):
        invariant_representation({(0,): {"a": 0.5, "b": 0.5}})


def test_probabilities_are_read_as_written():
    f = invariant_representation({(0,): {"a": 0.1, "b": "1/5", "never": 0, "c": "0.7"}})
    assert f.law((0,)) == {"a": Fraction(1, 10), "b": Fraction(1, 5), "c": Fraction(7, 10)}


@given(st.lists(st.integers(0, 2), min_size=1, max_size=5))
def test_the_urn_law_is_that_of_a_uniform_shuffle(x):
    group = Permutations(len(x))
    uniform = dict.fromkeys(group.elements, Fraction(1, group.order))
    assert urn_law(x) == image(uniform, lambda g: group.act(g, x))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({}, "non-empty dict"),
        ({(): {0: 1}}, "non-empty tuple"),
        ({(0,): {0: 1}, (0, 0): {0: 1}}, "one length"),
        ({(0, 1): {0: 1}}, r"none for \(1, 0\)"),
        ({(0,): [0.5, 0.5]}, "must be a dict"),
        ({(0,): {}}, "sums to 0"),
        ({(0,): {0: 0.5, 1: 0.6}}, "sums to 11/10"),
        ({(0,): dict.fromkeys("abc", 1 / 3)}, "such as '1/3'"),
        ({(0,): {0: 1.5, 1: -0.5}}, "negative"),
        ({(0,): {0: float("nan")}}, "not a probability"),
        ({(0,): {0: "1e999999999"}}, "not a probability"),
        ({(0, "a"): {0: 1}, ("a", 0): {0: 1}}, "cannot be sorted"),
        ({x: {0: 1} for x in itertools.permutations(map(frozenset, "ab"))}, "cannot be sorted"),
    ],
)
def test_bad_tables(table, message):
    with pytest.raises(InputError, match=message):
        invariant_representation(table)


def test_bad_arguments():
    with pytest.raises(InputError, match="tuples of length 1"):
        equivariant_representation({(0,): {0: 1}})
    f = invariant_representation({(0,): {0: 1}})
    with pytest.raises(InputError, match=r"in \[0, 1\]"):
        f(1.5, [0])
    with pytest.raises(InputError, match="no input"):
        f(0.5, [1])
    with pytest.raises(InputError, match="at least one element"):
        f(0.5, [])
    with pytest.raises(InputError, match="negative count"):
        f(0.5, {0: 1, 1: -1})
    with pytest.raises(InputError, match="neither a sequence"):
        f(0.5, 0)
