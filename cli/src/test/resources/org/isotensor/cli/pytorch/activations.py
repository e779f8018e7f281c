"""The activations, and the gates of an LSTM as a fused function."""
import torch
import torch.nn.functional as F
from vectors import case, save


def cell(gates, c):
    i, f, g, o = gates.chunk(4, 1)
    c = f.sigmoid() * c + i.sigmoid() * g.tanh()
    return torch.stack([o.sigmoid() * c.tanh(), c])


x = 4 * torch.randn(3, 23)
case("relu", F.relu, x)
case("relu6", F.relu6, x)
case("leakyRelu", F.leaky_relu, x)
case("leakyRelu(0.2)", lambda x: F.leaky_relu(x, 0.2), x)
case("elu", F.elu, x)
case("elu(1.5)", lambda x: F.elu(x, 1.5), x)
case("gelu", F.gelu, x)
case("geluTanh", lambda x: F.gelu(x, approximate="tanh"), x)
case("silu", F.silu, x)
case("sigmoid", torch.sigmoid, x)
case("tanh", torch.tanh, x)
case("softplus", F.softplus, x)
case("lstm", cell, torch.randn(3, 72), torch.randn(3, 18))
save(__file__)
