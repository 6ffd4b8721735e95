"""Writes families.csv: log densities and log tails at hard points, with every derivative. Needs mpmath."""
from functools import cache
from itertools import product
from exact import *

softplus = lambda t: log1p(exp(t))
log1mexp = lambda t: log(-expm1(t)) if t > -1 else log1p(-exp(t))
from_lower = lambda t: (t, log1mexp(t))
from_upper = lambda t: (log1mexp(t), t)
logit = lambda p: log(p) - log1p(-p)
log_normal = lambda z: -z * z / 2 - log(2 * pi) / 2
symmetric = lambda z, thin: from_lower(thin) if z < 0 else from_upper(thin)


def shifted(density, tails):
    return (lambda y, m, s, *p: density((y - m) / s, *p) - log(s)), tails and (lambda y, m, s, *p: tails((y - m) / s, *p))


def converted(family, convert):
    return [f and (lambda y, *p, f=f: f(y, *convert(*p))) for f in family]


def summed(density, first):
    def tails(n, *p):
        return from_lower(log(fsum(exp(density(k, *p)) for k in range(first, int(n) + 1))))
    return density, tails


def lag(z, k):
    return k * k / 2 - k * z + log_phi(z - k)


def lagged_tails(y, m, s, rate):
    z, k = (y - m) / s, rate * s
    if z < 1:
        return from_lower(log(ncdf(z) - exp(lag(z, k))))
    return from_upper(log(ncdf(-z) + exp(lag(z, k))))


def von_mises_tails(y, m, k):
    terms = [besseli(j, k) / besseli(0, k) / j for j in range(1, 140)]
    area = lambda t: t / (2 * pi) + fsum(c * sin((j + 1) * t) for j, c in enumerate(terms)) / pi
    return from_lower(log(area(y - m) - area(-pi - m)))


student = shifted(lambda z, v: -lbeta(v / 2, 0.5) - log(v) / 2 - (v + 1) / 2 * log1p(z * z / v),
                  lambda z, v: symmetric(z, beta_tails(v / 2, mpf(0.5), log(v / z / z))[0] - log(2)))
gamma_family = (lambda y, a, b: a * log(b) - loggamma(a) + (a - 1) * log(y) - b * y, lambda y, a, b: gamma_tails(a, b * y))
inverse_gamma = (lambda y, a, b: gamma_family[0](1 / y, a, b) - 2 * log(y), lambda y, a, b: gamma_tails(a, b / y)[::-1])
beta_family = (lambda y, a, b: (a - 1) * log(y) + (b - 1) * log1p(-y) - lbeta(a, b), lambda y, a, b: beta_tails(a, b, logit(y)))
binomial_logit = (lambda n, N, t: lchoose(N, n) - n * softplus(-t) - (N - n) * softplus(t), lambda n, N, t: beta_tails(N - n, n + 1, -t))
bernoulli_logit = converted(binomial_logit, lambda t: (1, t))
poisson = (lambda n, m: n * log(m) - m - loggamma(n + 1), lambda n, m: gamma_tails(n + 1, m)[::-1])
overdispersed = (lambda n, m, f: lchoose(n + f - 1, n) - n * log1p(f / m) - f * log1p(m / f), lambda n, m, f: beta_tails(f, n + 1, log(f / m)))
beta_binomial = lambda n, N, a, b: lchoose(N, n) + lbeta(n + a, N - n + b) - lbeta(a, b)
beta_negative = lambda n, r, a, b: lbeta(n + r, a + b) - lbeta(r, a) + lchoose(n + b - 1, n)

far = [-1e5, -41.3, -2.2, 0.31, 7.7, 900.1]
scaled = [(0.3, 1.7)]
positive = [1e-170, 1e-9, 0.77, 41.3, 1e9]
counts = [0, 2, 39]

# Each entry: the family's density and tails, the positions of its integers, and grids of (variates, arguments).
FAMILIES = {
    "normal": (shifted(log_normal, lambda z: (log_phi(z), log_phi(-z))), [],
               [(far, scaled), ([1e-199], [(3e-200, 1e-200)]), ([1e200], [(1e199, 2e200)])]),
    "student_t": ([lambda y, v, m, s, f=f: f(y, m, s, v) for f in student], [],
                  [([-1e200, -41.3, 0.3001, 3.9, 1e5], [(v, 0.3, 1.7) for v in [1e-6, 2.5, 300, 0.99e6, 2e7, 1e15]])]),
    "cauchy": (shifted(lambda z: -log(pi) - log1p(z * z), lambda z: symmetric(z, log(atan(1 / abs(z)) / pi))), [],
               [(far + [-1e150, 1e10], scaled)]),
    "logistic": (shifted(lambda z: -softplus(z) - softplus(-z), lambda z: (-softplus(-z), -softplus(z))), [], [(far, scaled)]),
    "double_exponential": (shifted(lambda z: -abs(z) - log(2), lambda z: symmetric(z, -abs(z) - log(2))), [], [(far, scaled)]),
    "skew_double_exponential": (shifted(lambda z, t: log(2 * t * (1 - t)) - 2 * z * (t - (z < 0)),
                                        lambda z, t: from_lower(log(t) + 2 * (1 - t) * z) if z < 0 else from_upper(log1p(-t) - 2 * t * z)),
                                [], [(far, [(0.3, 1.7, 1e-12), (0.3, 1.7, 0.8)])]),
    "gumbel": (shifted(lambda z: -z - exp(-z), lambda z: from_lower(-exp(-z))), [], [([-10.1, -2.2, 7.7, 67, 69, 1e5], scaled)]),
    "skew_normal": (shifted(lambda z, a: log(2) + log_normal(z) + log_phi(a * z), None), [], [(far, [(0.3, 1.7, -20), (0.3, 1.7, 1e-3)])]),
    "exp_mod_normal": ((lambda y, m, s, r: log(r) + lag((y - m) / s, r * s), lagged_tails), [],
                       [([-4e3, -41.3, -2.2, 0.31, 7.7, 40.1], [(0.3, 1.7, r) for r in [0.0023, 0.0024, 1.1, 50, 1e4]]),
                        ([-41.3, 0.31, 7.7], [(0.3, 1.7, 1e-12)])]),
    "lognormal": ((lambda y, m, s: log_normal((log(y) - m) / s) - log(s * y), lambda y, m, s: (log_phi((log(y) - m) / s), log_phi((m - log(y)) / s))),
                  [], [(positive, scaled)]),
    "exponential": (converted(gamma_family, lambda b: (1, b)), [], [(positive, [(1e-160,), (2.1,)])]),
    "gamma": (gamma_family, [], [(positive, [(1e-12, 2.1), (1.2, 2.1), (45, 2.1)]), ([1e-170], [(2.5, 1e-160)]),
                                 ([0.9, 0.996, 0.9962, 1.0002, 1.0038, 1.004], [(2.6e5, 2.6e5), (2.7e5, 2.7e5), (1e10, 1e10)])]),
    "inv_gamma": (inverse_gamma, [], [(positive[1:] + [1e200], [(1e-3, 2.1), (45, 2.1)]), ([0.9, 1.0002], [(1e10, 1e10)])]),
    "chi_square": (converted(gamma_family, lambda v: (v / 2, mpf(0.5))), [], [(positive, [(3.3,)]), ([1.0002e10], [(1e10,)])]),
    "inv_chi_square": (converted(inverse_gamma, lambda v: (v / 2, mpf(0.5))), [], [(positive[1:], [(3.3,)])]),
    "scaled_inv_chi_square": (converted(inverse_gamma, lambda v, s: (v / 2, v * s * s / 2)), [], [([1e-3, 4.001, 1e9], [(3.3, 2), (1e10, 2)])]),
    "weibull": ((lambda y, a, s: log(a / y) + a * log(y / s) - (y / s) ** a, lambda y, a, s: from_upper(-(y / s) ** a)), [],
                [(positive[:4], [(1e-4, 1.7), (1.3, 1.7)]), ([1e-8, 1.69, 1.9], [(50, 1.7)])]),
    "frechet": ((lambda y, a, s: log(a / y) + a * log(s / y) - (s / y) ** a, lambda y, a, s: from_lower(-(s / y) ** a)), [],
                [([0.03, 1.69, 1e9, 1e250], [(1e-4, 1.7), (1.3, 1.7)])]),
    "rayleigh": ((lambda y, s: log(y / s / s) - (y / s) ** 2 / 2, lambda y, s: from_upper(-(y / s) ** 2 / 2)), [], [(positive, [(1.7,)])]),
    "loglogistic": ((lambda y, s, b: log(b / y) + b * log(y / s) - 2 * softplus(b * log(y / s)), lambda y, s, b: from_upper(-softplus(b * log(y / s)))),
                    [], [(positive, [(1.7, 0.3), (1.7, 80)])]),
    "pareto": ((lambda y, m, a: log(a / y) + a * log(m / y), lambda y, m, a: from_upper(a * log(m / y))), [],
               [([1.7 + 1e-13, 2.5, 2.6, 1e200], [(1.7, 1e-9), (1.7, 2.5), (1.7, 1e12)])]),
    "pareto_type_2": (shifted(lambda z, a: log(a) - (a + 1) * log1p(z), lambda z, a: from_upper(-a * log1p(z))), [],
                      [([0.3 + 1e-13, 2.5, 1e200], [(0.3, 1.7, 1e-9), (0.3, 1.7, 2.5), (0.3, 1e7, 2e7)])]),
    "uniform": ((lambda y, a, b: -log(b - a), lambda y, a, b: from_lower(log((y - a) / (b - a)))), [], [([-1 + 1e-15, 0.2, 2 - 1e-15], [(-1, 2)])]),
    "beta": (beta_family, [], [([1e-200, 0.01, 0.6, 1 - 1e-15], [(1e-9, 1e-7), (0.4, 19), (400, 5), (3, 1e15)]),
                               ([0.2, 0.25002, 0.2507, 0.2511], [(2.6e5, 7.8e5), (1e10, 3e10)]), ([1e-14], [(3, 1e15)])]),
    "beta_proportion": (converted(beta_family, lambda m, k: (m * k, (1 - m) * k)), [], [([1e-9, 0.30003], [(0.3, 1e-6), (0.3, 7), (0.3, 1e10)])]),
    "von_mises": ((lambda y, m, k: k * cos(y - m) - log(2 * pi * besseli(0, k)), von_mises_tails), [],
                  [([-3.14, -0.2, 1.1, 3], [(0, 1e-3), (0, 29), (2.5, 3), (-1, 31)])]),
    "bernoulli": (converted(bernoulli_logit, lambda p: (logit(p),)), [0], [([0, 1], [(1e-30,), (1 - 1e-15,)])]),
    "bernoulli_logit": (bernoulli_logit, [0], [([0, 1], [(-800,), (0,), (25,)])]),
    "binomial": (converted(binomial_logit, lambda N, p: (N, logit(p))), [0, 1],
                 [([0, 3, 10], [(10, 1e-200), (10, 0.31), (10, 1 - 1e-15)]), ([3, 5e8 - 3e5, 5.0195e8, 5.02e8], [(2e9, 0.25)])]),
    "binomial_logit": (binomial_logit, [0, 1], [([0, 3, 10], [(10, -800), (10, 0), (10, 41)]), ([3, 1e9 - 3e5], [(2e9, 1e-5)])]),
    "poisson": (poisson, [0], [(counts + [300], [(1e-250,), (2.1,), (1e12,)]), ([2.6e5, 2.63e5], [(2.625e5,)]), ([1e9], [(1.0003e9,), (1.0038e9,), (1.004e9,)])]),
    "poisson_log": (converted(poisson, lambda t: (exp(t),)), [0], [(counts, [(-800,), (-40,), (3.66,), (600,)]), ([1e9], [(20.7235,)])]),
    "neg_binomial": (converted(overdispersed, lambda a, b: (a / b, a)), [0], [(counts, [(1e-8, 2), (2.5, 1e-9), (1e9, 1e8)])]),
    "neg_binomial_2": (overdispersed, [0], [(counts, list(product([1e-20, 13, 1e11], [1e-9, 2.5, 6e3, 1e8, 6e16]))),
                                            ([2e9], [(2.001e9, 3), (2.001e9, 1e9), (2.01e9, 1e9), (2.001e9, 1e20)])]),
    "neg_binomial_2_log": (converted(overdispersed, lambda t, f: (exp(t), f)), [0], [(counts, list(product([-800, 4, 399, 800], [0.7, 6e16]))),
                                                                                      (counts, [(-20.3, 0.7), (-20.4, 0.7), (19.6, 0.7), (19.7, 0.7), (4, 0.99e7), (4, 1.01e7)])]),
    "beta_binomial": (summed(beta_binomial, 0), [0, 1], [([0, 7, 30], [(30, 1e-9, 1e-7), (30, 2.5, 0.7), (30, 0.4, 200), (30, 4e18, 5e18)])]),
    "beta_neg_binomial": (summed(beta_negative, 0), [0], [(counts, [(2.5, 0.7, 3.3), (1e-6, 2.5, 1.2), (6, 40, 0.3), (2.5, 1e14, 3e14), (1e8, 1e16, 3e8), (2e-6, 0.5, 1e15)])]),
    "yule_simon": (summed(lambda n, a: log(a) + lbeta(n, a + 1), 1), [0], [([1, 2, 39], [(1e-9,), (2.5,)]), ([1, 2], [(1e12,)])]),
    "hypergeometric": ((lambda n, N, a, b: lchoose(a, n) + lchoose(b, N - n) - lchoose(a + b, N), None), [0, 1, 2, 3],
                       [([0, 3], [(5, 7, 9), (5, 3, 2e9)]), ([2.5e8 + 1e4, 2.6e8], [(5e8, 1e9, 1e9)])]),
    "discrete_range": ((lambda n, a, b: -log(b - a + 1), lambda n, a, b: from_lower(log((n - a + 1) / (b - a + 1)))), [0, 1, 2],
                       [([-2e9, 5, 2e9 - 1], [(-2e9, 2e9)])]),
}

# Points for the density alone.
DENSITIES = {
    "cauchy": [([-1e200], scaled)],
    "von_mises": [([0.01], [(0, 5000), (0.0101, 1e12)])],
    "beta_binomial": [([5e8 + 1e4, 6e8], [(1e9, 2.5, 0.7), (1e9, 1e9, 1e9), (1e9, 4e18, 4e18)])],
    "beta_neg_binomial": [([2e9], [(2.5, 0.7, 3.3)])],
    "yule_simon": [([2e9], [(2.5,)])],
}


def rows(name, grids, with_tails):
    (density, tails), integers, _ = FAMILIES[name]
    for y, p in (point for grid in grids for point in product(*grid)):
        point = [float(v) for v in (y, *p)]
        args = [mpf(v) for v in point]
        functions = {"density": density}
        at_top = name.startswith(("bernoulli", "binomial", "beta_binomial")) and y == (1 if "bern" in name else p[0])
        if tails and with_tails and not at_top:
            both = cache(tails)
            functions.update(lower=lambda *a: both(*a)[0], upper=lambda *a: both(*a)[1])
        for kind, f in functions.items():
            answers = [f(*args)] + [nan if i in integers else partial(f, args, i) for i in range(len(args))]
            # A derivative that is lost in the rounding of the value is left out.
            answers[1:] = [d if abs(d * (x or 1)) > abs(answers[0]) * 1e-45 else nan for d, x in zip(answers[1:], args)]
            print(name, kind, " ".join(map(repr, point)), " ".join("%.12g" % float(a.real) for a in answers).replace("nan", "NaN"), sep=",")


if __name__ == "__main__":
    for name in FAMILIES:
        rows(name, FAMILIES[name][2], True)
        rows(name, DENSITIES.get(name, []), False)
