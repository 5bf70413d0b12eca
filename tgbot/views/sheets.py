"""The sheet editor's screens, the same for every game."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from core.rulesets import RULESETS
from tgbot.games.audience import VIEWS
from tgbot.i18n.language import Words
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic
from tgbot.kit.screens import Screen, Verb, back, button, grid, ticked, toggle
from tgbot.views.menus import path_label


def summary(_: Words, name: str, sheet: Any) -> list[Line]:
    first, *rest = VIEWS[_.game].sheet(_, sheet)
    return [dotted(bold(name), first), *rest]


def editor(_: Words, name: str, sheet: Any, *, in_fight: bool, expected: bool) -> Screen:
    form = RULESETS[_.game].form
    notes = [f"📝 {clip(' '.join(sheet.notes.split()), 80)}"] if sheet.notes else []
    can_recover = not in_fight and any(RULESETS[_.game].downtime.care(sheet))
    recovery = [button(_("💚 Recover"), Verb.CARE, style="primary")] if can_recover else []
    joining = [button(_("✋ Join the fight"), Verb.JOIN, style="success")] if expected else []
    parts = [button(_.menu(section), Verb.SECTION, section) for section in form.sections]
    parts += [button(_.menu(rack), Verb.RACK, rack) for rack in form.racks]
    hint = _("In a fight now: the table is told of every change.") if in_fight else _.say(VIEWS[_.game].typing_hint)
    return Screen(
        [*summary(_, name, sheet), *notes, BLANK, italic(hint)],
        [
            joining,
            recovery,
            *grid(parts, most=3),
            [button(_("‹ All sheets"), Verb.LIST), button(_("More…"), Verb.MORE)],
        ],
    )


def read_only(_: Words, name: str, sheet: Any) -> Screen:
    return Screen(
        [*summary(_, name, sheet), *map(italic, sheet.notes.splitlines())], [[button(_("‹ All sheets"), Verb.LIST)]]
    )


def section(_: Words, name: str, sheet: Any, key: str) -> Screen:
    form = RULESETS[_.game].form
    buttons = (
        button(f"{_.title(field)} {_.name(str(form.value(sheet, field)))}", Verb.FIELD, field)
        for field in form.sections[key]
    )
    lines = [dotted(bold(name), _.menu(key)), _("Tap a trait, then its value.")]
    return Screen(lines, [*grid(buttons, most=2), [back(_)]])


def values(_: Words, name: str, sheet: Any, field: str) -> Screen:
    form = RULESETS[_.game].form
    now = form.value(sheet, field)
    buttons = (
        button(_.title(str(value)), Verb.SET, field, value, style="primary" if value == now else None)
        for value in form.usual(sheet, field)
    )
    lines = [dotted(bold(name), f"{_.title(field)}: {_.name(str(now))}"), _("Tap the new value, or type it.")]
    return Screen(lines, [*grid(buttons), [back(_)]])


def rack(_: Words, name: str, sheet: Any, key: str) -> Screen:
    form = RULESETS[_.game].form
    held = form.held(sheet, key)
    own = [each for each in dict.fromkeys(held) if each not in form.racks[key]]
    buttons = [button(ticked(each, True), Verb.DROP, held.index(each)) for each in own]
    for each in form.racks[key]:
        count = f" ×{held.count(each)}" if held.count(each) > 1 else ""
        buttons.append(
            button(ticked(_.title(each) + count, each in held), Verb.DROP if each in held else Verb.GIVE, each)
        )
        if each in held and each in form.stacking:
            buttons.append(button(f"+ {_.title(each)}", Verb.GIVE, each))
    lines = [dotted(bold(name), _.menu(key)), _("Tap to take it or to put it away.")]
    return Screen(lines, [*grid(buttons, most=2), [back(_), button(_("✍️ Your own"), Verb.OWN)]])


def more(_: Words, name: str, sheet: Any, *, is_template: bool, in_fight: bool) -> Screen:
    buttons = [
        button(_("✏️ Rename"), Verb.RENAME),
        button(_("📝 Notes"), Verb.NOTES),
        button(_("Own trait"), Verb.OWN),
        button(_("Copy"), Verb.COPY),
        button(toggle(_("NPC template"), is_template), Verb.TICK, int(not is_template)),
        button(_("Leave the fight"), Verb.LEAVE) if in_fight else button(_("🗑 Delete"), Verb.DELETE),
    ]
    lines: list[Line] = [bold(name), *map(italic, sheet.notes.splitlines()[:50])]
    if is_template:
        lines += [BLANK, _("As the GM, add it to a fight with /npc and its name, or from your private screen.")]
    return Screen(lines, [*grid(buttons, most=2), [back(_)]])


def forgetting(_: Words) -> Screen:
    return Screen(
        [
            _("Delete all your sheets, your settings and your seats as GM? This cannot be undone."),
            _("A character who is in a group's fight stays in it, run by the GM. /export saves a sheet first."),
        ],
        [[button(_("Cancel"), Verb.LIST), button(_("Yes, delete"), Verb.CONFIRM, style="danger")]],
    )


def care(_: Words, name: str, sheet: Any) -> Screen:
    cares = enumerate(RULESETS[_.game].downtime.care(sheet))
    buttons = (button(path_label(_, each.path), Verb.CARE, at) for at, each in cares)
    first, *rest = summary(_, name, sheet)
    return Screen([first, *takewhile(bool, rest)], [*grid(buttons, most=2), [back(_)]])


def ask(_: Words, question: Line) -> Screen:
    return Screen([question], [[back(_)]])


def deleting(_: Words, name: str) -> Screen:
    return Screen(
        [_("Delete the sheet <b>{name}</b>? This cannot be undone.", name=name)],
        [[back(_), button(_("Yes, delete"), Verb.CONFIRM, style="danger")]],
    )


def listing(_: Words, sheets: Sequence[tuple[int, str]], page: int) -> Screen:
    """`sheets` are ids and labels."""
    per_page = 20
    shown = sheets[page * per_page : (page + 1) * per_page]
    turning = [button("‹", Verb.LIST, page - 1)] if page else []
    turning += [button("›", Verb.LIST, page + 1)] if sheets[(page + 1) * per_page :] else []
    return Screen(
        [bold(_("Your characters")) if sheets else _("You have no characters yet.")],
        [
            *grid((button(label, Verb.OPEN, id_) for id_, label in shown), most=2),
            turning,
            [button(_("📜 New character"), Verb.NEW, style="primary")],
        ],
    )


def which_game(_: Words) -> Screen:
    games = [[button(_.about(game).menu("game"), Verb.GAME, game)] for game in RULESETS]
    return Screen([_("For which game?")], games)


def blank_or_ready_made(_: Words) -> Screen:
    ready_made = RULESETS[_.game].form.ready_made
    return Screen(
        [
            dotted(bold(_("New character")), _.menu("game")),
            _("Take a ready-made character, start from a blank sheet, or just paste one that you already have."),
            BLANK,
            *(f"{_.menu(key)} — {_.menu(f'{key}_about')}" for key in ready_made),
        ],
        [
            *grid((button(_.menu(key), Verb.READY_MADE, key) for key in ready_made), most=2),
            [button(_("📄 Blank sheet"), Verb.BLANK)],
        ],
    )
