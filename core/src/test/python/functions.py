"""Writes functions.csv, the reference values of org.kemiri.internal.math. Needs mpmath."""
from itertools import product
from exact import *


def rows(method, f, points, *partials):
    for point in points:
        point = [float(v) for v in (point if isinstance(point, tuple) else [point])]
        args = [mpf(v) for v in point]
        answers = [(method, f(*args))] + [(name, partial(f, args, i)) for i, name in enumerate(partials) if name]
        for name, answer in answers:
            print(name if "." in name else method + name, " ".join(map(repr, point)), repr(float(answer.real)), sep=",")


def by(method, *suffixes):
    return [suffix and method + suffix for suffix in suffixes]


near_zero = [-0.9, -0.26, -0.24, -1e-9, 1e-100, 0.24, 0.26, 30]
rows("Elementary.log1pMinusX", lambda x: log1p(x) - x if abs(x) > 1e-50 else -x * x / 2, near_zero)
rows("Elementary.expm1MinusX", lambda x: expm1(x) - x if abs(x) > 1e-50 else x * x / 2, near_zero)
rows("Elementary.log1p", log1p, near_zero)
rows("Elementary.expm1", expm1, near_zero)
rows("Elementary.tanh", tanh, near_zero)
rows("Elementary.log2", lambda x: log(x, 2), [1e-310, 1 - 1e-15, 8, 1e300])
rows("Elementary.asinh", asinh, [-1e-20, 0.5, 1e8, -1e300])
rows("Elementary.acosh", acosh, [1 + 1e-15, 3, 1e300])
rows("Elementary.atanh", atanh, [-1e-20, 0.5, -1 + 1e-15])

positive = [1e-100, 1e-9, 0.3, 0.999, 1.001, 2.001, 2.99, 3.01, 9.9, 10.1, 1e4, 1e20]
rows("Stirling.error", lambda x: loggamma(x) - (x - 0.5) * log(x) + x - log(2 * pi) / 2, positive, "Slope")
real = positive + [-0.5001, -3.3, -1e-12, -170.2]
rows("Gammas.lgamma", lambda x: loggamma(x).real, real, "Gammas.digamma")
rows("Gammas.trigamma", lambda x: psi(1, x), real, "Gammas.tetragamma")
pairs = list(product([1e-8, 0.7, 9.5, 10.5, 1e18], [1e-12, 0.2, 0.5, 40, 1e12]))
rows("Gammas.logRising", lambda x, n: loggamma(x + n) - loggamma(x), pairs + [(3, -2.5)], "Gammas.digammaChange")
rows("Gammas.logRisingExcess", lambda x, n: loggamma(x + n) - loggamma(x) - n * log(x), pairs, "Slope")
rows("Gammas.lbeta", lbeta, pairs)
rows("Gammas.lchoose", lchoose, [(1e20, 100), (10, 3), (2e9, 1e9), (2e9, 2e9 - 1), (5.5, -0.5), (30, 1e-12), (-0.5, 0.2)])

deviates = [-1e9, -40, -8.1, -7.9, -1, 1e-3, 3, 10, 30]
rows("Normals.logCdf", log_phi, deviates, "Slope")
rows("Normals.logScaledCdf", lambda z: log_phi(z) + z * z / 2, deviates, "Slope")
rows("Normals.logScaledCdfSlope", lambda z: z + npdf(z) / ncdf(z), deviates, "Normals.logScaledCdfCurvature")
rows("Normals.quantileOfLog", lambda p: findroot(lambda z: log(-log_phi(z)) - log(-p), -sqrt(-2 * p) if p < -1 else 1),
     [-1e12, -701, -699, -3, -0.3, -1e-30])

gamma_points = [(a, x) for a in [1e-12, 0.09, 0.11, 1, 7] for x in [1e-200, 0.4, a + 0.99, a + 1.01, 60, 1e14]]
gamma_points += [(a, a * r) for a in [30, 199, 201, 1e5] for r in [0.1, 0.69, 0.71, 0.99, 1, 1.01, 1.29, 1.31]]
gamma_points += [(1e12, 1e12 - 3e7), (1e12, 1e12 + 3e7)]
for side, name in enumerate(["Lower", "Upper"]):
    rows("IncompleteGamma.log" + name, lambda a, x: gamma_tails(a, x)[side], gamma_points, "ByShape", "ByPoint")

shapes = [1e-10, 0.09, 0.5, 5, 201, 1e14]
beta_points = [(a, b, log((a + 1) / (b + 1)) + shift) for a, b in product(shapes, shapes) for shift in [-0.6, -0.01, 0.02, 0.5] if min(a, b) < 1e14]
beta_points += [(3, 4, -2000), (3, 4, 100), (1e-3, 2, -1000), (199, 1e4, -3.92), (1e6, 2e6, -0.694), (1e12, 1e12, -3e-5)]
rows("IncompleteBeta.log", lambda a, b, t: beta_tails(a, b, t)[0], beta_points, "ByA", "ByB", "ByOdds")

rows("LambertW.principal", lambda x: lambertw(x).real, [-0.36787944, -0.3678, -0.26, -0.24, 1e-30, 2.9, 3.1, 1e300])
rows("LambertW.lower", lambda x: lambertw(x, -1).real, [-0.36787944, -0.3678, -0.26, -0.24, -1e-5, -1e-310])
rows("ModifiedBessel.logScaledI", lambda v, x: log(besseli(v, x)) - x,
     list(product([-0.5, 0.2, 1, 21, 100], [1e-9, 2, 21.3, 29.9, 30.1])) + [(3, 5000)], "ByOrder", "ByPoint")
rows("ModifiedBessel.logScaledI", lambda v, x: log(besseli(v, x)) - x, [(0, 1e-9), (0, 29.9), (0, 30.1), (0, 1e12)], None, "ByPoint")
rows("ModifiedBessel.firstKind", besseli, [(1, -2), (-2, -3), (0, 700)])
orders = list(product([0, 1, -3, 29, 60], [1e-3, 2, 24.9, 31, 500]))
rows("ModifiedBessel.secondKind", besselk, orders)
rows("Bessel.firstKind", besselj, orders + [(3, -2), (2, 1e-9), (0, 1e15)])
rows("Bessel.secondKind", bessely, orders)

# Quadrature from here on, so fewer digits, and derivatives under the integral or in closed form.
mp.dps = 30


def owen(h, low, high):
    width = min(1 + low, 1 / (abs(h) + h * h * low))
    cuts = [low] + [u for u in (low + width * 3 ** k for k in range(0, 30, 1)) if u < high and abs(h) * (u - low) < 40] + [high]
    scale = 1 + low * low
    area = quad(lambda u: exp(-h * h * (u * u - low * low) / 2) * scale / (1 + u * u) / width, cuts)
    return area * width * exp(-h * h * scale / 2) / scale / (2 * pi)


def skew_cdf(z, a):
    if z > 0:
        return 1 - skew_cdf(-z, -a)
    return 2 * owen(z, a, inf) if a >= 0 else ncdf(z) + 2 * owen(z, 0, -a)


rows("OwensT.value", lambda h, a: sign(a) * owen(h, 0, abs(a)), product([1e-3, -1.5, 20], [1e-8, -0.99, 1.01, 1e4]))
slants = list(product([-30, -1.9, -0.4, 1e-7, 0.7, 4], [-1e6, -2, 0.05, 0.99, 1.1, 1e6]))
log_skew = lambda z, a: log1p(-skew_cdf(-z, -a)) if z > 0 else log(skew_cdf(z, a))
rows("OwensT.logSkewNormalCdf", log_skew, slants)
rows("OwensT.logSkewNormalCdfByPoint", lambda z, a: 2 * npdf(z) * ncdf(a * z) / skew_cdf(z, a), slants)
rows("OwensT.logSkewNormalCdfBySlant", lambda z, a: -exp(-z * z * (1 + a * a) / 2) / (pi * (1 + a * a)) / skew_cdf(z, a), slants)
