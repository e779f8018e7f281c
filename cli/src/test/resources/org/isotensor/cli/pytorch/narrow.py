"""Operations on 16-bit floats. Some have no gradient here, since PyTorch rounds its inner steps."""
import torch
import torch.nn.functional as F
from vectors import case, save

for dtype in (torch.float16, torch.bfloat16):
    x, y = (2 * torch.randn(2, 4, 24)).to(dtype)

    def record(name, function, *inputs):
        case(f"{name} in {str(dtype).removeprefix('torch.')}", function, *inputs)

    record("mul", torch.mul, x, y)
    record("mul(0.999)", lambda x: x * 0.999, x)
    record("nextAfter", lambda x, y: x.detach().nextafter(y.detach()), x, y)
    record("gelu", lambda x: F.gelu(x, approximate="tanh"), x)
    record("silu", F.silu, x)
    record("mean", lambda x: x.mean(1), x)
    record("variance", lambda x: x.detach().var(1, correction=0), x)
    record("softmax", lambda x: x.detach().softmax(1), x)
    record("layerNorm", lambda x: F.layer_norm(x.detach(), [24]), x)
    record("linear", F.linear, x, y)
save(__file__)
