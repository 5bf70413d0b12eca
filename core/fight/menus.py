"""Moves as a tree of short menus that hold only what is legal.

A game may leave out a move that could do nothing, but the step must stay legal, so that old records replay.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from core.fight.contract import AnyRuleset, Move
from core.fight.engine import is_legal
from core.fight.events import Who
from core.fight.state import AnyFight


@dataclass(frozen=True)
class Branch:
    """Leads to the moves that share the first `depth` parts of move number `index`'s path."""

    index: int
    depth: int
    label: tuple[str | int | Who, ...]
    leaf: bool


def branches(rules: AnyRuleset, fight: AnyFight, moves: Sequence[Move], index: int, depth: int) -> list[Branch]:
    prefix = moves[index].path[:depth] if depth else ()
    children: dict[str | int | Who, list[int]] = {}
    for at, move in enumerate(moves):
        if move.path[:depth] == prefix and len(move.path) > depth:
            children.setdefault(move.path[depth], []).append(at)
    found = []
    for part, below in children.items():
        legal = list(islice((at for at in below if is_legal(rules, fight, moves[at].step)), 2))
        if len(legal) == 1:
            path = moves[legal[0]].path
            found.append(Branch(legal[0], len(path), path[depth:], leaf=True))
        elif legal:
            found.append(Branch(legal[0], depth + 1, (part,), leaf=False))
    return found
