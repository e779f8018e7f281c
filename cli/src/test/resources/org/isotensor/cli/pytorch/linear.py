from torch import randn
from torch.nn.functional import linear

from vectors import case, save

case("plain", linear, randn(4, 7), randn(5, 7))
case("bias", linear, randn(2, 3, 7), randn(5, 7), randn(5))
case("vector", linear, randn(7), randn(5, 7), randn(5))
case("shared", lambda x, w, b: linear(linear(x, w).tanh(), w, b), randn(1, 9), randn(9, 9) / 3, randn(9))
save(__file__)
