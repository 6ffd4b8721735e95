# CmdStanR's approximations, profiles and C++ features. The script knows nothing of Kemiri but its messages.
library(cmdstanr)

model <- cmdstan_model(write_stan_file(dir = ".", '
functions { real twice(real x) { return 2 * x; } }
parameters { vector[2] z; }
model { profile("all") { z ~ multi_normal([1, -1]\', [[1, 0.8], [0.8, 1]]); } }
'))
has <- function(fit, sd) {
  found <- fit$summary("z")
  all(abs(found$mean - c(1, -1)) < 0.2, abs(found$sd / sd - 1) < 0.15)
}
failure <- function(call) tryCatch(call, error = function(e) e$stderr)

paths <- model$pathfinder(seed = 1)
fit <- model$sample(seed = 1, chains = 2, init = paths, refresh = 0)
stopifnot(
  has(paths, 1),
  has(fit, 1),
  has(model$laplace(seed = 1), 1),
  has(model$variational(seed = 1), 0.6),
  has(model$variational(seed = 1, algorithm = "fullrank"), 1),
  fit$profiles()[[2]]$name == "all",
  fit$profiles()[[2]]$total_time > 0,
  grepl("Kemiri writes no C++", failure(model$expose_functions()), fixed = TRUE),
  grepl("Kemiri writes no C++", failure(fit$init_model_methods()), fixed = TRUE),
  model$format()
)
