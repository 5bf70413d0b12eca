"""Edits typed at a sheet: the question about a doubt, and the report of what has changed."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from core.refusal import Refusal
from core.sheet.form import Form
from core.sheet.sheet import Sheet
from tgbot.delivery import jobs
from tgbot.features.sheets import approving
from tgbot.games.importing import A_PIECE, MANY_TRAITS, looks_like_a_sheet
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import BLANK, Line, bold, clip, italic, spaced
from tgbot.kit import Back, Button, Feature, Go, Outdated, Request, Screen, View, find
from tgbot.kit.guards import owner
from tgbot.kit.screens import button, grid
from tgbot.parsing import typed_edits
from tgbot.parsing.edits.edit import How, TypedEdit
from tgbot.parsing.typed_edits import Question
from tgbot.services.characters import OpenSheet
from tgbot.table import play, story
from tgbot.table.sheet_card import SHEET, SUMMARY, Open, open_now, opened

feature = Feature()

_QUOTED = 200


@dataclass(frozen=True)
class Typed(Open):
    """A message that waits for answers. It is read again after each, against the sheet as it is then."""

    text: str
    answers: dict[str, str] = field(default_factory=dict)
    own_traits: bool = False


class Answer(Button, verb="answer"):
    option: str


def label(_: Words, form: Form[Any], sheet: Sheet, edit: TypedEdit) -> Line:
    key, value = _.title(edit.key), _.name(str(edit.value))
    match edit.how:
        case How.SET if isinstance(edit.value, str):
            listed = edit.value in form.choices(sheet, edit.key)
            return f"{key}: {value}" if listed else _("{key}: “{value}”", key=key, value=edit.value)
        case How.SET:
            return _("{key}: set to {value}", key=key, value=value)
        case How.ADD if edit.key in form.spent:
            return _("{key}: rating {change}", key=key, change=signed(int(edit.value)))
        case How.ADD if int(edit.value) < 0:
            return _("{key}: take {value}", key=key, value=-int(edit.value))
        case How.ADD | How.ADD_OWN:
            return f"{key} {signed(int(edit.value))}"
        case How.SET_LEFT:
            return _("{key}: {value} left", key=key, value=value)
        case How.ADD_LEFT:
            return _("{key}: points left {change}", key=key, change=signed(int(edit.value)))
        case How.SET_OWN:
            return _("Own trait: {key} {value}", key=edit.key, value=value)
        case How.GIVE:
            return f"+ {key}"
        case How.DROP | How.DROP_OWN:
            return _("Remove: {key}", key=key)
        case How.LIST:
            return spaced(_("Remove: {key}", key=edit.key), f"({_.name(edit.in_list)})")
    return _("Leave this one out")


def heading(_: Words, form: Form[Any], sheet: Sheet, question: Question) -> list[Line]:
    text, options = question.text, [each for each in question.options if each.how is not How.SKIP]
    keys = {each.key for each in options}
    if [each.how for each in options] == [How.SET_OWN]:
        return [_("I did not understand “{text}”. Is it a trait of your own?", text=options[0].key)]
    if len(options) == 1:
        return [_("Is this what you mean by “{text}”?", text=text)]
    lines: list[Line] = [_("“{text}” may mean several things. Which is it?", text=text)]
    if len(keys) == 1 and (key := keys.pop()) in form.fields and (now := form.value(sheet, key)):
        left = f"{form.left(sheet, key)}/" if key in form.spent else ""
        lines.append(_("{key} now: {value}", key=_.title(key), value=left + _.name(str(now))))
    return lines


def _has_more(question: Question) -> bool:
    return question.options[-1].how is How.SKIP


def over_limit(_: Words, form: Form[Any], before: Sheet, after: Sheet) -> list[Line]:
    """The traits that a lower limit has left too high. They are not cut: that is for the table to settle."""
    earlier = form.over_limit(before)
    over = {key: limit for key, limit in form.over_limit(after).items() if key not in earlier or limit < earlier[key]}
    if not over:
        return []
    traits = ", ".join(f"{_.title(key)} {form.value(after, key)}" for key in over)
    return [_("⚠️ Now over the limit of {limit}: {traits}", limit=max(over.values()), traits=traits)]


def write(request: Request, sheet: OpenSheet, changed: Sheet) -> None:
    changes = sheet.form.rating_changes(sheet.sheet, changed)
    play.edit(request, sheet.character, changed)
    approving.report(request, sheet.character, changes)


def report(_: Words, form: Form[Any], before: Sheet, after: Sheet) -> Line:
    changes = form.changes(before, after)
    return "✓ " + story.changes(_, changes) if changes else _("It was like that already.")


def write_and_report(request: Request, sheet: OpenSheet, changed: Sheet) -> None:
    _, before = request.words.about(sheet.rules.id), sheet.sheet
    write(request, sheet, changed)
    request.say(report(_, sheet.form, before, changed), *over_limit(_, sheet.form, before, changed))


def read(view: View, typed: Typed) -> Any:
    """The changed sheet, or a question."""
    _, sheet = opened(view, typed)
    assert isinstance(view, Request), "Only its owner's updates draw a sheet's card."
    return view.wait_for(
        jobs.parse(typed_edits.read, _, sheet.rules, sheet.sheet, typed.text, typed.answers, typed.own_traits)
    )


def is_a_sheet(request: Request, text: str) -> bool:
    return request.wait_for(jobs.parse(looks_like_a_sheet, text))


def _sets_many_traits(request: Request) -> bool:
    """Whether the message sets enough traits to be a pasted sheet, even in short forms such as `str 2`."""
    at, text = open_now(request), request.text
    if at and "\n" in text and len(text.split()) >= MANY_TRAITS:
        with suppress(Refusal):
            _, sheet = opened(request, at)
            traits = request.wait_for(jobs.parse(typed_edits.traits_set, _, sheet.rules, sheet.sheet, text))
            return traits >= MANY_TRAITS
    return False


def starts_a_paste(request: Request) -> bool:
    return len(request.text) >= A_PIECE or is_a_sheet(request, request.text) or _sets_many_traits(request)


def edit(request: Request, typed: Typed, then: Go | None = None) -> Go:
    """Make the edits, or ask about the next doubt."""
    changed = read(request, typed)
    if isinstance(changed, Question):
        return ASKING(typed) if request.tap else ASKING(typed).at_the_bottom()
    write_and_report(request, opened(request, typed)[1], changed)
    return then or SUMMARY(Open(typed.character))


def _question(view: View, typed: Typed) -> Question:
    question = read(view, typed)
    if not isinstance(question, Question):
        raise Outdated
    return question


def _key(typed: Typed, question: Question, option: TypedEdit) -> str:
    """A second tap must not answer the next question."""
    return f"{typed.text}\n{question.text}\n{option.id}"


def _draw(view: View, typed: Typed) -> Screen:
    (_, sheet), question = opened(view, typed), _question(view, typed)
    lines = [bold(sheet.name), *heading(_, sheet.form, sheet.sheet, question)]
    if _has_more(question):
        waiting = clip(", ".join(typed.text.splitlines()), _QUOTED)
        lines += [BLANK, _("All of this waits for your answer:"), italic(waiting)]
    options = (
        button(label(_, sheet.form, sheet.sheet, each), Answer(_key(typed, question, each)))
        for each in question.options
    )
    return Screen(lines, [*grid(options, most=2), [button(_("Cancel"), Back())]])


ASKING = feature.state("edit_question", Typed, who=owner, draw=_draw, card=SHEET)


@ASKING.on(Answer)
def answer(request: Request, typed: Typed, tapped: Answer) -> Go:
    question = _question(request, typed)
    option = find(tapped.option, question.options, lambda each: _key(typed, question, each))
    return edit(request, replace(typed, answers={**typed.answers, question.text: option.id}))


@ASKING.typed(when=lambda request, typed: not starts_a_paste(request))
def type_more(request: Request, typed: Typed) -> Go:
    """Text typed in place of an answer. It replaces a single doubtful edit, and is added to a message of several."""
    more = Typed(typed.character, request.text)
    with suppress(Refusal, Outdated):
        if _has_more(_question(request, typed)):
            more = replace(typed, text=f"{typed.text}\n{request.text}")
    return edit(request, more)
