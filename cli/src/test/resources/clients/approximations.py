"""CmdStanPy's approximations, profiles and formatting. The script knows nothing of Kemiri."""

from pathlib import Path

import numpy as np
from cmdstanpy import CmdStanModel, from_csv
from cmdstanpy.compilation import format_stan_file

PROGRAM = """
parameters { vector[2] z; }
model { profile("all") { z ~ multi_normal([1, -1]', [[1, 0.8], [0.8, 1]]); } }
generated quantities { real total = sum(z); }
"""
Path("pair.stan").write_text(PROGRAM)
model = CmdStanModel(stan_file="pair.stan")


def check(z, sd, count=1000):
    assert z.shape == (count, 2), z.shape
    assert np.allclose(z.mean(axis=0), [1, -1], atol=0.2) and np.allclose(z.std(axis=0), sd, rtol=0.15), z.std(axis=0)


paths = model.pathfinder(seed=1, save_profile=True, output_dir="out")
check(paths.z, 1)
assert paths.is_resampled and set(paths.method_variables()) == {"lp_approx__", "lp__", "path__"}
assert Path(paths._runset.profile_files[0]).read_text().splitlines()[1].startswith("all,")
check(from_csv(paths._runset.csv_files).z, 1)
check(model.pathfinder(seed=1, num_paths=1, draws=800).z, 1, 800)
check(model.pathfinder(seed=1, num_paths=2, psis_resample=False, inits=[{"z": [0, 0]}, {"z": [3, 1]}], num_threads=2).z, 1, 2000)
check(model.sample(seed=1, chains=2, iter_sampling=500, inits=paths.create_inits(chains=2), show_progress=False).z, 1)

laplace = model.laplace_sample(seed=1)
check(laplace.z, 1)
assert np.allclose(laplace.mode.z, [1, -1], atol=1e-3) and np.ptp(laplace.draws()[:, 0] - laplace.draws()[:, 1]) < 0.01
check(model.laplace_sample(seed=1, mode=model.optimize(seed=1), jacobian=False, draws=900).z, 1, 900)

narrow = model.variational(seed=1, save_latent_dynamics=True)
check(narrow.stan_variable("z", mean=False), 0.6)
assert np.allclose(narrow.variational_params_dict["z[1]"], 1, atol=0.1) and narrow.eta > 0
full = model.variational(seed=1, algorithm="fullrank", adapt_engaged=False, eta=0.5, draws=900)
check(full.stan_variable("z", mean=False), 1, 900)
again = model.generate_quantities(previous_fit=full).stan_variable("total")
assert np.allclose(again, full.stan_variable("total", mean=False), atol=1e-5)

format_stan_file("pair.stan", overwrite_file=True, canonicalize=True)
assert Path("pair.stan").read_text() == PROGRAM
