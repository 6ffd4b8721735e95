"""A script as a CmdStanPy user writes one. It knows nothing of Kemiri: only CMDSTAN is set."""

from pathlib import Path

import numpy as np
from cmdstanpy import CmdStanModel, from_csv

Path("parts").mkdir(exist_ok=True)
Path("parts/prior.stan").write_text("real prior_lpdf(real p) { return beta_lpdf(p | 1, 1); }")
Path("my coin.stan").write_text("""
functions {
  #include prior.stan
}
data { int<lower=0> N; array[N] int<lower=0, upper=1> y; }
parameters { real<lower=0, upper=1> theta; simplex[3] w; }
model { theta ~ prior(); y ~ bernoulli(theta); w ~ dirichlet([2, 3, 5]'); }
generated quantities {
  array[N] int again = bernoulli_rng(rep_vector(theta, N));
  matrix[2, 3] m = [[1, 2, 3], [4, 5, 6]];
  array[2] tuple(int, vector[2]) t = {(1, [2, 3]'), (4, [5, 6]')};
}
""")
model = CmdStanModel(stan_file="my coin.stan", stanc_options={"include-paths": ["parts"], "warn-pedantic": True})
assert model.src_info()["parameters"]["w"] == {"type": "real", "dimensions": 1}
data = {"N": 10, "y": [0, 1, 0, 0, 0, 0, 0, 0, 0, 1]}

fit = model.sample(data, chains=4, seed=1, output_dir="out", show_progress=False)
theta = fit.stan_variable("theta")  # Beta(3, 9)
assert theta.shape == (4000,) and abs(theta.mean() - 0.25) < 0.015 and abs(theta.std() - 0.120) < 0.01
assert fit.stan_variable("m")[0].tolist() == [[1, 2, 3], [4, 5, 6]]
assert fit.stan_variable("t")[0, 1][0] == 4 and list(fit.stan_variable("t")[0, 1][1]) == [5, 6]
assert fit.divergences.tolist() == [0, 0, 0, 0] and fit.step_size.shape == (4,) and fit.inv_metric.shape == (4, 3)
summary = fit.summary(percentiles=(10, 50))
assert abs(summary.loc["theta", "10%"] - np.quantile(theta, 0.1)) < 1e-5 and summary.loc["w[2]", "R_hat"] < 1.01
assert "no problems detected" in fit.diagnose()
assert np.array_equal(from_csv(fit.runset.csv_files).stan_variable("theta"), theta)

apart = model.sample(data, chains=2, seed=1, force_one_process_per_chain=True, show_progress=False)
assert np.array_equal(apart.stan_variable("theta"), theta[:2000])

tuned = model.sample(data, chains=2, seed=2, metric="dense_e", iter_warmup=150, iter_sampling=100, thin=3, save_warmup=True,
                     inits=[{"theta": 0.1}, {"theta": 0.9}], adapt_delta=0.9, max_treedepth=6, save_latent_dynamics=True)
assert tuned.draws(inc_warmup=True).shape[:2] == (50 + 34, 2) and tuned.inv_metric.shape == (2, 3, 3)
again = model.sample(data, chains=2, adapt_engaged=False, iter_warmup=0, iter_sampling=20, step_size=0.25,
                     inv_metric=list(tuned.inv_metric), show_progress=False)
assert again.step_size.tolist() == [0.25, 0.25] and np.allclose(again.inv_metric, tuned.inv_metric)
assert "no problems detected" not in again.diagnose()

for algorithm in ("LBFGS", "BFGS", "Newton"):
    assert abs(model.optimize(data, algorithm=algorithm, seed=1).theta - 0.2) < 1e-3
assert abs(model.optimize(data, jacobian=True, save_iterations=True, seed=1).theta - 0.25) < 1e-3

fixed = model.sample(data, fixed_param=True, chains=1, inits={"theta": 0.7}, seed=1, show_progress=False)
assert set(fixed.stan_variable("theta")) == {0.7} and abs(fixed.stan_variable("again").mean() - 0.7) < 0.02

quantities = model.generate_quantities(data, previous_fit=fit, seed=1)
assert np.corrcoef(quantities.stan_variable("again").sum(axis=1), theta)[0, 1] > 0.5
assert model.generate_quantities(data, previous_fit=tuned).stan_variable("again").shape == (68, 10)

assert abs(model.log_prob({"theta": 0.5, "w": [0.2, 0.3, 0.5]}, data)["g_theta"][0] - (3 - 12 * 0.5)) < 1e-6
assert model.diagnose(data=data)["error"].abs().max() < 1e-6

for call, error, phrase in [
    (lambda: model.sample({"N": 2, "y": [0, 7]}, show_progress=False), RuntimeError, "y[2]"),
    (lambda: Path("bad.stan").write_text("model { x ~ normal(0, 1); }") and CmdStanModel(stan_file="bad.stan"), ValueError, "bad.stan"),
]:
    try:
        call()
    except error as raised:
        assert phrase in str(raised), raised
    else:
        raise AssertionError(f"expected an error about {phrase}")
