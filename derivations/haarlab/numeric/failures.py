"""Why an expression has no number at a point."""


class NoValue(ArithmeticError):
    """The message names the part of the expression, and the cause."""


class Undecided(NoValue):
    """The methods gave out. This says nothing about the expression."""


class OutOfTime(Undecided):
    """The time allowed has passed."""


class Undefined(NoValue):
    """A closed form divides by zero, or sits on a pole."""


class Divergent(NoValue):
    """An integral or a sum diverges: to `sign` times infinity, or with no limit if that is 0."""

    def __init__(self, message: str, sign: int = 0) -> None:
        super().__init__(message)
        self.sign = sign
