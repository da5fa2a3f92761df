import itertools

import pytest

from haarlab.errors import InputError
from haarlab.groups import finite
from haarlab.groups.finite import CommonSign, Cycles, Permutations, Signs

GROUPS = [kind(n) for kind in (Permutations, Cycles, Signs, CommonSign) for n in (1, 2, 3)]


def points(group):
    return list(itertools.product((-1, 0, 1, 2), repeat=group.n))


def test_orders():
    orders = [kind(4).order for kind in (Permutations, Cycles, Signs, CommonSign)]
    assert orders == [24, 4, 16, 2]


@pytest.mark.parametrize("group", GROUPS, ids=str)
def test_the_action_is_a_left_action_of_a_group(group):
    x = tuple(range(1, group.n + 1))
    for g, h in itertools.product(group.elements, repeat=2):
        assert group.product(g, h) in group.elements
        assert group.act(group.product(g, h), x) == group.act(g, group.act(h, x))
        assert group.product(g, group.inverse(g)) == group.identity
    assert group.act(group.identity, x) == x


@pytest.mark.parametrize("group", GROUPS, ids=str)
def test_the_maximal_invariant_labels_orbits_one_to_one(group):
    orbits = group.orbits(points(group))
    labels = [{group.maximal_invariant(x) for x in orbit} for orbit in orbits]
    assert all(len(label) == 1 for label in labels)
    assert len(set().union(*labels)) == len(orbits)


@pytest.mark.parametrize("group", GROUPS, ids=str)
def test_orbit_and_stabiliser_share_out_the_group(group):
    for x in points(group):
        assert set(group.orbit(x)) == {group.act(g, x) for g in group.elements}
        assert len(group.orbit(x)) * len(group.stabiliser(x)) == group.order


def test_bad_input(monkeypatch):
    with pytest.raises(InputError, match="length 1 or more"):
        Permutations(0)
    with pytest.raises(InputError, match="length 3"):
        Cycles(3).orbit((1, 2))
    monkeypatch.setattr(finite, "MAX_ORDER", 100)
    with pytest.raises(InputError, match="too large"):
        _ = Permutations(20).elements
