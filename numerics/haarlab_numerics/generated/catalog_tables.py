"""Each evaluator's claim and closed form, as text.

Written by `haarlab generate` from `haarlab.formulas.catalog`. Do not edit.
"""

# fmt: off

# The claim and the formula of log_chi_mgf. Claim: chi.mgf-1f1.
LOG_CHI_MGF = (
    'chi.mgf-1f1',
    ('log(sqrt(2)·a·Γ(k/2 + 1/2)·hyp1f1(k/2 + 1/2, 3/2, a^2/2)/Γ(k/2) + '
        'hyp1f1(k/2, 1/2, a^2/2))'),
)

# The claim and the formula of log_e_t. Claim: t-test.haar-integral.
LOG_E_T = (
    't-test.haar-integral',
    ('δ0^2·n_eff/2 - δ^2·n_eff/2 + L(df + 1, δ·sqrt(n_eff)·t/sqrt(df + t^2))'
        ' - L(df + 1, δ0·sqrt(n_eff)·t/sqrt(df + t^2))'),
)

# The claim and the formula of log_e_t_two_sided. Claim: t-test.two-sided.
LOG_E_T_TWO_SIDED = (
    't-test.two-sided',
    ('log(exp(-δ^2·n_eff/2)·hyp1f1(df/2 + 1/2, 1/2, δ^2·n_eff·u^2/2)); u = '
        't/sqrt(df + t^2)'),
)

# The claim and the formula of log_e_t_gaussian. Claim: t-test.gaussian-prior.
LOG_E_T_GAUSSIAN = (
    't-test.gaussian-prior',
    ('log(sqrt(ρ)·(1 - q)^(-df/2 - 1/2)) (two-sided); log(sqrt(ρ)·(1 - '
        'q)^(-df/2 - 1/2)·(2 - incomplete_beta(df/2 + 1/2, 1/2, 1 - q))) '
        '(greater, t >= 0); log(sqrt(ρ)·(1 - q)^(-df/2 - '
        '1/2)·incomplete_beta(df/2 + 1/2, 1/2, 1 - q)) (greater, t <= 0); less '
        'is greater at -t; q = u^2·(1 - ρ); ρ = 1/(n_eff·variance + 1); u = '
        't/sqrt(df + t^2); variance = scale^2'),
)

# The claim and the formula of log_e_t_cauchy. Claim: t-test.cauchy-prior.
LOG_E_T_CAUCHY = (
    't-test.cauchy-prior',
    ('log(∫[0..∞](sqrt(2)·scale·(-t^2·(1 - 1/(n_eff·variance + 1))/(df + '
        't^2) + 1)^(-df/2 - 1/2)·exp(-scale^2/(2·variance))/(2·sqrt(π)·variance'
        '^(3/2)·sqrt(n_eff·variance + 1))) dvariance) (two-sided); '
        'log(∫[0..∞](sqrt(2)·scale·(2 - incomplete_beta(df/2 + 1/2, 1/2, '
        '-t^2·(1 - 1/(n_eff·variance + 1))/(df + t^2) + 1))·(-t^2·(1 - '
        '1/(n_eff·variance + 1))/(df + t^2) + 1)^(-df/2 - 1/2)·exp(-scale^2/(2·'
        'variance))/(2·sqrt(π)·variance^(3/2)·sqrt(n_eff·variance + 1))) '
        'dvariance) (greater, t >= 0); log(∫[0..∞](sqrt(2)·scale·(-t^2·(1 - '
        '1/(n_eff·variance + 1))/(df + t^2) + 1)^(-df/2 - '
        '1/2)·exp(-scale^2/(2·variance))·incomplete_beta(df/2 + 1/2, 1/2, '
        '-t^2·(1 - 1/(n_eff·variance + 1))/(df + t^2) + '
        '1)/(2·sqrt(π)·variance^(3/2)·sqrt(n_eff·variance + 1))) dvariance) '
        '(greater, t <= 0); less is greater at -t'),
)

# The claim and the formula of log_e_t_moment. Claim: t-test.moment-prior.
LOG_E_T_MOMENT = (
    't-test.moment-prior',
    ('log(ρ^(3/2)·(1 - q)^(-df/2 - 1/2)·(df·q + 1)/(1 - q)) (two-sided); '
        'log(2·ρ^(3/2)·s·Γ(df/2 + 1)/(sqrt(π)·(1 - q)·Γ(df/2 + 1/2)) + '
        'ρ^(3/2)·(1 - q)^(-df/2 - 1/2)·(2 - incomplete_beta(df/2 + 1/2, 1/2, 1 '
        '- q))·(df·q + 1)/(1 - q)) (greater, t >= 0); log(2·ρ^(3/2)·s·Γ(df/2 + '
        '1)/(sqrt(π)·(1 - q)·Γ(df/2 + 1/2)) + ρ^(3/2)·(1 - q)^(-df/2 - '
        '1/2)·(df·q + 1)·incomplete_beta(df/2 + 1/2, 1/2, 1 - q)/(1 - q)) '
        '(greater, t <= 0); less is greater at -t; s = u·sqrt(1 - ρ); q = '
        'u^2·(1 - ρ); ρ = 1/(n_eff·variance + 1); u = t/sqrt(df + t^2); '
        'variance = scale^2'),
)

# The claim and the formula of log_e_lower_triangular. Claim: lower-triangular.likelihood-
# ratio.product.
LOG_E_LOWER_TRIANGULAR = (
    'lower-triangular.likelihood-ratio.product',
    ('n·‖δ0‖²/2 - n·‖δ‖²/2 - Σ[i = 1..d](L(n - i + 1, δ0[i]·y[i]) + '
        'δ0[i]^2·Σ[j = 1..i - 1](y[j]^2)/2) + Σ[i = 1..d](L(n - i + 1, '
        'δ[i]·y[i]) + δ[i]^2·Σ[j = 1..i - 1](y[j]^2)/2); y = C⁻¹·X′·1; C = '
        'chol(X′·X)'),
)

# The claim and the formula of log_e_regression. Claim: regression.likelihood-ratio.
LOG_E_REGRESSION = (
    'regression.likelihood-ratio',
    ('δ0^2·norm/2 - δ^2·norm/2 + L(k, δ·inner) - L(k, δ0·inner); inner = '
        '⟨r_x, r_y⟩/sqrt(‖r_y‖²); norm = ‖r_x‖²; k = n - d; r_y = '
        '-Z·chol(Z′·Z)′⁻¹·chol(Z′·Z)⁻¹·Z′·y + y; r_x = '
        '-Z·chol(Z′·Z)′⁻¹·chol(Z′·Z)⁻¹·Z′·x + x'),
)

# The claim and the formula of log_e_hotelling. Claim: hotelling.likelihood-ratio.
LOG_E_HOTELLING = (
    'hotelling.likelihood-ratio',
    'log(exp(-γ·n/2)·hyp1f1(n/2, d/2, γ·y2/2)); y2 = n·t2/(n + t2 - 1)',
)

# The claim and the formula of nct_logpdf. Claim: nct.density.
NCT_LOGPDF = (
    'nct.density',
    ('log((t^2/df + 1)^(-df/2 - 1/2)·exp(L(df + 1, nc·t/sqrt(df + t^2)) - '
        'nc^2/2)·Γ(df/2 + 1/2)/(sqrt(π)·sqrt(df)·Γ(df/2)))'),
)
