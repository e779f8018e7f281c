"""Records PyTorch's values and gradients for PyTorchVectors, in a file beside the calling script.

Run a script of this folder with pytorch-cpu and safetensors installed. The file names the version.
"""
from pathlib import Path

import torch
from safetensors.torch import save_file

torch.set_default_dtype(torch.float64)
torch.manual_seed(0)
_tensors = {}


def case(name, function, *inputs):
    """Keeps the inputs, the result, an upstream gradient, and the gradient of each float input."""
    inputs = [x.clone().requires_grad_(x.is_floating_point()) for x in inputs]
    result = function(*inputs)
    upstream = torch.randn(result.shape).to(result.dtype)
    if result.requires_grad:
        result.backward(upstream)
    kept = {"result": result, "upstream": upstream}
    for i, x in enumerate(inputs):
        kept[f"input{i}"] = x
        if x.grad is not None:
            kept[f"gradient{i}"] = x.grad
    _tensors.update({f"{name}/{part}": x.detach().contiguous() for part, x in kept.items()})


def save(script):
    save_file(_tensors, Path(script).with_suffix(".safetensors"), {"torch": str(torch.__version__)})
