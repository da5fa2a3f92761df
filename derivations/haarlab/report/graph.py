"""Places for the claims in a drawing of their dependencies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import networkx as nx

from haarlab.proof import Verdict

NODE_WIDTH, NODE_HEIGHT = 196, 50
_COLUMN, _ROW = 256, 58


@dataclass(frozen=True)
class Node:
    verdict: Verdict
    x: float
    y: float
    is_guest: bool  # from another chapter
    width: float = NODE_WIDTH
    height: float = NODE_HEIGHT


@dataclass(frozen=True)
class Graph:
    """Claims that are connected. Each stands to the right of all that it uses."""

    nodes: list[Node]
    edges: list[tuple[Node, Node]]  # (used, user)

    @property
    def size(self) -> tuple[float, float]:
        return max(n.x + n.width for n in self.nodes), max(n.y + n.height for n in self.nodes)


def dependency_graphs(chapter: Sequence[Verdict], known: Mapping[str, Verdict]) -> list[Graph]:
    """The claims of a chapter and those that they use: a graph a connected set, largest first."""
    whole = nx.DiGraph()
    whole.add_nodes_from(own := {verdict.id for verdict in chapter})
    whole.add_edges_from((used, v.id) for v in chapter for used in v.uses if used in known)
    parts = sorted(map(sorted, nx.weakly_connected_components(whole)), key=lambda p: (-len(p), p))
    return [_laid_out(whole.subgraph(part), known, own) for part in parts]


def _laid_out(part: nx.DiGraph, known: Mapping[str, Verdict], own: set[str]) -> Graph:
    # From the right, so that a claim stands next to its users and few arrows cross a column.
    merged = nx.condensation(part.reverse())  # a faulty ledger may hold a circle
    generations = list(nx.topological_generations(merged))
    nodes: dict[str, Node] = {}
    for place, generation in enumerate(generations, 1):
        ids = sorted(id for group in generation for id in merged.nodes[group]["members"])
        wanted = {
            id: fmean([nodes[user].y for user in part.successors(id) if user in nodes] or [0])
            for id in ids
        }
        x, y = (len(generations) - place) * _COLUMN, -_ROW * 1.0
        for row, id in enumerate(sorted(ids, key=wanted.__getitem__)):
            # Level with its users, as far as there is room above and below.
            lowest = (max(map(len, generations)) - len(ids) + row) * _ROW
            y = max(y + _ROW, min(wanted[id], lowest))
            nodes[id] = Node(known[id], x, y, id not in own)
    return Graph(list(nodes.values()), [(nodes[a], nodes[b]) for a, b in sorted(part.edges)])
