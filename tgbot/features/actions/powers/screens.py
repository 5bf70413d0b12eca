"""The wizard's screens: the powers, the targets, and the sum with its options."""

from collections.abc import Iterator

from core.fight.state import Setting
from core.refusal import Refusal, require
from tgbot.features.actions.powers import draft as buttons
from tgbot.features.actions.powers.draft import PowerDraft, PowerStage
from tgbot.features.actions.powers.using import MODIFIER, NoUse, Using
from tgbot.games.refusals import explain
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import BLANK, Line, bold, dotted, italic, spaced
from tgbot.kit import InlineButton, Outdated, Screen, View
from tgbot.kit.screens import back, button, grid, paginate, ticked, toggle
from tgbot.table import story
from tgbot.table.fight_card import menus

# Up to this many are listed at once, and more by discipline.
_ON_A_PAGE = 10
# The heading of the powers that belong to no discipline.
_OWN = "own_powers"


def by_discipline(using: Using) -> dict[str, list[str]]:
    held = using.powers.held(using.user.sheet)
    grouped = {name: [each for each in listed if each in held] for name, listed in using.powers.disciplines.items()}
    grouped[_OWN] = [each for each in held if all(each not in listed for listed in grouped.values())]
    return {name: listed for name, listed in grouped.items() if listed}


def _powers(using: Using, way_out: InlineButton) -> Screen:
    _, draft, user, grouped = using.reader.words, using.draft, using.user, by_discipline(using)
    require(draft.discipline in ("", *grouped), NoUse.NOT_HELD, name=user.name, key=draft.discipline)
    listed = grouped.get(draft.discipline) or [each for powers in grouped.values() for each in powers]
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
        return Screen(lines, [*rows, [back(_)]])
    holder = user.who if using.view.private else using.reader.view_of(user.who)
    endings = (
        button(_("⏹ End: {power}", power=_.title(power)), buttons.EndPower(power))
        for power, step in using.powers.endings(holder).items()
        if using.allows(step)
    )
    return Screen(lines, [*rows, *grid(endings, most=2), [way_out]])


def _heading(using: Using) -> Line:
    stranger = using.draft.stranger
    return dotted(
        bold(using.user.name), spaced(using.reader.words.title(using.draft.power), stranger and f"→ {stranger}")
    )


def _targets(using: Using) -> Screen:
    _ = using.reader.words
    rows = grid((button(each.name, buttons.PickTarget(each.name)) for each in using.candidates()), most=3)
    if not using.in_turns:
        nobody = _("Someone with no sheet") if using.lacks_a_difficulty else _("None of these")
        rows.append([button(nobody, buttons.NoTarget())])
    elif using.allows(using.step):
        rows.append([button(_("No target"), buttons.NoTarget())])
    return Screen([_heading(using), _("On whom?")], [*rows, [back(_)]])


def _sum(using: Using) -> tuple[list[Line], list[InlineButton]]:
    """The power's sum, with Back and Roll. If the rules refuse it, their reason, with only Back."""
    _, stranger = using.reader.words, using.draft.stranger
    try:
        lines = story.tell(using.reader, using.declared())
    except Refusal as refusal:
        return [_heading(using), spaced("⚠️", explain(_, refusal))], [back(_)]
    lines += [italic(_("The target has no sheet: {name}.", name=stranger))] if stranger else []
    use = button(_("🎲 Roll") if using.rolls else _("✨ Use"), buttons.Roll(), "success")
    if not using.can_be_secret:
        return lines, [back(_), use]
    lines.append(italic(_("The table will see this, unless you use it secretly.")))
    return lines, [back(_), button(_("Secretly"), buttons.Secretly()), use]


def _value(_: Words, value: Setting) -> str:
    return "—" if value is None else str(value) if isinstance(value, int) else _.menu(value)


def _option_buttons(using: Using) -> Iterator[InlineButton]:
    _ = using.reader.words
    for option, values in using.options.items():
        value = using.value(option)
        if option == MODIFIER or len(values) < 2:
            continue
        if isinstance(value, bool):
            yield button(toggle(_.menu(option), value), buttons.SetOption(option, str(not value)))
        else:
            yield button(f"{_.menu(option)}: {_value(_, value)} ▾", buttons.ListValues(option))


def _modifiers(using: Using) -> list[InlineButton]:
    if MODIFIER not in using.options:
        return []
    now, step = int(using.value(MODIFIER) or 0), using.party.rules.modifier_step
    changes = (change for change in (-step, step) if now + change in using.options[MODIFIER])
    return [button(signed(change), buttons.SetOption(MODIFIER, str(now + change))) for change in changes]


def _declaration(using: Using) -> Screen:
    _, (lines, last) = using.reader.words, _sum(using)
    options = list(_option_buttons(using))
    if using.targets and using.counts.stop > 2 and using.candidates()[1:]:
        options.append(button(_("Targets: {n}", n=len(using.targets)) + " ▾", buttons.ListTargets()))
    return Screen(lines, [*grid(options, most=2), _modifiers(using), last])


def _further_targets(using: Using) -> Screen:
    (lines, last), chosen = _sum(using), using.step.targets
    ticks = (
        button(toggle(each.name, each.name in chosen), buttons.TickTarget(each.name, each.name not in chosen))
        for each in using.candidates()
    )
    return Screen(lines, [*grid(ticks, most=2), last])


def _values(using: Using) -> Screen:
    _, option = using.reader.words, using.draft.option
    if option not in using.options:
        raise Outdated
    offered, asked = list(using.options[option]), using.lacks_a_difficulty
    if numbers := sorted(each for each in offered if isinstance(each, int)):
        offered = [*[None] * (None in offered and not asked), *numbers]
    values = (
        button(ticked(_value(_, each), not asked and each == using.value(option)), buttons.SetOption(option, str(each)))
        for each in offered
    )
    lines = [_heading(using), _("How hard is it?")] if asked else [*_sum(using)[0], BLANK, bold(_.menu(option))]
    return Screen(lines, [*grid(values, most=5), [back(_)]])


def _risk(using: Using) -> Screen:
    if (risk := using.risk) is None:
        raise Outdated
    return menus.confirmation(using.reader.words, using.user.name, [using.draft.power], risk, buttons.Roll(True))


_STAGES = {
    PowerStage.TARGET: _targets,
    PowerStage.FURTHER_TARGETS: _further_targets,
    PowerStage.DECLARATION: _declaration,
    PowerStage.VALUES: _values,
    PowerStage.RISK: _risk,
}


def _draw(view: View, draft: PowerDraft, way_out: InlineButton) -> Screen:
    using = Using(view, draft)
    require(not using.is_secret, NoUse.SECRET, name=using.user.name)
    return _powers(using, way_out) if draft.stage is PowerStage.POWER else _STAGES[draft.stage](using)


def on_the_fights_card(view: View, draft: PowerDraft) -> Screen:
    return _draw(view, draft, back(view.words))


def on_its_own_card(view: View, draft: PowerDraft) -> Screen:
    _ = view.words
    return _draw(view, draft, button(_("Cancel"), buttons.Cancel()))
