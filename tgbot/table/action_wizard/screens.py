"""The wizard's screens. It adds the last row to each: Back, and Roll where that belongs."""

from collections.abc import Iterable

from core.fight.groups import AllAttack
from core.refusal import require
from tgbot.i18n.language import signed
from tgbot.i18n.markup import BLANK, Line, bold, dotted, plain
from tgbot.kit import InlineButton, Outdated, Screen
from tgbot.kit.screens import Rows, button, crowd, grid, paginate, ticked, toggle
from tgbot.table.action_wizard import draft as buttons
from tgbot.table.action_wizard.action import Action
from tgbot.table.action_wizard.attacking import Attacking
from tgbot.table.action_wizard.using import NoUse, Using

# Up to this many powers are listed at once, and more by discipline.
_ON_A_PAGE = 10


def powers(using: Using) -> Screen:
    _, draft, user, grouped = using.reader.words, using.draft, using.user, using.by_discipline()
    require(draft.discipline in ("", *grouped), NoUse.NOT_HELD, name=user.name, key=draft.discipline)
    listed = grouped.get(draft.discipline) or [each for held in grouped.values() for each in held]
    lines = [
        dotted(bold(user.name), using.reader.game.resources(_, user.sheet)),
        _.title(draft.discipline) + ":" if draft.discipline else _("Which power?"),
    ]
    if len(listed) > _ON_A_PAGE and len(grouped) > 1 and not draft.discipline:
        rows = grid((button(f"{_.title(each)} ›", buttons.ListPowers(each)) for each in grouped), most=2)
    else:
        shown, turn = paginate(listed, _ON_A_PAGE, draft.page, lambda page: buttons.ListPowers(draft.discipline, page))
        rows = [*grid((button(_.title(each), buttons.PickPower(each)) for each in shown), most=2), *grid(turn)]
    if draft.discipline:
        return Screen(lines, rows)
    endings = (button(_("⏹ End: {power}", power=_.title(each)), buttons.EndPower(each)) for each in using.endings())
    return Screen(lines, [*rows, *grid(endings, most=2)])


def targets(using: Using) -> Screen:
    _ = using.reader.words
    rows = grid(crowd(button(each.name, buttons.PickTarget(each.name)) for each in using.candidates()), most=3)
    if not using.in_turns:
        nobody = _("Someone with no sheet") if using.lacks_a_difficulty else _("None of these")
        rows.append([button(nobody, buttons.NoTarget())])
    elif using.allows(using.step):
        rows.append([button(_("No target"), buttons.NoTarget())])
    return Screen([using.heading, _("On whom?")], rows)


def _sum(action: Action) -> list[Line]:
    return [*action.sum(), action.warning] if action.warning else action.sum()


def _option_buttons(action: Action, options: Iterable[str]) -> list[InlineButton]:
    def option_button(option: str) -> InlineButton:
        if isinstance(value := action.value(option), bool):
            return button(toggle(action.reader.words.menu(option), value), buttons.SetOption(option, str(not value)))
        return button(f"{plain(action.setting(option))} ▾", buttons.ListValues(option))

    return list(map(option_button, options))


def _weapon_rows(attacking: Attacking) -> Rows:
    _, chosen = attacking.reader.words, attacking.attack.weapon
    return grid((button(ticked(_.title(each), each == chosen), buttons.Arm(each)) for each in attacking.weapons()), 2)


def declaration(action: Action) -> Screen:
    _, rows = action.reader.words, Rows()
    if isinstance(action, Attacking) and isinstance(action.step, AllAttack):
        rows += _weapon_rows(action)
    elif isinstance(action, Attacking) and action.weapons()[1:]:
        rows.append([button(_("Weapon: {weapon}", weapon=_.name(action.attack.weapon)) + " ▾", buttons.ListWeapons())])
    shown = [each for each in action.options if each not in action.rare_options or action.value(each)]
    rows += grid(_option_buttons(action, shown), most=2)
    if action.further_targets():
        rows.append([button(_("Targets: {n}", n=len(action.target_names)) + " ▾", buttons.ListTargets())])
    step = action.reader.rules.modifier_step
    signs = (sign for sign in (-1, 1) if action.modified(sign) is not None)
    modifiers = [button(signed(sign * step), buttons.Modify(sign)) for sign in signs]
    more = [button(_("More…"), buttons.ListRareOptions())] if len(shown) < len(action.options) else []
    return Screen(_sum(action), [*rows, [*modifiers, *more]])


def weapons(attacking: Attacking) -> Screen:
    return Screen(_sum(attacking), _weapon_rows(attacking))


def rare_options(action: Action) -> Screen:
    rare = _option_buttons(action, (each for each in action.options if each in action.rare_options))
    return Screen(_sum(action), grid(rare, most=2))


def values(action: Action) -> Screen:
    _, option = action.reader.words, action.draft.option
    if option not in action.options:
        raise Outdated
    if isinstance(action, Using) and action.lacks_a_difficulty:
        lines, chosen = [action.heading, _("How hard is it?")], []
    else:
        lines, chosen = [*_sum(action), BLANK, bold(_.menu(option))], [action.value(option)]
    listed = (
        button(ticked(action.label(option, each), each in chosen), buttons.SetOption(option, str(each)))
        for each in action.options[option]
    )
    return Screen(lines, grid(listed, most=5))


def further_targets(action: Action) -> Screen:
    _, chosen = action.reader.words, action.target_names
    ticks = (
        button(toggle(name, name in chosen), buttons.TickTarget(key, name not in chosen))
        for key, name in action.further_targets().items()
    )
    hint = [BLANK, _("Tick whoever else is in the way.")] if isinstance(action, Attacking) else []
    return Screen([*_sum(action), *hint], grid(crowd(ticks), most=3))
