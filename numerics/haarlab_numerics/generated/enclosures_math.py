"""What the ball evaluators sum or integrate where Arb's own functions stall.

Written by `haarlab generate` from `haarlab.formulas.enclosures`. Do not edit.
"""


def log_e_t_gaussian_powers(
    u_squared: float,
    df: float,
    n_eff: float,
    variance: float,
) -> tuple[float, float, float, float]:
    """The squared e-statistic is a product of powers: first their bases, then their exponents.
    Rational arguments keep them rational.

    Claim: t-test.gaussian-prior
    Formula: -u_squared*(1 - 1/(n_eff*variance + 1)) + 1; 1/(n_eff*variance + 1); -df - 1; 1
    """
    return 1 - u_squared * (1 - 1 / (n_eff * variance + 1)), 1 / (n_eff * variance + 1), -df - 1, 1


def log_e_t_moment_powers(
    u_squared: float,
    df: float,
    n_eff: float,
    variance: float,
) -> tuple[float, ...]:
    """The squared e-statistic is a product of powers: first their bases, then their exponents.
    Rational arguments keep them rational.

    Claim: t-test.moment-prior
    Formula: -u_squared*(1 - 1/(n_eff*variance + 1)) + 1; 1/(n_eff*variance + 1);
    df*u_squared*(1 - 1/(n_eff*variance + 1)) + 1; -df - 3; 3; 2
    """
    part1 = 1 - 1 / (n_eff * variance + 1)
    return (
        1 - u_squared * part1,
        1 / (n_eff * variance + 1),
        df * u_squared * part1 + 1,
        -df - 3,
        3,
        2,
    )
