"""What an evaluator raises in place of a number that it cannot vouch for."""


class DomainError(ValueError):
    """An argument lies outside the function's domain. The message gives the domain."""


class PrecisionError(ArithmeticError):
    """The digits asked for could not be reached."""
