"""What is done at a preview: settling doubts, editing and saving."""

from dataclasses import replace

from tgbot.delivery import jobs
from tgbot.features.sheets.importing.draft import OpenDoubt, Preview, PreviewPart, Unsaved
from tgbot.features.sheets.importing.screens import (
    NO_OPTION,
    Answer,
    NextCharacter,
    Save,
    SaveAll,
    Settle,
    Show,
    draw,
    option_key,
)
from tgbot.kit import Close, Feature, Go, Outdated, Request, find
from tgbot.kit.guards import owner
from tgbot.parsing import typed_edits
from tgbot.parsing.typed_edits import Question
from tgbot.services import characters
from tgbot.table import story
from tgbot.table.sheet_card import SHEET, SUMMARY, Open

feature = Feature()

IMPORTING = feature.state("importing", Preview, who=owner, draw=draw, card=SHEET)


@IMPORTING.on(Show)
def show(request: Request, preview: Preview, tapped: Show) -> Go:
    return IMPORTING(replace(preview, part=find(tapped.part, PreviewPart), page=tapped.page, asked=None))


@IMPORTING.on(NextCharacter)
def next_character(request: Request, preview: Preview, tapped: NextCharacter) -> Go:
    return IMPORTING(Preview.showing((*preview.others, preview.character), preview.total))


@IMPORTING.on(Settle)
def settle(request: Request, preview: Preview, tapped: Settle) -> Go:
    offered = ((doubt, option) for doubt in preview.doubts for option in (*doubt.options, NO_OPTION))
    doubt, option = find(tapped.option, offered, lambda each: option_key(preview, *each))
    return IMPORTING(preview.changed(option.made(preview.rules.form, preview.loaded), [option], [doubt]))


def edit(request: Request, preview: Preview, text: str, answers: dict[str, str]) -> Go:
    """Make the typed edits, which settle the doubts about what they name, or ask what one of them means."""
    _, rules, before = request.words.about(preview.ruleset), preview.rules, preview.loaded
    after, edits = request.wait_for(jobs.parse(typed_edits.with_edits, _, rules, before, text, answers, False))
    if isinstance(after, Question):
        return IMPORTING(replace(preview, asked=OpenDoubt(text, after, answers)))
    changes = rules.form.changes(before, after)
    request.say("✓ " + story.changes(_, changes) if changes else _("It was like that already."))
    settled = (doubt for doubt in preview.doubts if any(doubt.is_about(each.key) for each in edits))
    return IMPORTING(preview.changed(after, edits, settled))


@IMPORTING.on(Answer)
def answer(request: Request, preview: Preview, tapped: Answer) -> Go:
    if (asked := preview.asked) is None:
        raise Outdated
    option = find(tapped.option, asked.question.options, lambda each: option_key(preview, asked, each))
    return edit(request, preview, asked.text, {**asked.answers, asked.question.text: option.id})


def _store(request: Request, character: Unsaved, name: str) -> characters.Character:
    return characters.create(request.person, character.ruleset, character.name or name, character.loaded)


@IMPORTING.on(Save)
def save(request: Request, preview: Preview, tapped: Save) -> Go:
    if preview.sheet is None or tapped.number != preview.number:
        raise Outdated
    _, saved = request.words, _store(request, preview, request.person.name)
    if preview.unsettled:
        request.say(_("Saved: {name}. Doubtful entries left out: {n}.", name=saved.name, n=preview.unsettled))
    elif preview.others:
        request.say(_("Saved: {name}.", name=saved.name))
    if preview.others:
        return IMPORTING(Preview.showing(preview.others, preview.total)).at_the_bottom()
    return SUMMARY(Open(saved.id))


@IMPORTING.on(SaveAll)
def save_all(request: Request, preview: Preview, tapped: SaveAll) -> Close:
    if not preview.others:
        raise Outdated
    _, everyone = request.words, sorted((preview.character, *preview.others), key=lambda each: each.number)
    for each in everyone:
        saved = _store(request, each, str(_("NPC {n}", n=each.number)))
        characters.OpenSheet(saved, request.dice).keep_as_template(True)
    lines = [_("NPC templates saved: {n}. /sheets opens them, and /npc adds one to a fight.", n=len(everyone))]
    if unsettled := sum(each.unsettled for each in everyone):
        lines.append(_("Doubtful entries left out: {n}.", n=unsettled))
    if unread := sum(len(each.unread) for each in everyone):
        lines.append(_("Not read: {n}", n=unread))
    if defaults := sum(len(each.defaults) for each in everyone):
        lines.append(_("Ratings left at their default: {n}.", n=defaults))
    return Close(lines)
