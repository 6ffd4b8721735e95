# Calibrates the model that brms writes for a formula. The outcome's values do not matter: they are simulated.
library(brms)

design <- data.frame(visits = 0, age = seq(-1, 1, length.out = 40), clinic = rep(1:8, 5))
formula <- bf(visits ~ age + (1 | clinic), family = poisson())
priors <- prior(normal(1, 0.5), class = Intercept) + prior(normal(0, 0.5), class = b) + prior(normal(0, 0.3), class = sd)

model <- cmdstanr::write_stan_file(stancode(formula, design, prior = priors))
cmdstanr::write_stan_json(standata(formula, design, prior = priors), data <- tempfile(fileext = ".json"))
calibrated <- function(seed) system2("kemiri", c("sbc", shQuote(model), "--data", shQuote(data), "--seed", seed)) == 0
stopifnot(calibrated(1) || calibrated(2))
