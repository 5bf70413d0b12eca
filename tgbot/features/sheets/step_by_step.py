"""Step by step: a legal starting character, made by taps."""

from collections.abc import Iterator
from dataclasses import replace

from core.rulesets import RULESETS
from core.sheet.creation import Draft, any_of
from tgbot.features.sheets import step_screens
from tgbot.features.sheets.edits import starts_a_paste
from tgbot.features.sheets.step_screens import NAME, REVIEW, At, Making, making
from tgbot.games.names import character_names
from tgbot.i18n.markup import clip, join
from tgbot.kit import Back, Button, Event, Feature, Go, InlineButton, Outdated, Request, Topic, View, find
from tgbot.kit.guards import owner
from tgbot.kit.screens import button
from tgbot.services import characters
from tgbot.services.sheets import drafts
from tgbot.table.sheet_card import SHEET, SHEETS, SUMMARY, Open, Row

feature = Feature(topic=Topic.SHEETS)


STEP = feature.state("creation_step", At, who=owner, draw=step_screens.draw_step, card=SHEET)
NAMING = feature.state("creation_name", At, who=owner, draw=step_screens.draw_name, card=SHEET)
STEPS = feature.state("creation_steps", At, who=owner, draw=step_screens.draw_steps, card=SHEET)
REVIEWING = feature.state("creation_review", At, who=owner, draw=step_screens.draw_review, card=SHEET)
DISCARDING = feature.state("creation_discard", At, who=owner, draw=step_screens.draw_discarding, card=SHEET)


class StepByStep(Button, verb="step_by_step"):
    game: str


def unfinished(view: View) -> Iterator[InlineButton]:
    for game, made in drafts.of(view.person).items():
        _ = view.words.about(game)
        yield button(_("🪜 Continue: {name}", name=clip(made.name, 18) or _.menu("game")), StepByStep(game), "primary")


SHEETS.shows(Row.JOIN)(lambda view, draft: unfinished(view))
STEPS.leads(step_screens.Discard, DISCARDING)
DISCARDING.leads(Back, STEPS)


def _go_to(request: Request, at: At, step: str) -> Go:
    drafts.keep(request.person, at.game, replace(making(request, at).made, step=step))
    return {NAME: NAMING, REVIEW: REVIEWING}.get(step, STEP)(At(at.game, step))


def _change(request: Request, at: At, draft: Draft) -> None:
    work = making(request, at)
    _, before = work.words, work.made.draft
    drafts.keep(request.person, at.game, replace(work.made, draft=draft, before_random=None))
    others = (step for step in work.steps if step != at.step and before.at(step))
    if touched := [work.title(step) for step in others if before.at(step) != draft.at(step)]:
        request.respond(_("That also changed: {steps}. Have another look there.", steps=join(", ", touched)))


def _rename(request: Request, at: At, name: str) -> None:
    made = replace(making(request, at).made, name=characters.clean_name(name), before_random=None)
    drafts.keep(request.person, at.game, made)


def _keep_a_way_back(request: Request, at: At, before: Making) -> None:
    """After Random on a finished step. Several taps in a row lead back to what there was before the first."""
    made, way_back = before.made, before.made.before_random
    if way_back is None or way_back.step != at.step:
        way_back = None if at.step in before.unfinished else drafts.BeforeRandom(at.step, made.draft, made.name)
    drafts.keep(request.person, at.game, replace(making(request, at).made, before_random=way_back))


def _option(request: Request, at: At, tapped: step_screens.Take | step_screens.Drop) -> str:
    work, step = making(request, at), find(tapped.step, [at.step])
    return find(tapped.option, (each.key for each in work.creation.stage(work.made.draft, step).options))


@SHEET.on(StepByStep, who=owner)
def begin_or_continue(request: Request, tapped: StepByStep) -> Go:
    at = At(find(tapped.game, RULESETS))
    if at.game not in drafts.of(request.person):
        drafts.keep(request.person, at.game, drafts.HalfMade())
    work = making(request, at)
    return _go_to(request, at, work.made.step if work.made.step in (*work.steps, REVIEW) else work.steps[0])


def go_to(request: Request, at: At, tapped: step_screens.GoTo) -> Go:
    return _go_to(request, at, find(tapped.step, (*making(request, at).steps, REVIEW)))


for _state in (STEP, NAMING, STEPS, REVIEWING):
    _state.on(step_screens.GoTo)(go_to)
    _state.leads(step_screens.ShowSteps, STEPS)


@feature.on(Event.TEXT, when=lambda request: request.card and request.card.place == STEP.name)
def typed_at_a_step(request: Request) -> None:
    _ = request.words
    request.say(_("At this step, choose with the buttons. You can type changes once the sheet is saved."))


@STEP.on(step_screens.Take)
def take(request: Request, at: At, tapped: step_screens.Take) -> Go:
    work = making(request, at)
    draft = work.creation.take(work.made.draft, at.step, _option(request, at, tapped), request.dice)
    _change(request, at, draft)
    if work.creation.stage(draft, at.step).single:
        return _go_to(request, at, making(request, at).after(at.step))
    return STEP(at)


@STEP.on(step_screens.Drop)
def drop(request: Request, at: At, tapped: step_screens.Drop) -> Go:
    work = making(request, at)
    draft = work.creation.drop(work.made.draft, at.step, _option(request, at, tapped))
    _change(request, at, draft)
    more = any(each.taken for each in work.creation.stage(draft, at.step).options)
    return STEP(replace(at, removing=at.removing and more))


@STEP.on(step_screens.Fill)
def fill(request: Request, at: At, tapped: step_screens.Fill) -> Go:
    work = making(request, at)
    _change(request, at, work.creation.fill(work.made.draft, find(tapped.step, [at.step]), request.dice))
    _keep_a_way_back(request, at, work)
    return STEP(replace(at, removing=False))


@STEP.on(step_screens.Restore)
@NAMING.on(step_screens.Restore)
def restore(request: Request, at: At, tapped: step_screens.Restore) -> Go:
    before = making(request, at).made.before_random
    if before is None or before.step != find(tapped.step, [at.step]):
        raise Outdated
    drafts.keep(request.person, at.game, drafts.HalfMade(before.draft, before.name))
    return _go_to(request, at, at.step)


@STEP.on(step_screens.Show)
def show(request: Request, at: At, tapped: step_screens.Show) -> Go:
    return STEP(replace(at, group=tapped.group, page=max(tapped.page, 0)))


@STEP.on(step_screens.Removing)
def switch_removing(request: Request, at: At, tapped: step_screens.Removing) -> Go:
    return STEP(replace(at, removing=tapped.on))


@NAMING.on(step_screens.Fill)
def name_at_random(request: Request, at: At, tapped: step_screens.Fill) -> Go:
    find(tapped.step, [NAME])
    work = making(request, at)
    _rename(request, at, any_of(character_names(work.words), request.dice))
    _keep_a_way_back(request, at, work)
    return NAMING(at)


@NAMING.on(step_screens.Call)
def call(request: Request, at: At, tapped: step_screens.Call) -> Go:
    _rename(request, at, find(tapped.name, character_names(making(request, at).words)))
    return _go_to(request, at, REVIEW)


@NAMING.typed(when=lambda request, at: not starts_a_paste(request))
def named(request: Request, at: At) -> Go:
    _rename(request, at, request.text)
    return _go_to(request, at, REVIEW).at_the_bottom()


@STEPS.on(step_screens.FillRest)
@REVIEWING.on(step_screens.FillRest)
def fill_the_rest(request: Request, at: At, tapped: step_screens.FillRest) -> Go:
    work = making(request, at)
    draft = work.creation.finished(work.made.draft, request.dice)
    name = work.made.name or any_of(character_names(work.words), request.dice)
    drafts.keep(request.person, at.game, replace(work.made, draft=draft, name=name, before_random=None))
    return _go_to(request, at, REVIEW)


@REVIEWING.on(step_screens.Save)
def save(request: Request, at: At, tapped: step_screens.Save) -> Go:
    work = making(request, at)
    if work.unfinished:
        raise Outdated
    character = characters.create(request.person, at.game, work.made.name, work.creation.sheet(work.made.draft))
    drafts.discard(request.person, at.game)
    return SUMMARY(Open(character.id))


@DISCARDING.on(step_screens.ConfirmDiscard)
def discard(request: Request, at: At, tapped: step_screens.ConfirmDiscard) -> Go:
    drafts.discard(request.person, at.game)
    return SHEETS()
