"""Writes wiener.csv: Wiener log densities and log tails at hard points, with every derivative. Needs mpmath."""
from mpmath import *
from mpmath.calculus.quadrature import GaussLegendre


def density(t, a, w, v, sv):
    u, x = t / a ** 2, 1 - w
    if u < 1:
        g = fsum((x + 2 * k) * exp(-(x + 2 * k) ** 2 / (2 * u)) for k in range(-9, 10)) / sqrt(2 * pi * u ** 3)
    else:
        g = pi * fsum(k * exp(-(k * pi) ** 2 * u / 2) * sin(k * pi * x) for k in range(1, 8))
    spread = 1 + sv ** 2 * t
    return g / a ** 2 * exp(((sv * a * x) ** 2 + 2 * v * a * x - v ** 2 * t) / (2 * spread)) / sqrt(spread)


def plain_tail(upper, t, a, w, v):
    """By the sine series alone, at enough digits for any cancellation."""
    with workdps(350):
        u, x, m = t / a ** 2, 1 - w, v * a
        terms = (k * sin(k * pi * x) * exp(-(k * pi) ** 2 * u / 2) / (m * m + (k * pi) ** 2) for k in range(1, int(14 / sqrt(u)) + 3))
        late = 2 * pi * exp(m * x - m * m * u / 2) * fsum(terms)
        return late if upper else (expm1(-2 * m * w) / expm1(-2 * m) if m else w) - late


def mean(f, low, high, panels):
    """By 12-point Gauss-Legendre rules on equal panels."""
    if low == high:
        return f(low)
    step = (high - low) / panels
    return fsum(weight * f(low + step * (i + (x + 1) / 2)) for i in range(panels) for x, weight in RULE) / (2 * panels)


def full(kind, y, a, t0, w, v, sv, sw, st0):
    t = y - t0
    over_bias = lambda s: mean(lambda b: density(s, a, b, v, sv), w - sw / 2, w + sw / 2, 2)
    # In log time, from where the density has underflowed.
    floor = (a * (1 - w - sw / 2)) ** 2 / 200
    between = lambda weight, low, high: (log(high / low) * mean(
        lambda s: weight(exp(s)) * exp(s) * over_bias(exp(s)), log(low), log(high), 10) if high > low else 0)
    start = max(t - st0, floor)
    if kind == "lpdf":
        return between(lambda s: 1 / st0, start, t) if st0 else over_bias(t)
    if kind == "lcdf":
        return between(lambda s: 1, floor, start) + between(lambda s: (t - s) / st0, start, t)
    return between(lambda s: 1, t, t + 12 * a * a) + between(lambda s: 1 - (t - s) / st0, start, t)


def value(kind, y, a, t0, w, v, *spreads):
    if len(spreads) == 3:
        return log(full(kind, y, a, t0, w, v, *spreads))
    return log(density(y - t0, a, w, v, *(spreads or [0])) if kind == "lpdf" else plain_tail(kind == "lccdf", y - t0, a, w, v))


mp.dps = 45
RULE = GaussLegendre(mp).calc_nodes(3, mp.prec)
PLAIN = [(0.9, 1.3, 0.2, 0.4, 0.7), (0.3, 2, 0.2, 0.5, -1.5), (0.3499, 1, 0, 0.5, 0), (0.3501, 1, 0, 0.51, 0.009),
         (0.0999, 1, 0, 0.02, 0.011), (0.1001, 1, 0, 0.02, -3), (0.204, 1.5, 0.2, 0.3, 1), (400, 1, 0.3, 0.6, 2),
         (0.05, 1, 0, 1e-9, 1), (2, 1, 0, 1e-9, 1), (0.05, 1, 0, 1 - 1e-9, 1), (2, 1, 0, 1 - 1e-9, -1),
         (0.09, 1, 0, 0.5, 60), (0.09, 1, 0, 0.5, -60), (0.008, 1, 0, 0.5, 60), (0.5, 0.1, 0.1, 0.8, 200)]
FULL = [(0.9, 1.3, 0.2, 0.4, 0.7, 0.8, 0.2, 0.15), (0.3, 1.5, 0.2, 0.55, -1, 1.5, 0.3, 0.3), (30, 1, 0.3, 0.5, 2, 1, 0, 0.1),
        (0.26, 2, 0.2, 0.5, 3, 0, 0.1, 0), (0.7, 1, 0.2, 0.5, 1, 2, 0, 0)]
CASES = [(kind, point) for point in PLAIN + FULL for kind in ("lpdf", "lcdf", "lccdf")]
CASES += [("lpdf", point) for point in [(0.9, 1.3, 0.2, 0.4, 0.7, 1.1), (1e-7, 1, 0, 0.3, 2, 5), (90, 1, 0.1, 0.7, -4, 1e4)]]

print("# From wiener.py: a function; its operands; its value and its derivative in each. A spread of 0 has none.")
for kind, point in CASES:
    point = [mpf(p) for p in point]
    at = lambda i, step: value(kind, *point[:i], point[i] + step, *point[i + 1:])
    centre, step = at(0, 0), mpf("1e-22")
    slopes = [nan if i > 4 and not point[i] else (at(i, step) - centre) / step for i in range(len(point))]
    text = lambda numbers: " ".join(repr(float(n)).replace("nan", "NaN") for n in numbers)
    print(kind, text(point), text([centre] + slopes), sep=",")
