"""Moves as a tree of short menus. A button names a move, or a branch, by its path."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from core.fight.contract import Move
from core.fight.events import Who
from core.fight.menus import Branch, branches
from core.fight.state import AnyCombatant, AnyFight
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, bold, dotted, join
from tgbot.kit import Button, InlineButton, Screen, find
from tgbot.kit.screens import back, button, grid
from tgbot.table.fight_card.combatants import state
from tgbot.table.fight_card.paths import Path, path_label, trail

Follow = Callable[[str], Button]


def path_key(path: Path) -> str:
    return "\n".join(part.name if isinstance(part, Who) else str(part) for part in path)


def locate(key: str, moves: Sequence[Move]) -> tuple[Move, int]:
    """The first move whose path begins with the one that `key` names, and the length of that beginning."""
    if not key:
        return moves[0], 0
    every = ((move, depth) for move in moves for depth in range(len(move.path) + 1))
    return find(key, every, lambda each: path_key(each[0].path[: each[1]]))


def branch_buttons(
    reader: Audience, fight: AnyFight, moves: Sequence[Move], follow: Follow, index: int = 0, depth: int = 0
) -> list[InlineButton]:
    def leading_to(branch: Branch) -> InlineButton:
        label = path_label(reader.words, branch.label) + ("" if branch.leaf else " ›")
        made = button(label, follow(path_key(moves[branch.index].path[: branch.depth])))
        return replace(made, listed=isinstance(branch.label[0], Who))

    return list(map(leading_to, branches(reader.rules, fight, moves, index, depth)))


def tree(
    reader: Audience, fight: AnyFight, who: AnyCombatant, moves: Sequence[Move], follow: Follow, key: str
) -> Screen:
    """The menu at the path that `key` names, or the top menu if `key` is empty."""
    _ = reader.words
    move, depth = locate(key, moves)
    lines = [
        join(" — ", [bold(who.name), state(reader, who)]),
        trail(_, move.path[:depth]) if depth else _("What is your ruling?"),
    ]
    return Screen(lines, [*grid(branch_buttons(reader, fight, moves, follow, moves.index(move), depth)), [back(_)]])


def confirmation(_: Words, name: str, path: Path, warning: Line, go_ahead: Button) -> Screen:
    heading = dotted(bold(name), path_label(_, path))
    return Screen([heading, warning], [[button(_("Go ahead"), go_ahead, "danger"), back(_)]])
