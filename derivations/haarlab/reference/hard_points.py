"""Points where implementations tend to fail, and ordinary ones to compare them with.

- cancellation: the data point against the alternative, or the value is near 0
- overflow: a factor of the textbook formula leaves the range of a float
- tail: a very small or very large argument
- seam: at and beside values where libraries change their method, or a gamma function overflows

Every number here is a float exactly, so that every language reads the same input.
"""

from collections.abc import Iterator
from itertools import product

from haarlab.reference.points import Point, grid
from haarlab_numerics.catalog import Function

_TINY = "0.00000095367431640625"  # 2^-20
_Family = tuple[str, dict[str, str]]


def _both_signs(values: str) -> str:
    return ",".join(f"{sign}{value}" for value in values.split(",") for sign in ("-", ""))


def _chi() -> Iterator[_Family]:
    yield "ordinary", {"k": "1,2,3,5,10,30", "a": "-1,-0.5,0,0.5,1,3"}
    yield "cancellation", {"k": "1,5,37,121,1000,10000", "a": f"-30,-13,-10,-3,-2,-{_TINY},{_TINY}"}
    yield "overflow", {"k": "1,30,1000,10000,1000000", "a": "3,10,30,100,1000"}
    yield "tail", {"k": "0.0009765625,0.5,1,30,1000000,1000000000", "a": _both_signs("1,100,10000")}
    yield (
        "seam",
        {"k": "19.5,20,99.5,100,171,172,343,344,499.5,500", "a": _both_signs("1,10,37.5,37.75")},
    )


def _t_statistics() -> Iterator[tuple[str, list[tuple[str, str]], str]]:
    """A kind, pairs of df and n_eff, and values of t."""

    def one_sample(*sizes: int) -> list[tuple[str, str]]:
        return [(str(n - 1), str(n)) for n in sizes]

    yield "ordinary", [*one_sample(5, 10, 30), ("38", "10")], "-2,-0.5,0,1,2.5"
    yield "cancellation", one_sample(30, 100, 300, 1000), f"-10,-4,{_TINY},4,10"
    yield "overflow", one_sample(1000, 10_000, 1_000_000), _both_signs("2.5,40,100")
    yield "tail", one_sample(2, 3, 30), _both_signs("100,1000000")
    yield "seam", one_sample(20, 100, 343, 344, 500), _both_signs("5,5.25,15,15.25")


def _t_test(**others: str) -> Iterator[_Family]:
    for kind, sizes, t in _t_statistics():
        for df, n_eff in sizes:
            yield kind, {"t": t, "df": df, "n_eff": n_eff, **others}


def _point_t_test() -> Iterator[_Family]:
    yield from _t_test(delta="-0.5,0.125,0.5,2")
    near = {"delta": "0.5,0.5009765625", "delta0": "-0.5,0.25,0.4990234375"}
    yield "cancellation", {"t": "-10,1,10", "df": "299", "n_eff": "300", **near}


def _nct() -> Iterator[_Family]:
    yield "ordinary", {"t": "-2,0,1,3", "df": "1,3,10,30", "nc": "-1,0,1,3"}
    yield "cancellation", {"t": "-40,-10,-3", "df": "3,30,100,1000", "nc": "3,10,20"}
    yield "overflow", {"t": "1,10,40", "df": "300,1000,10000,1000000", "nc": "1,10,40"}
    yield "tail", {"t": _both_signs("100,1000000"), "df": "0.5,3,30,1000", "nc": "0,1,100"}
    yield "seam", {"t": f"-3,{_TINY},3,40", "df": "19,20,170,171,342,344", "nc": "1,37.5,37.75"}


def _hotelling() -> Iterator[_Family]:
    yield "ordinary", {"t2": "0,1,5,20", "n": "5,10,30", "d": "1,2,4", "gamma": "0.125,1"}
    yield "cancellation", {"t2": f"{_TINY},5", "n": "10,1000", "d": "2,4", "gamma": f"{_TINY},1"}
    yield "overflow", {"t2": "20,1000,10000", "n": "1000,100000", "d": "2,50", "gamma": "0.125,4"}
    yield "tail", {"t2": "1000,1000000000", "n": "5,30", "d": "1,4", "gamma": "1,100,10000"}
    yield "seam", {"t2": "5,1000", "n": "171,172,343,344", "d": "2,170", "gamma": "1,4"}


def _column(n: int, step: int, mean: float = 0, spread: float = 1) -> list[float]:
    """Scattered multiples of 1/16, the same on every machine."""
    return [mean + spread * ((step * i * i + 3 * i) % 37 - 18) / 16 for i in range(1, n + 1)]


def _text(*columns: list[float]) -> str:
    return str([list(row) for row in zip(*columns, strict=True)])


# A kind, the number of rows, and the mean of the outcome.
_DATA_SETS = (
    ("ordinary", 4, 0.5),
    ("ordinary", 12, 0.25),
    ("cancellation", 12, 1e8),
    ("cancellation", 300, -0.5),
    ("overflow", 1000, 2),
    ("tail", 4, 1e4),
    ("seam", 20, 0.5),
    ("seam", 344, 0.5),
)


def _lower_triangular() -> Iterator[_Family]:
    for kind, n, mean in _DATA_SETS:
        x = _text(_column(n, 5, mean), _column(n, 11, mean))
        yield kind, {"x": x, "delta": "0.5,1;-0.25,0.5;0,2;3,-3", "delta0": "0;0.25,0"}


def _regression() -> Iterator[_Family]:
    for kind, n, mean in _DATA_SETS:
        x, slope = _column(n, 7), max(-2, min(2, mean))
        y = [slope * a + b for a, b in zip(x, _column(n, 5, mean), strict=True)]
        data = {"y": str(y), "x": str(x), "z": _text([1.0] * n, _column(n, 11))}
        yield kind, {**data, "delta": "-0.5,0.125,0.5,3", "delta0": "0,0.25"}


def _prior() -> Iterator[_Family]:
    return _t_test(scale="0.125,0.75", alternative="two-sided,greater,less")


_FAMILIES = {
    "log_chi_mgf": _chi,
    "log_e_t": _point_t_test,
    "log_e_t_two_sided": lambda: _t_test(delta="0.125,0.5,2"),
    "log_e_t_gaussian": _prior,
    "log_e_t_cauchy": _prior,
    "log_e_t_moment": _prior,
    "log_e_lower_triangular": _lower_triangular,
    "log_e_regression": _regression,
    "log_e_hotelling": _hotelling,
    "nct_logpdf": _nct,
}


def hard_points(function: Function) -> dict[Point, str]:
    """The function's built-in points, each with its kind."""
    points: dict[Point, str] = {}
    for kind, values in _FAMILIES[function.name]():
        for point in product(*grid(function, values).axes):  # type: ignore[call-overload]
            points.setdefault(point, kind)
    return points
