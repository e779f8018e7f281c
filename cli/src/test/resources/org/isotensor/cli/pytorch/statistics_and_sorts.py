"""PyTorch's statistics, scans, sorts and searches, for StatisticsVectorsTest."""
import torch

from vectors import case, save

x = torch.randn(3, 5, 2)
zeros = x.clone()
zeros[0, 1, 0] = zeros[1, 0, 1] = zeros[1, 3, 1] = zeros[2, 4, 0] = 0
masked = x * 30
masked[0, 1] = masked[2, :3] = -torch.inf
ties = torch.randint(-2, 3, (3, 9)).double()


def counted(name, function, *inputs):
    """Integers have no gradient, so they scale an extra operand of ones."""
    ones = torch.ones(function(*inputs).shape)
    case(name, lambda *all: function(*(x.detach() for x in all[:-1])) * all[-1], *inputs, ones)


case("prod", lambda x: x.prod(1), zeros)
case("prod of all", torch.prod, x)
case("cumprod", lambda x: x.cumprod(1), zeros)
case("cumprod, reversed", lambda x: x.flip(1).cumprod(1).flip(1), zeros)
case("cumsum, exclusive", lambda x: x.cumsum(1) - x, x)
case("diff", lambda x: x.diff(2, 1), x)
case("variance", lambda x: x.var((0, 2), correction=0), x)
case("variance of a sample", lambda x: x.var(1, keepdim=True), x)
case("std", lambda x: x.std(correction=0), x)
case("std of a sample", lambda x: x.std((0, 1)), x)
case("logSumExp", lambda x: x.logsumexp(1), masked)
for order in [1.0, 1.5, 2.0, 3.0]:
    case(f"norm {order}", lambda x: torch.linalg.vector_norm(x, order, 1), zeros)
case("norm Infinity", lambda x: torch.linalg.vector_norm(x, torch.inf, 1), zeros)
case("norm at 0", torch.linalg.vector_norm, torch.zeros(3))
case("sort", lambda x: x.sort(dim=1, stable=True).values, ties)
case("sortDescending", lambda x: x.sort(dim=1, descending=True, stable=True).values, ties)

counted("argsortDescending", lambda x: x.argsort(dim=1, descending=True, stable=True), ties)
counted("all", lambda x: x.all(0), ties)
counted("any", lambda x: x.any(0), ties.relu())
counted("countNonzero", lambda x: x.count_nonzero(1), ties)
counted("nonzero", torch.nonzero, ties)
counted("isIn", torch.isin, ties, torch.tensor([2.0, -1.0, 7.0]))
for side in ["left", "right"]:
    counted(f"searchSorted {side}", lambda a, b: torch.searchsorted(a, b, side=side), ties.sort(1).values, ties)
for i, part in enumerate(["values", "inverse", "counts"]):
    counted(f"unique {part}", lambda x: x.unique(return_inverse=True, return_counts=True)[i], ties)

save(__file__)
