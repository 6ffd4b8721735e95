# Each of brms's algorithms. The script knows nothing of Kemiri.
library(brms)

set.seed(1)
rows <- data.frame(x = rnorm(200))
rows$y <- rnorm(200, 1 + 2 * rows$x)
exact <- coef(summary(lm(y ~ x, rows)))
fit <- function(algorithm, ...) brm(y ~ x, rows, backend = "cmdstanr", algorithm = algorithm, seed = 1, ...)

for (algorithm in c("sampling", "pathfinder", "laplace", "meanfield", "fullrank")) {
  found <- fit(algorithm)
  print(summary(found))
  stopifnot(
    abs(fixef(found)[, "Estimate"] - exact[, 1]) < 0.25 * exact[, 2],
    abs(fixef(found)[, "Est.Error"] / exact[, 2] - 1) < 0.2,
    ncol(posterior_predict(found, ndraws = 5)) == 200
  )
}

fixed <- fit("fixed_param", chains = 1, iter = 20, init = list(list(b = array(3), Intercept = 0, sigma = 1)))
stopifnot(as_draws_df(fixed)$b_x == 3)
