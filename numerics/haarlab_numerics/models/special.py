"""The functions that a model's code for NumPy asks for by name."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np


def _scipy(name: str) -> Callable[..., Any]:
    def function(*arguments: Any) -> Any:
        from scipy import special  # slow to import, and few models need it

        return getattr(special, name)(*arguments)

    return function


def _log_add(a: Any, b: Any) -> Any:
    # Several times faster than numpy.logaddexp.
    return np.maximum(a, b) + np.log1p(np.exp(np.fmax(-np.abs(a - b), -700)))


def _log_besselk(order: Any, z: Any) -> Any:
    far = np.log(np.pi / (2 * z)) / 2 + (4 * order**2 - 1) / (8 * z)  # SciPy gives NaN past 1e9
    return np.where(z > 1e8, far, np.log(_scipy("kve")(order, z))) - z


def _log_besseli(order: Any, z: Any) -> Any:
    size = np.abs(z)
    far = -np.log(2 * np.pi * size) / 2 - (4 * order**2 - 1) / (8 * size)
    return np.where(size > 1e8, far, np.log(np.abs(_scipy("ive")(order, z)))) + size


IN_FLOATS: dict[str, Callable[..., Any]] = {
    "choose": lambda test, above, otherwise: np.where(test > 0, above, otherwise),
    "log_add": _log_add,
    "log_expm1": lambda z: np.maximum(z, 0) + np.log(-np.expm1(-np.abs(z))),  # log |exp(z) - 1|
    "log_gamma": lambda z: math.lgamma(z) if np.ndim(z) == 0 else _scipy("gammaln")(z),
    "log_erfc": lambda z: np.log(2) + _scipy("log_ndtr")(-np.sqrt(2) * z),
    "log_besselk": _log_besselk,
    "log_besseli": _log_besseli,
    "besselk": _scipy("kv"),
    "besseli": _scipy("iv"),
    "besselj": _scipy("jv"),
    "binomial": _scipy("binom"),
    "erfi": _scipy("erfi"),
    "hyp2f1": _scipy("hyp2f1"),
    "digamma": _scipy("digamma"),
    "polygamma": _scipy("polygamma"),
    "zeta": _scipy("zeta"),
    "lowergamma": lambda a, z: _scipy("gammainc")(a, z) * _scipy("gamma")(a),
    "uppergamma": lambda a, z: _scipy("gammaincc")(a, z) * _scipy("gamma")(a),
    "floor": np.floor,
    "ceiling": np.ceil,
}
