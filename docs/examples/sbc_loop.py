"""Simulation-based calibration of linear.stan as a loop over CmdStanPy, timed. CMDSTAN chooses what runs the fits."""

import json
import logging
import shutil
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from cmdstanpy import CmdStanModel

SIMULATIONS = int(sys.argv[1]) if len(sys.argv) > 1 else 200
HERE = Path(__file__).parent

logging.disable(logging.WARNING)
data = json.loads((HERE / "linear.json").read_text())
x, rng, ranks = np.array(data["x"]), np.random.default_rng(1), []

with tempfile.TemporaryDirectory() as scratch:
    start = time.perf_counter()
    model = CmdStanModel(stan_file=shutil.copy(HERE / "linear.stan", scratch))
    compiled = time.perf_counter()
    for simulation in range(SIMULATIONS):
        truth = {"alpha": rng.normal(0, 2.5), "beta": rng.normal(), "sigma": abs(rng.normal())}
        y = rng.normal(truth["alpha"] + truth["beta"] * x, truth["sigma"])
        fit = model.sample(data | {"y": y}, chains=1, iter_sampling=990, thin=10, seed=simulation, show_progress=False)
        ranks.append([np.sum(fit.stan_variable(name) < value) for name, value in truth.items()])
    finished = time.perf_counter()

for name, column in zip(truth, np.transpose(ranks)):
    print(f"{name:6} ranks by tenths: {np.bincount(column // 10, minlength=10)}")
print(f"{compiled - start:.1f} s to compile, {finished - compiled:.1f} s for {SIMULATIONS} simulations")
