import numpy as np
import torch
from torch import randn, tensor
from torch.nn.functional import pad

from vectors import case, save


def by_numpy(function):
    """Copies the elements that NumPy's function would, so that PyTorch can differentiate it."""
    return lambda x: x.flatten()[tensor(function(np.arange(x.numel()).reshape(x.shape)))]


case("eye", lambda x: x + tensor(np.eye(3, 5, -1)), randn(3, 5))
case("linspace", lambda x: x + tensor(np.linspace(2.5, -0.1, 12)), randn(12))
for name, indexing in [("MATRIX", "ij"), ("CARTESIAN", "xy")]:
    case(name, lambda *v: torch.stack(torch.meshgrid(*v, indexing=indexing)), randn(2), randn(3), randn(4))
case("broadcastTogether", lambda *x: torch.stack(torch.broadcast_tensors(*x)), randn(3, 1), randn(()), randn(2, 1, 4))
case("tril", lambda x: x.tril(-1), randn(2, 5, 3))
case("triu", lambda x: x.triu(2), randn(2, 3, 5))
case("swapAxes", lambda x: x.swapaxes(0, -1), randn(2, 3, 4))
case("moveAxis", lambda x: x.moveaxis((0, -1), (2, 1)), randn(2, 3, 4, 2))
case("unstack", lambda x: x.unbind(1)[2] * x.unbind(1)[0], randn(2, 3, 4))
case("roll", lambda x: x.roll((-7, 1), (1, 2)), randn(2, 5, 3))
case("repeat", lambda x: x.repeat_interleave(3, 1), randn(2, 3, 2))
case("repeat by counts", lambda x, n: x.repeat_interleave(n, -1), randn(2, 4), tensor([2, 0, 1, 3]))
for name, theirs in [("REFLECT", "reflect"), ("EDGE", "replicate"), ("WRAP", "circular")]:
    case(name, lambda x: pad(x, (2, 1, 1, 2), theirs), randn(1, 2, 3, 4))
    case(name + ", long", by_numpy(lambda x: np.pad(x, [(1, 1), (2, 3), (9, 1)], name.lower())), randn(1, 2, 4))
save(__file__)
