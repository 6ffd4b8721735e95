"""Slow, plain definitions at high precision, shared by the scripts that write reference values."""
from mpmath import *

mp.dps = 120


def partial(f, args, i):
    step = (abs(args[i]) or 1) * mpf(10) ** -35
    at = lambda h: f(*args[:i], args[i] + h, *args[i + 1:])
    return (at(step) - at(-step)) / (2 * step)


def fraction(term):
    """1 / (b1 + a2 / (b2 + ...)) by Lentz's method, where term(n) is (a_n, b_n)."""
    d = value = 1 / term(1)[1]
    c, n = inf, 1
    while True:
        n += 1
        a, b = term(n)
        d, c = 1 / (b + a * d), b + a / c
        value *= c * d
        if abs(c * d - 1) < mpf(10) ** -90 and n > 4:
            return value


def lbeta(a, b):
    return loggamma(a) + loggamma(b) - loggamma(a + b)


def lchoose(n, k):
    return loggamma(n + 1) - loggamma(k + 1) - loggamma(n - k + 1)


def gamma_tails(a, x):
    """log P(a, x) and log Q(a, x)."""
    prefix = a * log(x) - x - loggamma(a)
    if x < a + 5:
        term = lambda n: ((n // 2 * x) if n % 2 else -(a + n // 2 - 1) * x, a + n - 1)
        lower = prefix + log(fraction(term))
        return lower, log1p(-exp(lower))
    upper = prefix + log(fraction(lambda n: ((n - 1) * (a - n + 1), x - a + 2 * n - 1)))
    return log1p(-exp(upper)), upper


def beta_tails(a, b, t):
    """The logs of both tails of the beta distribution at log odds t."""
    x, y = 1 / (1 + exp(-t)), 1 / (1 + exp(t))
    if (a + 1) * y < (b + 1) * x:
        return beta_tails(b, a, -t)[::-1]

    def term(n):
        m = (n - 1) // 2
        if n == 1:
            return 1, mpf(1)
        if n % 2:
            return m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)), 1
        return -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)), 1

    lower = -a * log1p(exp(-t)) - b * log1p(exp(t)) - lbeta(a, b) + log(fraction(term) / a)
    return lower, log1p(-exp(lower))


def log_phi(z):
    return log1p(-ncdf(-z)) if z > 0 else log(ncdf(z))
