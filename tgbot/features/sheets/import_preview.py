"""The preview of what is read and not yet saved: the sheet, its doubts and what was not read, a screen at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum, auto
from math import ceil
from typing import Any, Self

from markupsafe import escape

from core.fight import codec
from core.fight.contract import AnyRuleset
from core.rulesets import RULESETS
from tgbot.features.sheets import edits
from tgbot.i18n.language import Phrase, Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic, plain
from tgbot.kit import Button, Screen, View
from tgbot.kit.screens import InlineButton, Rows, button, grid
from tgbot.parsing.edits.edit import How, TypedEdit
from tgbot.parsing.imported import Doubt, Doubtful, Imported
from tgbot.parsing.typed_edits import Question
from tgbot.table.sheet_card import ShowList, summary


class PreviewPart(StrEnum):
    SHEET = auto()
    DOUBTS = auto()
    UNREAD = auto()


@dataclass(frozen=True)
class Unsaved:
    """With no `sheet`, nothing has been read yet."""

    ruleset: str = ""
    name: str = ""
    sheet: codec.Json | None = None
    doubts: tuple[Doubt, ...] = ()
    # Those that name a trait come first.
    unread: tuple[str, ...] = ()
    defaults: tuple[str, ...] = ()
    # Its place among the characters that came together.
    number: int = 1

    @classmethod
    def of(cls, read: Imported, number: int) -> Self:
        traits = set(read.unread_traits)
        unread = tuple(sorted(read.unread, key=lambda line: line not in traits))
        return cls(read.ruleset, read.name, codec.dump_sheet(read.sheet), read.doubts, unread, read.defaults, number)

    @property
    def rules(self) -> AnyRuleset:
        return RULESETS[self.ruleset]

    @property
    def loaded(self) -> Any:
        assert self.sheet is not None
        return codec.load_sheet(self.rules, self.sheet)

    @property
    def unsettled(self) -> int:
        return sum(each.leaves_out for each in self.doubts)


@dataclass(frozen=True)
class OpenDoubt:
    """A typed edit that waits for an answer."""

    text: str
    question: Question
    answers: dict[str, str] = field(default_factory=dict)


def _own_fields(character: Unsaved) -> dict[str, Any]:
    return {each.name: getattr(character, each.name) for each in fields(Unsaved)}


@dataclass(frozen=True)
class Preview(Unsaved):
    """The character that is shown, and the `others` that wait."""

    others: tuple[Unsaved, ...] = ()
    total: int = 1
    part: PreviewPart = PreviewPart.SHEET
    page: int = 0
    asked: OpenDoubt | None = None
    # The pieces of a paste so far, and the length and the time of the last one. Any change ends the paste.
    pasted: str = ""
    last_piece: int = 0
    pasted_at: float = 0

    @classmethod
    def showing(cls, characters: Iterable[Unsaved], total: int) -> Self:
        first, *others = characters
        return cls(**_own_fields(first), others=tuple(others), total=total)

    @property
    def character(self) -> Unsaved:
        return Unsaved(**_own_fields(self))

    def changed(self, sheet: Any, edits: Iterable[TypedEdit], settled: Iterable[Doubt]) -> Self:
        keys, gone = {each.key for each in edits}, set(settled)
        doubts = tuple(each for each in self.doubts if each not in gone)
        return replace(
            self,
            sheet=codec.dump_sheet(sheet),
            doubts=doubts,
            defaults=tuple(key for key in self.defaults if key not in keys),
            part=PreviewPart.SHEET if self.part is PreviewPart.DOUBTS and not doubts else self.part,
            asked=None,
            pasted="",
            last_piece=0,
        )


_DOUBTS: dict[Doubtful, Phrase] = {
    Doubtful.CATALOGUE_WINS: phrase("{key}: I use the catalogue's numbers, not the printed “{text}”."),
    Doubtful.CONFLICT: phrase("{key}: the values disagree ({text}), so it is not set."),
    Doubtful.GUESSED: phrase("I read “{text}” as {key}."),
    Doubtful.INCLUDES_STRENGTH: phrase("{key}: I took the printed damage to include the Strength Bonus."),
    Doubtful.LOOKALIKE: phrase("“{text}” may be {key} or a trait of your own, so it is not set."),
    Doubtful.NO_NUMBERS: phrase("{key}: I know no numbers for it, so it is in the notes."),
    Doubtful.OUT_OF_RANGE: phrase("{key}: “{text}” is out of range, so it is not set."),
    Doubtful.UNCLEAR: phrase("{key}: “{text}” is unclear, so it is not set."),
}
# A small phone's screen, in lines and rows of buttons, and in letters.
_HEIGHT, _WIDTH = 24, 38
_LEAST_PAGE = 10
_MOST_OPTIONS = 6
NO_OPTION = TypedEdit(How.SKIP)


class Save(Button, verb="confirm"):
    # A second tap must not save the next character unseen.
    number: int = 1


class SaveAll(Button, verb="save_all"): ...


class NextCharacter(Button, verb="next"): ...


class Show(Button, verb="show"):
    part: str
    page: int = 0


class Settle(Button, verb="settle"):
    option: str


def option_key(preview: Preview, about: Doubt | OpenDoubt, option: TypedEdit) -> str:
    return f"{preview.number} {about} {option.id}"


def _height(lines: Sequence[Line]) -> int:
    return sum(ceil(len(plain(row)) / _WIDTH) or 1 for line in lines for row in escape(line).split("\n"))


def _paged(preview: Preview, head: list[Line], body: Sequence[Line], foot: list[Line], rows: Rows) -> Screen:
    room = _HEIGHT - _height([*head, *foot]) - len(rows)
    if _height(body) <= room:
        return Screen([*head, *body, *foot], rows)
    pages: list[list[Line]] = []
    left = 0
    for line in body:
        if (height := _height([line])) > left:
            pages.append([])
            left = max(room - 1, _LEAST_PAGE)
        pages[-1].append(line)
        left -= height
    at = preview.page % len(pages)
    return Screen([*head, *pages[at], *foot], [*_turning(preview.part, at, len(pages)), *rows])


def _turning(part: PreviewPart, at: int, pages: int) -> Rows:
    earlier = button("‹", Show(part, (at - 1) % pages))
    later = button(f"{at + 1}/{pages} ›", Show(part, (at + 1) % pages))
    return [[earlier, later]] if pages > 1 else []


def _said(_: Words, doubt: Doubt) -> Line:
    return _.say(_DOUBTS[doubt.kind], key=_.title(doubt.key), text=doubt.text)


def _save_button(_: Words, preview: Preview) -> InlineButton:
    return button(_("💾 Save"), Save(preview.number), "success")


def _back_or_save(_: Words, preview: Preview) -> list[InlineButton]:
    return [button(_("‹ Back"), Show(PreviewPart.SHEET)), _save_button(_, preview)]


def _left_out(_: Words, preview: Preview) -> list[Line]:
    return [_("Save leaves out doubtful entries: {n}.", n=preview.unsettled)] if preview.unsettled else []


def _defaults(_: Words, preview: Preview) -> list[Line]:
    sheet, by_value = preview.loaded, dict[str, list[str]]()
    for key in preview.defaults:
        by_value.setdefault(_.name(str(preview.rules.form.value(sheet, key))), []).append(_.title(key))
    return [
        _("Left at {value} by default: {traits}", value=value, traits=", ".join(names))
        for value, names in by_value.items()
    ]


def _sheet(_: Words, preview: Preview, name: str) -> Screen:
    which = italic(_("Character {n} of {total}", n=preview.number, total=preview.total))
    head: list[Line] = [which] if preview.total > 1 else []
    body = summary(_, name, preview.loaded)
    foot = [BLANK, *_defaults(_, preview), *_left_out(_, preview), _("Not saved yet. You can type edits.")]
    rows = [[button(_("Cancel"), ShowList()), _save_button(_, preview)]]
    if preview.others:
        rows += [
            [button(_("Next character ›"), NextCharacter())],
            [button(_("Save all {n} as NPC templates", n=len(preview.others) + 1), SaveAll())],
        ]
    doubts: list[Line] = []
    unread: list[Line] = []
    lists = []
    if preview.doubts:
        doubts = [BLANK, bold(_("⚠️ Check these")), *(_said(_, each) for each in preview.doubts)]
        lists.append(button(_("⚠️ Check: {n}", n=len(preview.doubts)), Show(PreviewPart.DOUBTS)))
    if preview.unread:
        unread = [BLANK, bold(_("Not read")), *map(italic, preview.unread[:_HEIGHT])]
    room = _HEIGHT - _height([*head, *body, *foot]) - len(rows) - len(lists)
    # Each list is here whole, or else behind its button.
    if _height([*doubts, *unread]) <= room:
        body += [*doubts, *unread]
    elif unread:
        lists.append(button(_("Not read: {n}", n=len(preview.unread)), Show(PreviewPart.UNREAD)))
    return _paged(preview, head, body, foot, [*grid(lists), *rows])


def _doubt(_: Words, preview: Preview, name: str) -> Screen:
    at, sheet = preview.page % len(preview.doubts), preview.loaded
    doubt = preview.doubts[at]
    labels = {each: edits.label(_, preview.rules.form, sheet, each) for each in doubt.options[:_MOST_OPTIONS]}
    labels[NO_OPTION] = _("Leave this one out") if doubt.leaves_out else _("That is right")
    options = (button(label, Settle(option_key(preview, doubt, each))) for each, label in labels.items())
    lines = [
        dotted(bold(name), _("⚠️ Check these")),
        _said(_, doubt),
        BLANK,
        _("Choose, or type an edit such as {example}", example=_.example("edit")),
        *_left_out(_, preview),
    ]
    turning = _turning(PreviewPart.DOUBTS, at, len(preview.doubts))
    return Screen(lines, [*grid(options, most=2), *turning, _back_or_save(_, preview)])


def _unread(_: Words, preview: Preview, name: str) -> Screen:
    head: list[Line] = [dotted(bold(name), _("Not read: {n}", n=len(preview.unread)))]
    foot = [BLANK, _("To add any of it, type an edit."), *_left_out(_, preview)]
    return _paged(preview, head, [italic(each) for each in preview.unread], foot, [_back_or_save(_, preview)])


def _question(_: Words, preview: Preview, name: str, asked: OpenDoubt) -> Screen:
    form, sheet = preview.rules.form, preview.loaded
    options = (
        button(edits.label(_, form, sheet, each), edits.Answer(option_key(preview, asked, each)))
        for each in asked.question.options
    )
    lines = [bold(name), *edits.heading(_, form, sheet, asked.question), BLANK]
    lines.append(_("Until you answer, this is left out: {text}", text=clip(asked.text, 4 * _WIDTH)))
    return Screen(lines, [*grid(options, most=2), _back_or_save(_, preview)])


def draw(view: View, preview: Preview) -> Screen:
    _ = view.words
    if preview.sheet is None:
        how = _(
            "Paste a character sheet or a stat block, or send it as a file: text, DOCX, PDF, Foundry VTT JSON"
            " or my own export."
        )
        promise = _("I will show what I understood before anything is stored.")
        return Screen([how, promise], [[button(_("Cancel"), ShowList())]])
    _, name = _.about(preview.ruleset), preview.name or view.person.name
    if preview.asked:
        return _question(_, preview, name, preview.asked)
    if preview.part is PreviewPart.DOUBTS and preview.doubts:
        return _doubt(_, preview, name)
    return _unread(_, preview, name) if preview.part is PreviewPart.UNREAD else _sheet(_, preview, name)
