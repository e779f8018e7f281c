"""The element-wise functions of docs/arrays/elements.md, where PyTorch is smooth and accurate."""
import torch
from vectors import case, save

x = 3 * torch.randn(3, 17)
row = 3 * torch.randn(17)
inside = 1.9 * torch.rand(3, 17) - 0.95
case("trunc", torch.trunc, x)
case("reciprocal", torch.reciprocal, x.abs() + 0.1)
case("asinh", torch.asinh, x)
case("acosh", torch.acosh, x.abs() + 1.1)
case("atanh", torch.atanh, inside)
case("hypot", torch.hypot, x, row)
case("logAddExp", torch.logaddexp, x, row)
case("copySign", torch.copysign, x, row)
case("lgamma", torch.lgamma, x.round() + 0.5 + inside / 3)
# PyTorch's derivative of digamma has nine digits below 100, so mpmath checks that range.
case("digamma", torch.digamma, 100 + x.abs())
case("erfc", torch.erfc, x)
case("erfInv", torch.erfinv, inside)
save(__file__)
