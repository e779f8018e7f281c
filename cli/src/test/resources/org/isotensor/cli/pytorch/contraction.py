"""Einsum, the dot products, and gathers and scatters. A case of einsum is named after its equation."""
import numpy as np
import torch
from vectors import case, save


def einsum(equation, *shapes):
    operands = [torch.randn(shape) for shape in shapes]
    assert np.allclose(np.einsum(equation, *[x.numpy() for x in operands]), torch.einsum(equation, *operands))
    case(equation, lambda *x: torch.einsum(equation, *x), *operands)


einsum("bqhd,bkhd->bhqk", (2, 3, 2, 4), (2, 5, 2, 4))
einsum("bgrqk,bkgd->bqgrd", (2, 2, 2, 3, 4), (2, 4, 2, 3))
einsum("oc,bchw->bohw", (3, 4), (2, 4, 2, 3))
einsum("...ij, ...jk", (2, 1, 3, 4), (3, 4, 2))
einsum("bA,aA", (2, 1), (3, 4))
einsum("ba,B", (2, 3), (4,))
einsum("iji->j", (3, 2, 3))
einsum("bi,oij,bj->bo", (2, 3), (4, 3, 5), (2, 5))
einsum("ir,jr,kr,->ijk", (2, 3), (4, 3), (2, 3), ())
a, b = torch.randn(2, 3, 4), torch.randn(4, 5, 2)
case("tensordot", lambda a, b: torch.tensordot(a, b, ([2, 0], [0, 2])), a, b)
case("vecdot", lambda a, b: torch.linalg.vecdot(a, b, dim=-2), a, torch.randn(3, 1))

# Whole numbers, for ties and zeros.
x, updates = torch.randint(-2, 3, (3, 4)).double(), torch.randint(-2, 3, (3, 9)).double()
indices = torch.randint(4, (3, 9))
for mode, reduce in {"ADD": "sum", "MULTIPLY": "prod", "MAX": "amax", "MIN": "amin"}.items():
    case(mode, lambda x, i, u: x.scatter_reduce(1, i, u, reduce), x, indices, updates)
# PyTorch defines neither the result nor the gradient where these repeat.
case("REPLACE", lambda x, i, u: x.scatter(1, i, u), x, torch.rand(3, 4).argsort(1)[:, :2], updates[:, :2])
i, j = torch.randint(-2, 2, (4, 1)), torch.randint(-3, 3, (5,))
case("gatherAt", lambda x, i, j: x[:, i, j], torch.randn(2, 2, 3), i, j)
case("scatterAt", lambda x, i, j, u: x.index_put((i, j), u, accumulate=True), a, i, j, torch.randn(5, 4))
save(__file__)
