"""Writes complex.csv: each elementary function of a complex number at hard points, with its derivative. Needs mpmath."""
from mpmath import *

mp.dps = 1500
FAR = [(1e-200, 3e-200), (-2e200, 1e200), (3e-9, -1e5), (-1e5, 3e-9)]
NEAR_ONE = [(1, 1e-170), (-1 - 2 ** -40, -1e-20), (1e-20, 1 - 2 ** -40), (0.6, 0.8)]
CUTS = [(x, y) for x in (-3.0, 3.0) for y in (0.0, -0.0)] + [(y, x) for x in (-3.0, 3.0) for y in (0.0, -0.0)]
STEEP = [(1e-200, 3e-200), (300, 2), (-2, 300), (30, 1e-9), (1e-9, -30), (1.5707963267948966, 1e-9), (1e-9, 1.5707963267948966)]
CASES = [(name, globals()[name], FAR + NEAR_ONE + CUTS) for name in "sqrt log asin acos atan asinh acosh atanh".split()]
CASES += [(name, globals()[name], STEEP) for name in "exp sin cos tan sinh cosh tanh".split()]
CASES += [("tanh", tanh, [(-900, 1)]), ("tan", tan, [(1, 900)])]

print("# From complex.py: an expression of z; z; its value; its derivative.")
for text, f, points in [(name + "(z)", f, points) for name, f, points in CASES] + [
    ("(2 + 3i) / z", lambda z: mpc(2, 3) / z, [(1e-100, 3e-100), (-2e200, 1e200)]),
    ("z ^ (0.5 - 2i)", lambda z: z ** mpc(0.5, -2), FAR[2:] + CUTS[:2]),
    ("z ^ 3", lambda z: z ** 3, [(-2, 0.5)]),
]:
    for x, y in points:
        # A zero stands for the side of a cut that its sign gives.
        z = mpc(*(mpf(t) or mpf(str(t).replace("0.0", "1e-500")) for t in (x, y)))
        step = mpf("1e-800")
        value, slope = f(z), (f(z + step) - f(z - step)) / (2 * step)
        print(text, *(float(t) for t in (x, y, value.real, value.imag, slope.real, slope.imag)), sep=",")
