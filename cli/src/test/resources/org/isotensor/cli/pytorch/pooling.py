"""PyTorch's pooling and resizing, for PoolingVectorsTest."""
import torch
import torch.nn.functional as F

from vectors import case, save

sequences = torch.randn(2, 2, 9)
images = torch.randn(1, 2, 6, 7)
volumes = torch.randn(1, 2, 4, 5, 3)

case("maxPool 1d", lambda x: F.max_pool1d(x, 2, ceil_mode=True), sequences)
case("maxPool 2d", lambda x: F.max_pool2d(x, 3, 2, 1), images)
case("maxPool 2d, ceil", lambda x: F.max_pool2d(x, (3, 2), 2, 1, ceil_mode=True), images)
case("maxPool 2d, uneven", lambda x: F.max_pool2d(F.pad(x, (0, 2, 1, 0), value=-torch.inf), 3, 2), images)
case("maxPool 3d", lambda x: F.max_pool3d(x, (2, 3, 2), (2, 2, 1), (0, 1, 1)), volumes)
case("avgPool 1d", lambda x: F.avg_pool1d(x, 4, 3, 1, ceil_mode=True), sequences)
case("avgPool 2d", lambda x: F.avg_pool2d(x, 2), images)
case("avgPool 2d, ceil", lambda x: F.avg_pool2d(x, 3, 2, 1, ceil_mode=True), images)
case("avgPool 2d, padding left out", lambda x: F.avg_pool2d(x, 3, 2, 1, True, False), images)
case("avgPool 2d, uneven", lambda x: F.avg_pool2d(F.pad(x, (0, 2, 1, 0)), 3, 2), images)
case("avgPool 3d", lambda x: F.avg_pool3d(x, (2, 3, 2), (2, 2, 1), (0, 1, 1)), volumes)
case("adaptive", lambda x: F.adaptive_avg_pool2d(x, (4, 9)), images)
case("global", lambda x: F.adaptive_avg_pool2d(x, 1), images)

for size in [(12, 14), (4, 10)]:
    to = " to %dx%d" % size
    case("NEAREST" + to, lambda x: F.interpolate(x, size), images)
    case("BILINEAR" + to, lambda x: F.interpolate(x, size, mode="bilinear"), images)
    case("BILINEAR_ALIGNED_CORNERS" + to, lambda x: F.interpolate(x, size, mode="bilinear", align_corners=True), images)
    case("AREA" + to, lambda x: F.interpolate(x, size, mode="area"), images)

# Exact arithmetic would take another pixel for the middle of this row.
rows = torch.arange(14, dtype=torch.float32).reshape(1, 1, 1, 14)
taken = F.interpolate(rows, (1, 46)).flatten().long()
case("nearest in float32", lambda x: x[..., taken], torch.randn(1, 1, 1, 14))

save(__file__)
