# Writes the reference for LooTest: Rscript sampler/src/test/r/loo.R
# A row for each observation: elpd_loo, p_loo and Pareto k from R's loo, then its log density at each draw.
set.seed(1)
draws <- 400
y <- c(-1.2, -0.3, 0.1, 0.4, 0.9, 1.5, 3, 7)
sigma <- sqrt((length(y) - 1) * var(y) / rchisq(draws, length(y) - 1))
mu <- rnorm(draws, mean(y), sigma / sqrt(length(y)))
log_lik <- round(sapply(y, function(value) dnorm(value, mu, sigma, log = TRUE)), 4)
fit <- suppressWarnings(loo::loo(log_lik, r_eff = 1))
rows <- cbind(fit$pointwise[, c("elpd_loo", "p_loo")], fit$diagnostics$pareto_k, t(log_lik))
file <- "sampler/src/test/resources/org/kemiri/sampler/loo.csv"
writeLines(sprintf("# loo %s: elpd %.12g, se %.12g", packageVersion("loo"), fit$estimates[1, 1], fit$estimates[1, 2]), file)
write.table(rows, file, sep = ",", row.names = FALSE, col.names = FALSE, append = TRUE)
