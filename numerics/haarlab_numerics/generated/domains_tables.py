"""Whether arguments lie in a function's domain. NaN never does.

Written by `haarlab generate` from `haarlab.formulas.domains`. Do not edit.
"""

# fmt: off

# Each argument's lower bound and whether it may be infinite; joint conditions. Claim: chi.mgf.
LOG_CHI_MGF = (
    (
        ('k', '>', 0, False),
        ('a', '', 0, False),
    ),
    (),
)

# Each argument's lower bound and whether it may be infinite; joint conditions. Claim: t-test.two-
# sided.
LOG_E_T = (
    (
        ('t', '', 0, True),
        ('df', '>=', 0, False),
        ('n_eff', '>', 0, False),
        ('delta', '', 0, False),
        ('delta0', '', 0, False),
    ),
    ('df + |t| > 0',),
)

# Each argument's lower bound and whether it may be infinite; joint conditions. Claim: t-test.two-
# sided.
LOG_E_T_TWO_SIDED = (
    (
        ('t', '', 0, True),
        ('df', '>=', 0, False),
        ('n_eff', '>', 0, False),
        ('delta', '', 0, False),
    ),
    ('df + |t| > 0',),
)

# Each argument's lower bound and whether it may be infinite; joint conditions. Claim:
# t-test.gaussian-prior.
LOG_E_T_GAUSSIAN = (
    (
        ('t', '', 0, True),
        ('df', '>=', 0, False),
        ('n_eff', '>', 0, False),
        ('scale', '>', 0, False),
    ),
    ('df + |t| > 0',),
)

# Each argument's lower bound and whether it may be infinite; joint conditions. Claim:
# t-test.gaussian-prior.
LOG_E_T_MOMENT = (
    (
        ('t', '', 0, True),
        ('df', '>=', 0, False),
        ('n_eff', '>', 0, False),
        ('scale', '>', 0, False),
    ),
    ('df + |t| > 0',),
)

# Each argument's lower bound and whether it may be infinite; joint conditions. Claim:
# t-test.gaussian-prior.
LOG_E_T_CAUCHY = (
    (
        ('t', '', 0, True),
        ('df', '>=', 0, False),
        ('n_eff', '>', 0, False),
        ('scale', '>', 0, False),
    ),
    ('df + |t| > 0',),
)

# Each argument's lower bound and whether it may be infinite; joint conditions. Claim: nct.density.
NCT_LOGPDF = (
    (
        ('t', '', 0, True),
        ('df', '>', 0, False),
        ('nc', '', 0, False),
    ),
    (),
)

# Each argument's lower bound and whether it may be infinite; joint conditions. Claim:
# hotelling.likelihood-ratio.
LOG_E_HOTELLING = (
    (
        ('t2', '>=', 0, True),
        ('n', '>', 0, False),
        ('d', '>=', 1, False),
        ('gamma', '>=', 0, False),
    ),
    ('n > d',),
)
