"""Reads the folders of draws named on the command line with ArviZ and CmdStanPy."""

import sys
from pathlib import Path

import arviz
import cmdstanpy

for folder in sys.argv[1:]:
    files = [str(file) for file in sorted(Path(folder).glob("*.csv"))]
    posterior = arviz.from_cmdstan(files).posterior
    assert posterior["theta"].shape == (4, 1000) and posterior["w"].shape == (4, 1000, 3), posterior
    assert abs(float(posterior["theta"].mean()) - 0.25) < 0.015
    assert abs(cmdstanpy.from_csv(files).stan_variable("theta") - posterior["theta"].values.ravel()).max() < 1e-12
