"""Places for the claims in a drawing of their dependencies."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import networkx as nx

from haarlab.proof import Verdict

NODE_WIDTH, NODE_HEIGHT = 196, 50
_COLUMN, _ROW = 240, 60


@dataclass(frozen=True)
class Node:
    verdict: Verdict
    x: float
    y: float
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


def dependency_graphs(verdicts: Sequence[Verdict]) -> list[Graph]:
    """One graph for each connected set of claims, the largest first."""
    by_id = {verdict.id: verdict for verdict in verdicts}
    whole = nx.DiGraph()
    whole.add_nodes_from(by_id)
    whole.add_edges_from((used, v.id) for v in verdicts for used in v.uses if used in by_id)
    parts = sorted(map(sorted, nx.weakly_connected_components(whole)), key=lambda p: (-len(p), p))
    return [_laid_out(whole.subgraph(part), by_id) for part in parts]


def _laid_out(part: nx.DiGraph, by_id: dict[str, Verdict]) -> Graph:
    merged = nx.condensation(part)  # a faulty ledger may hold a circle
    nodes: dict[str, Node] = {}
    for column, generation in enumerate(nx.topological_generations(merged)):
        ids = sorted(id for group in generation for id in merged.nodes[group]["members"])
        # Each claim goes level with those that it uses, as far as there is room.
        wanted = {
            id: fmean([nodes[used].y for used in part.predecessors(id) if used in nodes] or [0])
            for id in ids
        }
        y = -_ROW * 1.0
        for id in sorted(ids, key=wanted.__getitem__):
            y = max(y + _ROW, wanted[id])
            nodes[id] = Node(by_id[id], column * _COLUMN, y)
    return Graph(list(nodes.values()), [(nodes[a], nodes[b]) for a, b in sorted(part.edges)])
