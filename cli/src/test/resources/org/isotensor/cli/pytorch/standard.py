"""Records what NumPy gives for each Python call of docs/arrays/standard.md, for StandardTest."""
import re
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

assert np.__array_api_version__ == "2025.12"
page = (Path(__file__).resolve().parents[8] / "docs/arrays/standard.md").read_text()

# These tell similar functions apart, such as round, trunc and floor, or less and less_equal.
operands = {
    "x": [[-2.5, 1.75, 0.5], [0.75, -0.25, 3.0]],
    "y": [[2.0, -3.0, 0.5], [1.25, -2.0, -0.75]],
    "z": [[np.nan, np.inf, -np.inf], [-0.0, -1.0, 2.0]],
    "v": [-1.0, 0.5, 3.0],
    "w": [4.0, -6.0],
    "i": [[12, -7, 5], [5, 12, 12]],
    "j": [[2, 0, 1], [0, 2, 0]],
    "n": [2, 0, 2],
    "p": [[True, False, False], [True, True, False]],
    "q": [[True, True, False], [False, True, False]],
}
tensors = {name: np.array(value) for name, value in operands.items()}
names = vars(np) | tensors | {"shape": (2, 3), "dtype": np.float64}
# The standard leaves the order of the values open.
names["unique_values"] = lambda x: np.sort(np.unique_values(x))

np.seterr(invalid="ignore")
for call in re.findall(r"(?m)^\| `(\w+\(.*?)` \| `", page):
    result = eval(call, names)
    for index, part in enumerate(result if isinstance(result, (tuple, list)) else [result]):
        tensors[f"{call}/{index}"] = np.array(part, order="C")
save_file(tensors, Path(__file__).with_suffix(".safetensors"), {"numpy": np.__version__})
