"""Goes when its last user imports table.py."""

from puzzlegen.pictures.table import CELL, card_scene, card_shape, mark_shape, open_end_shape, table_scene

__all__ = ["CELL", "card_scene", "card_shape", "mark_shape", "open_end_shape", "table_scene"]
