"""The tunnel graph: which cards are joined, what a map may remove, and loops.

networkx is imported where it is used, because importing it takes longer than most commands run.
"""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from solver.game.grid import EAST, SOUTH, neighbour
from solver.game.moves import Place
from solver.game.table import Table

if TYPE_CHECKING:
    import networkx as nx

MAP_REMOVES = 3


def joints(table: Table) -> list[tuple[int, int]]:
    """For each pair of mouths that meet, the numbers of their two cards in `table.cards`."""
    owner = {cell: number for number, place in enumerate(table.cards) for cell in place.cells}
    return [
        (owner[cell], owner[beyond])
        for cell, mouths in table.mouths.items()
        for side in (EAST, SOUTH)
        if mouths >> side & 1 and (beyond := neighbour(cell, side)) in owner
    ]


def tunnel_graph(table: Table) -> "nx.MultiGraph[int]":
    """A node for each card, the start card as 0, and an edge for each joint. Two cards may meet twice."""
    import networkx as nx

    graph: nx.MultiGraph[int] = nx.MultiGraph()
    graph.add_nodes_from(range(len(table.cards)))
    graph.add_edges_from(joints(table))
    return graph


def cut_off(table: Table, gone: Collection[Place] = ()) -> list[Place]:
    """The cards that no tunnel joins to the start card, once those in `gone` are removed."""
    import networkx as nx

    graph = tunnel_graph(table)
    graph.remove_nodes_from(map(table.cards.index, gone))
    return [table.cards[number] for number in sorted(set(graph) - nx.node_connected_component(graph, 0))]


def removals(table: Table) -> Iterator[tuple[Place, ...]]:
    """Each set of cards that a map may remove."""
    import networkx as nx

    if len(table.cards) <= 1 + MAP_REMOVES:
        yield table.cards[1:]
        return
    # A joined set of cards can always be reached by taking off one card at a time, each time leaving the rest
    # joined: take the removed card farthest from those that stay first.
    graph = nx.Graph(tunnel_graph(table))
    chosen: set[frozenset[int]] = {frozenset()}
    for _ in range(MAP_REMOVES):
        chosen = {gone | {number} for gone in chosen for number in _loose_cards(graph, gone)}
    for numbers in sorted(map(sorted, chosen)):
        yield tuple(table.cards[number] for number in numbers)


def _loose_cards(graph: "nx.Graph[int]", gone: frozenset[int]) -> set[int]:
    import networkx as nx

    rest = nx.Graph(edge for edge in graph.edges if gone.isdisjoint(edge))
    return set(rest) - set(nx.articulation_points(rest)) - {0}


def loops(table: Table) -> int:
    """The number of independent loops. A table is always joined, so this is its cycle rank."""
    return len(joints(table)) - len(table.cards) + 1
