"""Proofs of a loss that forget the order of play. Importing this imports ortools. See docs/analysis.md."""

from solver.engines.order_free.proof import OrderFreeProof, prove_lost

__all__ = ["OrderFreeProof", "prove_lost"]
