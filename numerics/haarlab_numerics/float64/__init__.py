"""The evaluators in float64.

The code here picks a method, iterates and sums. Every formula and coefficient that it uses is in
`haarlab_numerics.generated`.
"""

from haarlab_numerics.float64.chi import log_chi_mgf as log_chi_mgf
from haarlab_numerics.float64.data import log_e_lower_triangular as log_e_lower_triangular
from haarlab_numerics.float64.data import log_e_regression as log_e_regression
from haarlab_numerics.float64.hotelling import log_e_hotelling as log_e_hotelling
from haarlab_numerics.float64.priors import log_e_t_cauchy as log_e_t_cauchy
from haarlab_numerics.float64.priors import log_e_t_gaussian as log_e_t_gaussian
from haarlab_numerics.float64.priors import log_e_t_moment as log_e_t_moment
from haarlab_numerics.float64.t_test import log_e_t as log_e_t
from haarlab_numerics.float64.t_test import log_e_t_two_sided as log_e_t_two_sided
from haarlab_numerics.float64.t_test import nct_logpdf as nct_logpdf
