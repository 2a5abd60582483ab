"""Proofs of a loss that forget the order of play. Importing this imports ortools. See docs/search.md."""

from solver.engines.order_free.proof import OrderFreeProof

__all__ = ["OrderFreeProof"]
