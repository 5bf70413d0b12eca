"""Step by step's screens: a step, the name, the list of steps and the summary."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from core.rulesets import RULESETS
from core.sheet.creation import Creation, CreationStep, Option, Throw
from tgbot.games.names import character_names
from tgbot.i18n.folding import spare
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import BLANK, Line, bold, dotted, italic, join, spaced, struck
from tgbot.kit import Back, Button, InlineButton, Outdated, Screen, View
from tgbot.kit.screens import Rows, back, button, grid, ticked, toggle
from tgbot.services.sheets import drafts
from tgbot.services.sheets.drafts import HalfMade
from tgbot.table.sheet_card import summary

# The two steps that follow the game's own.
NAME, REVIEW = "name", "review"
# A step with more options than this shows one group at a time.
_ALL_AT_ONCE = 12
_ROWS_ON_A_PAGE = 9
_ON_ONE_PAGE = 2 * _ROWS_ON_A_PAGE
_ROWS_WITH_TABS = 8


@dataclass(frozen=True)
class At:
    """The card's place in the wizard. The character is stored with the person, so that it outlasts the card."""

    game: str
    step: str = ""
    group: str = ""
    page: int = 0
    removing: bool = False


# A button names its step, so that a second tap cannot act on the next one.
class Take(Button, verb="take"):
    step: str
    option: str


class Drop(Button, verb="drop"):
    step: str
    option: str


class Fill(Button, verb="fill"):
    step: str


class Restore(Button, verb="restore"):
    step: str


class GoTo(Button, verb="go_to"):
    step: str


class Show(Button, verb="show"):
    group: str
    page: int


class Removing(Button, verb="removing"):
    on: bool


class Call(Button, verb="call"):
    name: str


class ShowSteps(Button, verb="steps"): ...


class FillRest(Button, verb="fill_rest"): ...


class Discard(Button, verb="discard"): ...


class ConfirmDiscard(Button, verb="confirm_discard"): ...


class Save(Button, verb="save"): ...


@dataclass(frozen=True)
class Making:
    words: Words
    creation: Creation[Any]
    made: HalfMade

    @property
    def steps(self) -> list[str]:
        return [*self.creation.steps(self.made.draft), NAME]

    @property
    def unfinished(self) -> list[str]:
        return [*self.creation.unfinished(self.made.draft), *([] if self.made.name else [NAME])]

    def after(self, step: str) -> str:
        return [*self.steps, REVIEW][self.steps.index(step) + 1]

    def title(self, step: str) -> Line:
        _ = self.words
        return _("Name") if step == NAME else _.menu(f"step_{step}")


def making(view: View, at: At) -> Making:
    made = drafts.of(view.person).get(at.game)
    if made is None:
        raise Outdated
    return Making(view.words.about(at.game), RULESETS[at.game].creation, made)


def _heading(work: Making, step: str) -> Line:
    return dotted(bold(work.title(step)), f"{work.steps.index(step) + 1}/{len(work.steps)}")


def _step_turns(work: Making, step: str) -> list[InlineButton]:
    _, place = work.words, work.steps.index(step)
    return [
        button(_("‹ Back"), GoTo(work.steps[place - 1]) if place else Back()),
        button(_("☰ Steps"), ShowSteps()),
        button(_("Next ›"), GoTo(work.after(step)), None if step in work.unfinished else "primary"),
    ]


def _random(work: Making, step: str) -> list[InlineButton]:
    _, before = work.words, work.made.before_random
    way_back = [button(_("↩️ As it was"), Restore(step))] if before and before.step == step else []
    return [button(_("🎲 Random"), Fill(step)), *way_back]


def _called(_: Words, key: str) -> str:
    """A trait's own name, even where a menu has a label with the same id."""
    return _.menu(key) if _.name(key) == key else _.title(key)


def _label(_: Words, option: Option, *, priced: bool) -> str:
    name = _called(_, option.short or option.key)
    label = f"{name} {_.name(str(option.value))}" if option.value else ticked(name, option.taken)
    return f"{label} ({signed(-option.price)})" if priced and option.price else label


def _one_price(options: Iterable[Option]) -> int | None:
    prices = {each.price for each in options}
    return prices.pop() if len(prices) == 1 else None


def _option_rows(_: Words, at: At, options: Sequence[Option]) -> Rows:
    priced, action = _one_price(options) is None, Drop if at.removing else Take
    rows: Rows = []
    for _group, together in groupby(options, lambda each: each.group):
        buttons = (
            button(_label(_, each, priced=priced), action(at.step, each.key), "success" if each.taken else None)
            for each in together
        )
        rows += grid(buttons, most=3)
    return rows


def _paged(at: At, group: str, rows: Rows, most: int) -> Rows:
    if len(rows) <= most + 1:
        return rows
    last = (len(rows) - 1) // most
    page = min(at.page, last)
    turns = [button("‹", Show(group, page - 1))] if page > 0 else []
    turns += [button("›", Show(group, page + 1))] if page < last else []
    return [*rows[page * most :][:most], turns]


def _throw(_: Words, throw: Throw) -> Line:
    terms = " + ".join(map(str, (*throw.faces, throw.plus) if throw.plus else throw.faces))
    result = bold(_.title(str(throw.result)))
    sign = "=" if throw.result == sum(throw.faces) + throw.plus else "→"
    replaced = struck(" + ".join(map(str, throw.replaced))) if throw.replaced else None
    shown = [result] if terms == str(throw.result) else [terms, sign, result]
    return spaced(f"{_called(_, throw.key)}: 🎲", replaced, *shown)


def _left(_: Words, left: Mapping[str, int]) -> list[Line]:
    if len(left) > 1:
        return [_("Left: {points}", points=dotted(*(spaced(_.menu(key), bold(n)) for key, n in left.items())))]
    return [_("{key}: {value} left", key=_.title(_.menu(key)), value=bold(n)) for key, n in left.items()]


def _standing(_: Words, stage: CreationStep) -> list[Line]:
    facts = dotted(*(f"{_called(_, key)}: {_.name(str(value))}" for key, value in stage.facts.items()))
    granted = [
        join(": ", [bold(_.menu(heading)), ", ".join(map(_.name, keys))])
        for heading, keys in stage.granted.items()
        if keys
    ]
    throws = [_throw(_, each) for each in stage.throws]
    return [*([facts] if facts else []), *throws, *granted, *_left(_, stage.left)]


def _out_of_sight(_: Words, stage: CreationStep, shown: Sequence[Option]) -> str:
    """What has been taken, in a step that is too long for all its buttons to be seen."""
    if len(stage.options) <= _ON_ONE_PAGE and len(shown) == len(stage.options):
        return ""
    taken = [each for each in stage.options if each.taken]
    if len(taken) > _ALL_AT_ONCE:
        return ""
    return ", ".join(_.title(each.key) + (f" {_.name(str(each.value))}" if each.value else "") for each in taken)


def draw_step(view: View, at: At) -> Screen:
    work = making(view, at)
    _, stage = work.words, work.creation.stage(work.made.draft, at.step)
    groups = list(dict.fromkeys(each.group for each in stage.options))
    options, group = list(stage.options), "all"
    tabs: Rows = []
    if len(options) > _ALL_AT_ONCE and len(groups) > 1:
        group = at.group if at.group in groups else groups[0]
        options = [each for each in options if each.group == group]
        tabs = grid((button(_.menu(key), Show(key, 0), "primary" if key == group else None) for key in groups), most=3)
    hint = _("A tap now takes one back.") if at.removing else _.menu(f"step_{at.step}_about")
    lines = [_heading(work, at.step), *_standing(_, stage)]
    if chosen := _out_of_sight(_, stage, options):
        lines.append(_("Taken: {options}", options=chosen))
    if tabs:
        price = _one_price(options)
        lines.append(dotted(bold(_.menu(group)), _("{price} each", price=price) if price else None))
    tools = [] if stage.settled else _random(work, at.step)
    if stage.refunds and (at.removing or any(each.taken for each in stage.options)):
        tools.append(button(toggle(_("➖ Take back"), at.removing), Removing(not at.removing)))
    rows = _paged(at, group, _option_rows(_, at, options), _ROWS_WITH_TABS - len(tabs) if tabs else _ROWS_ON_A_PAGE)
    rows = [*tabs, *rows, tools, _step_turns(work, at.step)]
    # On a full screen, the list of what is taken matters more than the hint.
    if at.removing or not chosen or spare([*lines, hint], rows) >= 0:
        lines.insert(1, italic(hint))
    return Screen(lines, rows)


def draw_name(view: View, at: At) -> Screen:
    work = making(view, at)
    _, name = work.words, work.made.name
    offered = (button(each, Call(each), "success" if each == name else None) for each in character_names(_))
    return Screen(
        [_heading(work, NAME), italic(_("Type a name, or tap one.")), *([bold(name)] if name else [])],
        [*grid(offered, most=3), _random(work, NAME), _step_turns(work, NAME)],
    )


def _step_buttons(work: Making, steps: Iterable[str]) -> Rows:
    unfinished = work.unfinished
    return grid((button(ticked(work.title(step), step not in unfinished), GoTo(step)) for step in steps), most=2)


def draw_steps(view: View, at: At) -> Screen:
    work = making(view, at)
    _ = work.words
    rest = [button(_("🎲 The rest at random"), FillRest())] if work.unfinished else []
    return Screen(
        [
            dotted(bold(_("Step by step")), work.made.name or _.menu("game")),
            _("Go to any step. The draft is kept: /new and /sheets lead back to it."),
        ],
        [
            *_step_buttons(work, work.steps),
            rest,
            [button(_("🗑 Discard"), Discard()), button(_("Summary ›"), GoTo(REVIEW), "primary")],
        ],
    )


def draw_review(view: View, at: At) -> Screen:
    work = making(view, at)
    _, unfinished = work.words, work.unfinished
    lines = summary(_, work.made.name or _("New character"), work.creation.sheet(work.made.draft))
    way_back = [button(_("‹ Back"), GoTo(NAME)), button(_("☰ Steps"), ShowSteps())]
    if not unfinished:
        return Screen(lines, [[button(_("💾 Save"), Save(), "success")], way_back])
    rest = [button(_("🎲 The rest at random"), FillRest())]
    return Screen(
        [*lines, BLANK, _("Steps to finish before saving: {n}", n=len(unfinished))],
        [*_step_buttons(work, unfinished[:2]), rest, way_back],
    )


def draw_discarding(view: View, at: At) -> Screen:
    _ = making(view, at).words
    return Screen(
        [_("Discard this draft? It cannot be brought back.")],
        [[button(_("🗑 Discard"), ConfirmDiscard(), "danger"), back(_)]],
    )
