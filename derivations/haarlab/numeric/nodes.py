"""An expression compiled for repeated evaluation in balls, at Arb's current precision."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from operator import add, mul
from typing import Any

import sympy as sp
from flint import acb, arb, fmpq

from haarlab.numeric.balls import fraction
from haarlab.numeric.failures import OutOfTime
from haarlab.numeric.functions import NAN, QUICK, RECIPROCALS
from haarlab.reading.literal import evaluated
from haarlab.reading.sizes import digits_of_constants

Function = Callable[[acb], acb]
Compile = Callable[[sp.Basic], "Node"]


@dataclass(frozen=True)
class Scope:
    """The symbols' values, and how hard to work."""

    values: Mapping[sp.Symbol, fmpq | acb]
    digits: int
    #: In CPU time of the process, so that a busy machine gives the same verdicts.
    deadline: float = math.inf
    #: Use other nodes, cuts and windows throughout, to confirm an earlier result.
    second_opinion: bool = False
    #: Inside a multiple integral, where the cost of each variable multiplies.
    in_a_nest: bool = False

    @property
    def bits(self) -> int:
        return math.ceil(self.digits * math.log2(10))

    @property
    def tolerance(self) -> arb:
        return arb((1, -self.bits))

    def where(self, symbol: sp.Symbol, value: fmpq | acb) -> Scope:
        values = {**self.values, symbol: value}
        return Scope(values, self.digits, self.deadline, self.second_opinion, self.in_a_nest)

    def finer(self, extra_digits: int) -> Scope:
        return replace(self, digits=self.digits + extra_digits)

    def check_time(self) -> None:
        if time.process_time() > self.deadline:
            raise OutOfTime("the time allowed for it ran out")


class Node:
    """One operation of an expression."""

    #: Whether its own ball is a proof. Quadrature and extrapolation only estimate their error.
    rigorous = True
    #: Whether it is quick at any size of argument.
    quick = True

    def __init__(self, expression: sp.Basic, parts: Sequence[Node] = ()) -> None:
        self.expression = expression
        self.parts = parts
        self.free: frozenset[sp.Symbol] = frozenset().union(*(part.free for part in parts))
        self.rigorous = self.rigorous and all(part.rigorous for part in parts)
        self.quick = self.quick and all(part.quick for part in parts)

    @cached_property
    def scale_bits(self) -> int:
        """How much farther out to look, for what a huge or a tiny constant holds back."""
        return 4 * digits_of_constants(self.expression)

    def value(self, scope: Scope) -> acb:
        raise NotImplementedError

    def function_of(self, variable: sp.Symbol, scope: Scope) -> Function:
        """The node as a function of one variable. What does not depend on it is computed now."""
        if variable in self.free:
            return self._varying(variable, scope)
        value = self.value(scope)
        return lambda _: value

    def _varying(self, variable: sp.Symbol, scope: Scope) -> Function:
        return lambda x: self.value(scope.where(variable, x))

    def used(self, scope: Scope) -> Iterator[Node]:
        """The parts whose values make up this one's."""
        return iter(())


class Constant(Node):
    def __init__(self, expression: sp.Basic, compute: Callable[[], acb]) -> None:
        super().__init__(expression)
        self.compute = compute

    def value(self, scope: Scope) -> acb:
        return self.compute()


class Variable(Node):
    def __init__(self, symbol: sp.Symbol) -> None:
        super().__init__(symbol)
        self.free = frozenset([symbol])

    def value(self, scope: Scope) -> acb:
        return acb(scope.values[self.expression])

    def _varying(self, variable: sp.Symbol, scope: Scope) -> Function:
        return _identity


def _identity(x: acb) -> acb:
    return x


class Call(Node):
    def __init__(self, expression: sp.Basic, function: Any, parts: Sequence[Node]) -> None:
        self.quick = function in QUICK.values() or function in RECIPROCALS.values()
        super().__init__(expression, parts)
        self.function = function

    def value(self, scope: Scope) -> acb:
        return self.function(*[part.value(scope) for part in self.parts])

    def used(self, scope: Scope) -> Iterator[Node]:
        return iter(self.parts)

    def _varying(self, variable: sp.Symbol, scope: Scope) -> Function:
        # This is the inner loop of every integral, so the common shapes get closures of their own.
        apply = self.function
        fixed = [part for part in self.parts if variable not in part.free]
        moving = [part._varying(variable, scope) for part in self.parts if variable in part.free]
        if apply is QUICK[sp.Add] or apply is QUICK[sp.Mul]:
            constant = apply(*[part.value(scope) for part in fixed]) if fixed else None
            return _folded(add if apply is QUICK[sp.Add] else mul, constant, moving)
        first = moving[0]
        if len(self.parts) == 1:
            return apply if first is _identity else lambda x: apply(first(x))
        if len(self.parts) == 2 and fixed == [self.parts[1]]:
            second = fixed[0].value(scope)
            return lambda x: apply(first(x), second)
        arguments = [part.function_of(variable, scope) for part in self.parts]
        return lambda x: apply(*[argument(x) for argument in arguments])


class Jump(Call):
    """A step function. A ball around 3/3 straddles the step, so exact arithmetic decides there."""

    @cached_property
    def _keeps_rationals(self) -> bool:
        inner = self.expression.args[0].atoms(sp.Function, sp.Integral, sp.Sum)
        return all(isinstance(part, sp.floor | sp.ceiling | sp.frac | sp.Abs) for part in inner)

    def value(self, scope: Scope) -> acb:
        value = super().value(scope)
        if value.is_exact() or not self._keeps_rationals:
            return value
        exact = {}
        for symbol in self.free:
            given = scope.values[symbol]
            if isinstance(given, acb) and not given.real.is_integer():
                return value
            exact[symbol] = sp.Rational(
                str(given if isinstance(given, fmpq) else given.real.fmpz())
            )
        argument = evaluated(self.expression.args[0].xreplace(exact))
        if not argument.is_Rational:
            return value
        result = self.expression.func(argument, *self.expression.args[1:])
        return acb(fraction(result)) if result.is_Rational else value

    def _varying(self, variable: sp.Symbol, scope: Scope) -> Function:
        quick = super()._varying(variable, scope)
        return lambda x: y if (y := quick(x)).is_exact() else self.value(scope.where(variable, x))


def _folded(combine: Any, constant: acb | None, parts: Sequence[Function]) -> Function:
    """A sum or a product, as a balanced tree of closures."""
    whole = parts[0]
    if len(parts) > 1:
        left, right = _folded(combine, None, parts[::2]), _folded(combine, None, parts[1::2])
        whole = lambda x: combine(left(x), right(x))  # noqa: E731
    if constant is None:
        return whole
    if whole is _identity:
        return partial(combine, constant)
    return lambda x: combine(constant, whole(x))


class Cases(Node):
    """Piecewise, with its parts as value, condition, value, ... Only the chosen case is used."""

    def used(self, scope: Scope) -> Iterator[Node]:
        for value, condition in zip(self.parts[::2], self.parts[1::2], strict=True):
            truth = condition.value(scope)
            if truth != 0 or not truth.is_finite():
                yield value if truth.is_finite() else condition
                return

    def value(self, scope: Scope) -> acb:
        chosen = next(self.used(scope), None)
        return NAN if chosen is None else chosen.value(scope)

    def _varying(self, variable: sp.Symbol, scope: Scope) -> Function:
        conditions = [part.function_of(variable, scope) for part in self.parts[1::2]]
        case = cache(lambda index: self.parts[2 * index].function_of(variable, scope))

        def choose(x: acb) -> acb:
            for index, condition in enumerate(conditions):
                truth = condition(x)
                if not truth.is_zero():
                    return case(index)(x) if truth.is_finite() else NAN
            return NAN

        return choose
