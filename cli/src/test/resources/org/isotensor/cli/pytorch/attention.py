import torch
from torch import randn
from torch.nn.functional import scaled_dot_product_attention as attention
from torch.nn.attention.bias import causal_lower_right

from vectors import case, save


def turns(x, frequencies, offset):
    angles = torch.outer(torch.arange(x.shape[-2]) + float(offset), frequencies)
    return torch.polar(torch.ones_like(angles), angles)


def by_base(base, size):
    return base ** (-torch.arange(0, size, 2) / size)


def rope_halves(x, frequencies, offset=0):
    turned = torch.complex(*x.chunk(2, -1)) * turns(x, frequencies, offset)
    return torch.cat([turned.real, turned.imag], -1)


def rope_interleaved(x, frequencies, offset=0):
    pairs = torch.view_as_complex(x.unflatten(-1, (-1, 2)))
    return torch.view_as_real(pairs * turns(x, frequencies, offset)).flatten(-2)


def block(fused):
    q, k, v = (x.unflatten(-1, (2, 4)).transpose(1, 2) for x in fused.chunk(3, -1))
    q, k = (rope_halves(x, by_base(10000, 4)) for x in (q, k))
    return attention(q, k, v, is_causal=True).transpose(1, 2).flatten(-2)


def operands(heads=2, length=3, key_heads=2, value_size=4):
    return randn(2, heads, length, 4), randn(2, key_heads, 5, 4), randn(2, key_heads, 5, value_size)


sees = torch.rand(2, 1, 3, 5) < 0.7
sees[1, 0, 1] = False
bias = randn(2, 3, 5)
bias[0, 1, 2] = -torch.inf

case("plain", attention, *operands(value_size=3))
case("scale", lambda *x: attention(*x, scale=0.9), *operands())
case("causal", lambda *x: attention(*x, is_causal=True), *operands())
case("offset", lambda *x: attention(*x, causal_lower_right(3, 5)), *operands())
case("grouped", lambda *x: attention(*x, is_causal=True, enable_gqa=True), *operands(heads=6, length=5))
case("step", lambda *x: attention(*x, enable_gqa=True), *operands(heads=6, length=1))
case("boolMask", attention, *operands(), sees)
case("additiveMask", attention, *operands(), bias)
case("rope", lambda x: rope_halves(x, by_base(10000, 8)), randn(2, 5, 8))
case("interleaved", lambda x: rope_interleaved(x, by_base(500, 6), 1000), randn(2, 5, 6))
case("frequencies", lambda x: rope_halves(x, torch.tensor([0.5, 0.03]), 7), randn(5, 4))
case("block", block, randn(2, 5, 24))
save(__file__)
