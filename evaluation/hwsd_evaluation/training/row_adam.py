"""Adam for a large table, of which a step uses a few rows."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor

_BETA_1, _BETA_2, _EPSILON = 0.9, 0.999, 1e-8


class RowAdam:
    """The updates of torch's SparseAdam, which waits for a GPU at every step to count its rows."""

    def __init__(self, table: Tensor) -> None:
        self._table = table.detach()
        self._means, self._squares = torch.zeros_like(self._table), torch.zeros_like(self._table)
        self._steps = 0

    @contextmanager
    def step(self, rows: Tensor, learning_rate: float) -> Iterator[Tensor]:
        """Lend a copy of these distinct rows, and update them by the gradient that it gets."""
        lent = self._table[rows].requires_grad_()
        yield lent
        assert lent.grad is not None, "the caller runs a backward pass"
        self._steps += 1
        means = self._means[rows].lerp_(lent.grad, 1 - _BETA_1)
        squares = self._squares[rows].lerp_(lent.grad.square(), 1 - _BETA_2)
        self._means[rows], self._squares[rows] = means, squares
        size = learning_rate * math.sqrt(1 - _BETA_2**self._steps) / (1 - _BETA_1**self._steps)
        self._table[rows] = lent.detach().addcdiv(means, squares.sqrt() + _EPSILON, value=-size)
