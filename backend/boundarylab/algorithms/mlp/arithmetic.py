"""Where training spends its time, written so that the processor works on several points at once."""

from collections.abc import Callable
from typing import cast

from numba.extending import register_jitable

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.compiled import Function, compiled


def _relaxed(*liberties: str) -> Callable[[Function], Function]:
    """For use inside kernels, with liberties that change only the rounding."""
    return cast(Callable[[Function], Function], register_jitable(fastmath=set(liberties), error_model="numpy"))


_fused = _relaxed("contract")  # a·b + c is one instruction.
_in_any_order = _relaxed("contract", "reassoc")  # A sum is kept as several running sums.


@_fused
def multiply(M: Floats, A: Floats, bias: Floats | None, out: Floats) -> None:
    """out = M A, plus a bias for each row. Taking two rows of A at a time halves the passes over `out`."""
    n = out.shape[1]
    odd = len(A) % 2
    for k in range(len(out)):
        b = 0.0 if bias is None else bias[k]
        if odd:
            u = M[k, 0]
            for i in range(n):
                out[k, i] = b + u * A[0, i]
        else:
            u, v = M[k, 0], M[k, 1]
            for i in range(n):
                out[k, i] = b + u * A[0, i] + v * A[1, i]
        for pair in range((len(A) - 1) // 2):
            j = 2 - odd + 2 * pair
            u, v = M[k, j], M[k, j + 1]
            for i in range(n):
                out[k, i] += u * A[j, i] + v * A[j + 1, i]


@_in_any_order
def add_products(A: Floats, B: Floats, out: Floats) -> None:
    """out += A Bᵀ, two rows of A at a time."""
    odd = len(A) % 2
    for k in range(len(B)):
        if odd:
            total = 0.0
            for i in range(A.shape[1]):
                total += A[0, i] * B[k, i]
            out[0, k] += total
        for pair in range(len(A) // 2):
            j = odd + 2 * pair
            first = second = 0.0
            for i in range(A.shape[1]):
                first += A[j, i] * B[k, i]
                second += A[j + 1, i] * B[k, i]
            out[j, k] += first
            out[j + 1, k] += second


@_in_any_order
def add_row_sums(A: Floats, out: Floats) -> None:
    for k in range(len(A)):
        total = 0.0
        for i in range(A.shape[1]):
            total += A[k, i]
        out[k] += total


@_fused
def tanh(z: float) -> float:
    """To within 1e-14: tanh(z/4) as a fraction p/q (its Padé approximant), doubled twice by 2t / (1 + t²)."""
    x = min(max(z, -20.0), 20.0) / 4
    s = x * x
    p = x * (2027025 + s * (270270 + s * (6930 + s * 36)))
    q = 2027025 + s * (945945 + s * (51975 + s * (630 + s)))
    p, q = 2 * p * q, p * p + q * q
    return 2 * p * q / (p * p + q * q)


@compiled
def sigmoid(z: float) -> float:
    """1 / (1 + exp(−z)), to within 1e-14."""
    return (1 + tanh(z / 2)) / 2
