"""The builder's screens: the usual rolls, the traits, and the difficulty."""

from core.rulesets import RULESETS
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import Line, bold, italic
from tgbot.kit import Screen, View
from tgbot.kit.screens import InlineButton, Rows, back, button, grid, listed, paginate, toggle
from tgbot.parsing.rolls import TypedRoll
from tgbot.table.roll_builder import draft as buttons
from tgbot.table.roll_builder.draft import DIFFICULTIES, Building, arguments, ratings_of, subtypes, trait_menu
from tgbot.table.roll_lines import spelled

_ROWS_ON_A_PAGE = 7


def _heading(_: Words, draft: Building) -> list[Line]:
    if draft.check.traits:
        return [bold(f"🎲 {spelled(_, TypedRoll(draft.check))}")]
    roll = _.example("roll") if draft.with_traits else f"2{_.name('d10')}+3"
    example = f"/{draft.command} {arguments(draft, roll)}"
    return [bold(_("🎲 Which roll?")), italic(_("You can also type: {example}", example=example))]


def usual(view: View, draft: Building, offered: Rows) -> Screen:
    _ = view.words.about(draft.game)
    shortcuts = grid(listed(button(label, buttons.Shortcut(roll)) for label, roll in draft.shortcuts), most=2)
    build = [[button(_("Choose traits"), buttons.OpenSection(""))]] if draft.with_traits else []
    return Screen(_heading(_, draft), [*shortcuts, *build, *offered, [button(_("Cancel"), buttons.Cancel())]])


def traits(view: View, draft: Building) -> Screen:
    _, menu = view.words.about(draft.game), trait_menu(draft)
    section = draft.section or next(iter(menu))
    rows = grid((button(_.title(trait), buttons.PickTrait(trait)) for trait in menu[section]), most=3)
    shown, others = paginate(rows, _ROWS_ON_A_PAGE, draft.page, lambda page: buttons.OpenSection(section, page))
    others += [button(f"{_.menu(each)} ›", buttons.OpenSection(each)) for each in menu if each != section]
    last = [back(_) if draft.check.traits or draft.shortcuts else button(_("Cancel"), buttons.Cancel())]
    last += [button(_("Nothing else"), buttons.Enough())] if draft.check.traits else []
    lines = [*_heading(_, draft), *([_("Add a second trait.")] if draft.check.traits else [])]
    return Screen(lines, [*shown, *grid(others, most=2), last])


def _switches(_: Words, draft: Building) -> list[InlineButton]:
    labels: dict[tuple[str, int], Line] = {("willpower", 1): _.title("willpower"), ("expert", 1): _.title("specialty")}
    for count in range(1, RULESETS[draft.game].checks.most_helpers + 1):
        labels["helpers", count] = _.plural("{n} helper", "{n} helpers", count)
    return [
        button(toggle(label, on := getattr(draft.check, option) == value), buttons.Switch(option, 0 if on else value))
        for (option, value), label in labels.items()
        if option in draft.options
    ]


def difficulty(view: View, draft: Building) -> Screen:
    _, grades = view.words.about(draft.game), RULESETS[draft.game].checks.grades
    named = [
        button(f"{_.title(key)} {signed(by) if by else 0}", buttons.PickDifficulty(key)) for key, by in grades.items()
    ]
    numbers = [button(str(each), buttons.PickDifficulty(str(each))) for each in DIFFICULTIES]
    kinds = grid((button(_.title(each), buttons.PickKind(each)) for each in subtypes(draft)), most=2)
    ratings = grid(
        (button(f"{_.title(draft.check.traits[0])} {n}", buttons.PickRating(n)) for n in ratings_of(draft)), most=4
    )
    as_it_is = RULESETS[draft.game].checks.name_of(draft.check) and (kinds or not ratings)
    last = [back(_), *([button(_("As usual"), buttons.PickKind())] if as_it_is else [])]
    rows = [*grid(_switches(_, draft), most=2), *(kinds or ratings or grid(named or numbers, most=5)), last]
    return Screen([*_heading(_, draft), _("How hard is it?")], rows)
