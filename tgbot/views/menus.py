"""More… and the GM's menu: short lists of what is legal now."""

from collections.abc import Sequence

from core.fight import declaring
from core.fight.contract import Move
from core.fight.events import Who
from core.fight.menus import branches
from core.fight.state import AnyCombatant, AnyFight
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, bold, dotted, join
from tgbot.kit.screens import Button, Screen, Verb, back, button, grid
from tgbot.views.combatants import as_joined, group_buttons, state


def path_label(_: Words, path: Sequence[str | int | Who]) -> str:
    parts = [
        part.name if isinstance(part, Who) else str(part) if isinstance(part, int) else _.menu(part) for part in path
    ]
    return ": ".join(parts[:2]) + "".join(f" · {part}" for part in parts[2:])


def branch_buttons(
    audience: Audience, fight: AnyFight, moves: Sequence[Move], verb: Verb, index: int = 0, depth: int = 0
) -> list[Button]:
    return [
        button(path_label(audience.words, each.label) + ("" if each.leaf else " ›"), verb, each.index, each.depth)
        for each in branches(audience.rules, fight, moves, index, depth)
    ]


def moves_for(audience: Audience, fight: AnyFight, actor: AnyCombatant) -> list[Move]:
    return [move for move in audience.rules.moves(fight, actor) if audience.sees(actor) or not move.telling]


def move_buttons(audience: Audience, fight: AnyFight, actor: AnyCombatant) -> list[Button]:
    return branch_buttons(audience, fight, moves_for(audience, fight, actor), Verb.MOVE)


def more(audience: Audience, fight: AnyFight, actor: AnyCombatant) -> Screen:
    _ = audience.words
    buttons = move_buttons(audience, fight, actor)
    lines: list[Line] = [_("<b>{name}</b>: what else?", name=actor.name)]
    if any(declaring.targets(audience.rules, fight, actor)):
        buttons.append(button(_("⚔️ Other target…"), Verb.TARGETS))
    if not audience.sees(actor):
        lines.append(_("Moves that would give this NPC's numbers away are on the GM's private screen."))
        buttons.append(button(_("🔒 Private screen"), Verb.OPEN))
    return Screen(lines, [*grid(buttons, most=2), [back(_)]])


def submenu(
    audience: Audience, fight: AnyFight, who: AnyCombatant, moves: Sequence[Move], verb: Verb, index: int, depth: int
) -> Screen:
    _ = audience.words
    buttons = branch_buttons(audience, fight, moves, verb, index, depth)
    lines = [
        join(" — ", [bold(who.name), state(audience, who)]),
        path_label(_, moves[index].path[:depth]) + ":" if depth else _("What is your ruling?"),
    ]
    return Screen(lines, [*grid(buttons), [back(_)]])


def confirmation(_: Words, name: str, path: Sequence[str | int | Who], risk: str, index: int) -> Screen:
    return Screen(
        [dotted(bold(name), path_label(_, path)), f"⚠️ {_.menu(risk)}"],
        [[button(_("Go ahead"), Verb.CONFIRM, index, style="danger"), back(_)]],
    )


def gm_menu(audience: Audience, fight: AnyFight, *, in_private: bool) -> Screen:
    _ = audience.words
    general = [button(_("👤 Add NPC"), Verb.NPCS)]
    if fight.waited_for and not fight.waited_for.npc:
        general.append(button(_("🔔 Nudge"), Verb.NUDGE))
    if not in_private:
        general.append(button(_("🔒 Private screen"), Verb.OPEN))
    ending = _("✖ Cancel fight") if fight.in_lobby else _("🏁 End fight")
    return Screen(
        [bold(_("⚙️ GM")), _("Tap a name for damage, healing, cover, conditions and more.")],
        [
            *grid((button(who.name, Verb.PICK, who.id) for who in as_joined(fight.combatants)), most=3),
            *group_buttons(_, fight),
            *grid(general, most=2),
            [button(ending, Verb.END, style="danger"), back(_)],
        ],
    )
