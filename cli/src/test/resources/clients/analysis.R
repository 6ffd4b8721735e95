# A script as a CmdStanR user writes one. It knows nothing of Kemiri: only CMDSTAN is set.
library(cmdstanr)

model <- cmdstan_model(write_stan_file(dir = ".", "
data { int<lower=0> N; array[N] int<lower=0, upper=1> y; }
parameters { real<lower=0, upper=1> theta; }
model { y ~ bernoulli(theta); }
generated quantities { array[N] int again = bernoulli_rng(rep_vector(theta, N)); }
"))
data <- list(N = 10, y = c(0, 1, 0, 0, 0, 0, 0, 0, 0, 1))
stopifnot(model$check_syntax(pedantic = TRUE), names(model$variables()$parameters) == "theta")

fit <- model$sample(data, seed = 1, chains = 4, parallel_chains = 2, refresh = 0)
stopifnot(
  abs(fit$summary("theta")$mean - 0.25) < 0.015,
  sum(fit$diagnostic_summary()$num_divergent) == 0,
  length(fit$inv_metric()) == 4,
  nrow(fit$time()$chains) == 4,
  grepl("no problems detected", fit$cmdstan_diagnose()$stdout),
  abs(model$optimize(data, seed = 1)$mle("theta") - 0.2) < 1e-3,
  dim(model$generate_quantities(fit, data = data, seed = 1)$draws()) == c(1000, 4, 10),
  all(model$sample(data, chains = 1, fixed_param = TRUE, init = list(list(theta = 0.5)))$draws("theta") == 0.5),
  abs(model$diagnose(data)$gradients()$error) < 1e-6,
  suppressWarnings(model$sample(list(N = 2, y = c(0, 7)), chains = 1)$return_codes()) != 0
)
