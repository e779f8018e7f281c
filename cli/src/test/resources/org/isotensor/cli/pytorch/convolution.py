from functools import partial

from torch import randn
from torch.nn.functional import conv1d, conv2d, conv3d, conv_transpose2d, pad

from vectors import case, save

case("conv1d", partial(conv1d, stride=2, padding=3, dilation=2), randn(2, 3, 11), randn(4, 3, 3), randn(4))
case("causal", lambda x, w: conv1d(pad(x, (3, 0)), w, groups=3), randn(2, 3, 9), randn(3, 1, 4))
case("window", partial(conv2d, stride=(2, 1), padding=(1, 2), dilation=(1, 2)), randn(2, 2, 5, 4), randn(3, 2, 3, 2))
case("groups", partial(conv2d, padding=1, groups=2), randn(2, 4, 4, 3), randn(6, 2, 3, 3), randn(6))
case("depthwise", partial(conv2d, stride=2, padding=1, groups=3), randn(2, 3, 6, 5), randn(3, 1, 3, 3))
case("pointwise", conv2d, randn(3, 5, 2, 2), randn(4, 5, 1, 1), randn(4))
case("same", partial(conv2d, padding="same"), randn(1, 2, 4, 5), randn(2, 2, 2, 4))
case(
    "conv3d",
    partial(conv3d, stride=(1, 2, 1), padding=(1, 0, 1), dilation=(2, 1, 1), groups=2),
    randn(2, 2, 3, 5, 3), randn(4, 1, 2, 3, 2), randn(4),
)
case("doubling", partial(conv_transpose2d, stride=2), randn(2, 3, 2, 3), randn(3, 2, 2, 2))
case(
    "transposed",
    partial(conv_transpose2d, stride=(3, 2), padding=(1, 0), output_padding=(2, 1), dilation=(1, 2), groups=2),
    randn(2, 4, 2, 2), randn(4, 3, 3, 2), randn(6),
)
save(__file__)
