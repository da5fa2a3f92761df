# Adds BayesFactor's log Bayes factor to a table of log_e_t_cauchy, for `haarlab audit`.
# Usage: Rscript audit_bayesfactor.R POINTS.csv RESULTS.csv
suppressMessages(library(BayesFactor))
files <- commandArgs(trailingOnly = TRUE)
points <- read.csv(files[1])[c("t", "df", "n_eff", "scale", "alternative")]
intervals <- list(`two-sided` = NULL, greater = c(0, Inf), less = c(-Inf, 0))

log_bf <- function(t, df, n_eff, scale, alternative) {
  # The tables hold one sample, or two of equal size.
  sizes <- if (n_eff == df + 1) c(n_eff, 0) else c(2 * n_eff, 2 * n_eff)
  stopifnot(n_eff == df + 1 || df == 4 * n_eff - 2)
  tryCatch(
    suppressWarnings(suppressMessages(
      ttest.tstat(t, sizes[1], sizes[2], nullInterval = intervals[[alternative]], rscale = scale)$bf
    )),
    error = function(error) NA
  )
}

points$log_bf <- do.call(mapply, c(log_bf, points))
write.csv(points, files[2], row.names = FALSE)
