"""Prints second-derivatives.tsv. SecondDerivativesTest builds the same network and inputs."""

import math

import torch
import torch.nn.functional as F


def wave(frequency, *shape):
    values = [math.sin(frequency * (i + 1)) for i in range(math.prod(shape))]
    return torch.tensor(values, dtype=torch.float64).reshape(shape).requires_grad_()


images = wave(0.7, 2, 2, 6, 6)
parameters = {
    "kernel": wave(1.3, 3, 2, 3, 3),
    "scale": wave(2.1, 12),
    "bias": wave(2.9, 12),
    "weights": wave(3.7, 12, 4),
}
kernel, scale, bias, weights = parameters.values()

maps = F.conv2d(images, kernel, padding=1).mul(0.25).tanh()
maps = F.avg_pool2d(maps, 3, stride=1, padding=1, count_include_pad=False)
features = F.layer_norm(F.max_pool2d(maps, 3).reshape(2, 12), [12], scale, bias, 1e-5)
loss = F.cross_entropy(F.gelu(features) @ weights, torch.tensor([3, 1]))

sources = list(parameters.values())
(slope,) = torch.autograd.grad(loss, images, create_graph=True)
penalty = (slope.square().sum((1, 2, 3)).sqrt() - 1).square().mean()
gradients = torch.autograd.grad(loss, sources, create_graph=True)
directions = [wave(0.3, *source.shape) for source in sources]

print(f"# PyTorch {torch.__version__}, by second_derivatives.py")
for name, values in {
    "penalty": torch.autograd.grad(penalty, sources, retain_graph=True),
    "hessian": torch.autograd.grad(gradients, sources, directions),
}.items():
    for parameter, value in zip(parameters, values):
        print(f"{name} {parameter}", *value.flatten().tolist(), sep="\t")
