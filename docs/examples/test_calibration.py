"""Calibrates linear.stan against a generator written in NumPy. Run it with pytest."""

import json
import subprocess
from pathlib import Path

import numpy as np

MODEL, DATA = Path(__file__).with_name("linear.stan"), Path(__file__).with_name("linear.json")
X = np.array(json.loads(DATA.read_text())["x"])


def simulate(rng):
    alpha, beta, sigma = rng.normal(0, 2.5), rng.normal(), abs(rng.normal())
    return {"alpha": alpha, "beta": beta, "sigma": sigma, "y": rng.normal(alpha + beta * X, sigma).tolist()}


def test_linear_is_calibrated(tmp_path):
    rng, datasets = np.random.default_rng(1), tmp_path / "datasets.jsonl"
    datasets.write_text("\n".join(json.dumps(simulate(rng)) for _ in range(1000)))
    assert subprocess.run(["kemiri", "sbc", MODEL, "--data", DATA, "--datasets", datasets]).returncode == 0
