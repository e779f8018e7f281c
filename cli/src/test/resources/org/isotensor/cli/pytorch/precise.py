"""Records mpmath's values of the functions that have no equal in StrictMath, for ElementaryVectorsTest.

Each function has a row of inputs and a row of correctly rounded results. They must also be close to SciPy's.
"""
from pathlib import Path

import mpmath
import numpy as np
from safetensors.numpy import save_file
from scipy import special

mpmath.mp.dps = 50
random = np.random.default_rng(0)
rows = {}


def between(low, high):
    return random.uniform(low, high, 60)


def powers(low, high):
    return 10 ** between(low, high)


def case(name, precise, other, *stretches):
    x = np.concatenate(stretches)
    y = np.array([float(precise(mpmath.mpf(value))) for value in x])
    np.testing.assert_allclose(other(x), y, rtol=1e-11, atol=1e-15)
    rows[name] = np.stack([x, y])


def around(centre):
    return centre + powers(-15, -1) * random.choice([-1, 1], 60)


positive = between(0, 1), between(1, 3), between(3, 15), powers(-300, 300)
case("asinh", mpmath.asinh, np.arcsinh, between(-2, 2), powers(-9, 9), -powers(-300, 308))
case("acosh", mpmath.acosh, np.arccosh, 1 + powers(-15, 1), powers(0, 9), powers(0, 308))
case("atanh", mpmath.atanh, np.arctanh, between(-1, 1), powers(-16, 0) - 1, powers(-300, 0))
case("erfc", mpmath.erfc, special.erfc, between(-6, 0), between(0, 2), between(2, 26.5), powers(-20, 0))
case("erfInv", mpmath.erfinv, special.erfinv, between(-1, 1), 1 - powers(-16, 0), powers(-4, 0) - 1, powers(-300, 0))
case("lgamma", mpmath.loggamma, special.gammaln, *positive, around(1), around(2))
case("digamma", mpmath.digamma, special.digamma, *positive, around(1.4616321449683622))
for order in 1, 2, 5:
    case(f"digamma{order}", lambda x: mpmath.polygamma(order, x), lambda x: special.polygamma(order, x),
         between(0, 3), between(3, 20), powers(-30, 30))
save_file(rows, Path(__file__).with_suffix(".safetensors"), {"mpmath": mpmath.__version__})
