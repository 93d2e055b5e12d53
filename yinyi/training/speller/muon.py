"""The Muon optimiser of Jordan and others: Nesterov momentum, made nearly orthogonal before each step.

PyTorch's own always works in bfloat16, which takes twenty times as long on a processor that lacks it.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.9
ADAMW_SIZE = 0.2
"""The root mean square of a step of AdamW. Steps of that size let the two share a learning rate."""


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for matrix in group["params"]:
            if matrix.grad is not None:
                average = self.state[matrix].setdefault("average", torch.zeros_like(matrix))
                direction = _orthogonal(matrix.grad.lerp(average.lerp_(matrix.grad, 1 - MOMENTUM), MOMENTUM))
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.sub_(direction, alpha=group["lr"] * ADAMW_SIZE * max(matrix.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    """The matrix with every singular value near 1, by five steps of a quintic Newton-Schulz iteration."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
