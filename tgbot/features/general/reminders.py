"""Reminders: following a table's waits, telling whoever is late, and then asking the GM what to do."""

from dataclasses import dataclass

from core.refusal import Refusal
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import Line, italic, join, mention, spaced
from tgbot.kit import Button, Close, Event, Feature, InlineButton, Request, Screen, View, cards
from tgbot.kit.guards import gm
from tgbot.kit.incoming import table_label
from tgbot.kit.screens import button, link
from tgbot.kit.states import CardKind
from tgbot.services import tables
from tgbot.services.by_post import reminders
from tgbot.services.by_post.reminders import Timer
from tgbot.services.denials import Denied
from tgbot.services.tables import Person, Table
from tgbot.table import waits
from tgbot.table.waits import Wait

feature = Feature()

_OVER = phrase("This wait is over.")


@dataclass(frozen=True)
class Overdue:
    timer: int


class PlayIt(Button, verb="play_it"): ...


class Skip(Button, verb="skip"): ...


class WaitOn(Button, verb="wait"): ...


def _wait_of(view: View, timer: Timer | None) -> Wait | None:
    found = waits.of_table(view, timer.table) if timer else []
    return next((each for each in found if timer and (each.person_id, each.key) == (timer.person_id, timer.wait)), None)


def _stop(request: Request, timer: Timer) -> None:
    for card in reminders.release_cards(timer):
        _ = request.of_table(card.message.chat_id, card.message.thread_id, card.table).words
        cards.close(card, [_.say(_OVER)])
    reminders.stop(timer)


def _follow(request: Request, table: Table) -> None:
    """Leave the table with one timer for each wait, and no other."""
    new = {(each.person_id, each.key): each for each in waits.of_table(request, table)} if table.remind_after else {}
    for timer in reminders.of_table(table):
        if not new.pop((timer.person_id, timer.wait), None):
            _stop(request, timer)
    for person_id, key in new:
        reminders.start(table, person_id, key)


@feature.on(Event.PLAYED)
def follow_waits(request: Request) -> None:
    for table in [*request.watched.values()]:
        for topic in tables.of_chronicle(table):
            _follow(request, topic)


def _place(wait: Wait, reader: Person) -> tuple[int, int, int | None]:
    """The chat, the topic and the message to reply to: in private if the bot may write there."""
    card = wait.card.message
    return (reader.id, 0, None) if reader.reachable else (card.chat_id, card.thread_id, card.telegram_id)


def _lines(view: View, wait: Wait, heading: Line) -> list[Line]:
    _ = view.words
    return [heading, wait.told(_), *([spaced("📍", table_label(_, wait.table))] if view.private else [])]


def _links(view: View, wait: Wait) -> list[InlineButton]:
    _ = view.words
    return [link(_("Open the card"), wait.link)] if wait.link and view.private else []


def _remind(request: Request, timer: Timer, wait: Wait) -> None:
    """It mentions them in private too, since only that makes a sound."""
    late = timer.person
    chat_id, thread_id, reply_to = _place(wait, late)
    view = request.of_table(chat_id, thread_id, wait.table)
    _ = view.words
    heading = _("⏰ {player}, the table is waiting for you.", player=mention(late.name, late.id))
    keyboard = [[{"text": each.label, "url": str(each.action)}] for each in _links(view, wait)]
    reminders.send(timer, chat_id, thread_id, str(join("\n", _lines(view, wait, heading))), keyboard, reply_to)


def _answers(_: Words, wait: Wait) -> list[Line]:
    """For a decision, the GM is told what each button would answer."""
    if wait.play is None:
        return [italic(_("You can answer for them on the fight's card."))]
    if wait.answers is None:
        return []
    labels = _("Play it for them"), _("Skip")
    return [italic(join(": ", [label, _.menu(key)])) for label, key in zip(labels, wait.answers, strict=True)]


def _gm_to_ask(wait: Wait) -> Person | None:
    """A GM who is late is not asked about themselves."""
    others = (each for each in tables.gms(wait.table) if each.id != wait.person_id)
    return max(others, key=lambda each: each.reachable, default=None)


def _draw(view: View, draft: Overdue) -> Screen:
    _, wait = view.words.about(view.game), _wait_of(view, reminders.by_id(draft.timer))
    asked = view.person if view.private else wait and _gm_to_ask(wait)
    if not (wait and asked):
        raise Refusal(Denied.OLD_BUTTON)
    heading = _("⏰ {gm}, a reminder has had no answer.", gm=mention(asked.name, asked.id))
    play = [button(_("Play it for them"), PlayIt(), "primary")] if wait.play else []
    skip = [button(_("Skip"), Skip())] if wait.skip else []
    rows = [play, [*skip, button(_("Wait"), WaitOn())], _links(view, wait)]
    return Screen([*_lines(view, wait, heading), *_answers(_, wait)], rows)


OVERDUE = feature.state("overdue", Overdue, who=gm, draw=_draw, card=CardKind("overdue", of_a_table=True), at_rest=True)


def _ask(request: Request, timer: Timer, wait: Wait, asked: Person) -> None:
    chat_id, thread_id, reply_to = _place(wait, asked)
    card = cards.open_card(chat_id, thread_id, OVERDUE.kind, reply_to, table=wait.table)
    go = OVERDUE(Overdue(timer.id))
    cards.draw(card, go, go.screen(request.of_table(chat_id, thread_id, wait.table)), None)
    reminders.attach(timer, card)


@feature.on(Event.TIMER)
def ring(request: Request) -> None:
    """Whatever has ended the wait, and whether or not that was noticed, it is looked for once more."""
    timer = reminders.by_id(request.timer_id or 0)
    assert timer
    wait = _wait_of(request, timer)
    if wait is None:
        return _follow(request, timer.table)
    if timer.rung == 0:
        _remind(request, timer, wait)
        return reminders.note_ring(timer, last=False)
    if reminders.has_unsent_message(timer):
        return reminders.put_off(timer)
    if asked := _gm_to_ask(wait):
        _ask(request, timer, wait, asked)
    return reminders.note_ring(timer, last=True)


@OVERDUE.on(PlayIt)
@OVERDUE.on(Skip)
@OVERDUE.on(WaitOn)
def decide(request: Request, draft: Overdue, tapped: Button) -> Close:
    _, timer = request.words, reminders.by_id(draft.timer)
    wait = _wait_of(request, timer)
    if not (timer and wait):
        return Close([_.say(_OVER)])
    reminders.release_cards(timer)
    if isinstance(tapped, WaitOn):
        reminders.put_off(timer)
        request.watch(wait.table)
        return Close([wait.told(_), _("I will ask again if it is still waiting.")])
    if not (wait.play and wait.skip):
        raise Refusal(Denied.OLD_BUTTON)
    reminders.stop(timer)
    if isinstance(tapped, Skip):
        wait.skip(request.on(wait.card))
        return Close([_("⏭ Skipped: {name}.", name=wait.name)])
    wait.play(request.on(wait.card))
    return Close([_("🤖 Played for them: {name}.", name=wait.name)])
