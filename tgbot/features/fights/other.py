"""Other, and /other: saying what is done, with a roll if it takes one."""

from contextlib import suppress
from dataclasses import dataclass, replace

from core.chronicle.improvising import LONGEST_DEED, Improvise
from core.fight.contract import Move
from core.fight.engine import is_legal
from core.fight.scene import on_turn
from core.refusal import Refusal, Why, require
from tgbot.games.rolling import grammar
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import bold, dotted, italic
from tgbot.kit import Button, Event, Feature, Outdated, Request, Screen, Topic, View, cards, navigation
from tgbot.kit.arguments import Everything
from tgbot.kit.cards import Card
from tgbot.kit.guards import actor
from tgbot.kit.screens import back, button
from tgbot.parsing import rolls as reading
from tgbot.parsing.names import Unclear
from tgbot.parsing.rolls import TypedRoll
from tgbot.parsing.unreadable import Unreadable
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party
from tgbot.table import play, roll_builder, roll_lines
from tgbot.table.fight_card import menus, publishing
from tgbot.table.fight_card.paths import path_label
from tgbot.table.fight_card.states import FIGHT, audience

feature = Feature(topic=Topic.FIGHTS)

_COMMAND, _PATH, _TURN, _WHAT = "other", "path", "turn", "what"


@dataclass(frozen=True)
class OtherAction:
    # The path of its move, which says what it costs.
    path: str
    what: str = ""


class Done(Button, verb="done"): ...


class AddRoll(Button, verb="add_roll"): ...


def _ways(view: View) -> dict[str, Move]:
    """The Other actions that the actor can still take."""
    fight = view.fight
    return {
        menus.path_key(move.path): move
        for move in fight.rules.moves(fight.state, fight.actor)
        if isinstance(move.step, Improvise) and is_legal(fight.rules, fight.state, move.step)
    }


def _move_of(view: View, deed: OtherAction) -> Move:
    if move := _ways(view).get(deed.path):
        return move
    raise Outdated


def _draw(view: View, deed: OtherAction) -> Screen:
    _ = audience(view).words
    heading = dotted(bold(view.fight.actor.name), path_label(_, _move_of(view, deed).path))
    if deed.what:
        question = italic(deed.what)
    elif view.private:
        question = _("What does the character do? Type it.")
    else:
        question = _("What does the character do? Reply to this message.")
    finish = button(_("No roll"), Done(), "success") if deed.what else button(_("Skip"), Done())
    return Screen([heading, question], [[button(_("🎲 With a roll"), AddRoll()), finish], [back(_)]])


DESCRIBING = feature.state("describing", OtherAction, who=actor, draw=_draw, card=FIGHT)


class NoDeed(Reason):
    ONE_ROLL = phrase("An action carries one roll. /roll makes the others.")


def _actor(request: Request) -> tuple[Party, Member]:
    party = Party(request.fight.table, request.dice, request.fight.rules.id)
    return party, next(each for each in party.fighters if each.who.id == request.fight.actor.id)


def _turn(request: Request) -> str:
    return f"{request.fight.row.id} {request.fight.state.round} {request.fight.actor.id}"


def _read(request: Request, text: str) -> tuple[str, TypedRoll | None]:
    """`WHAT`, `ROLL` or `WHAT: ROLL`. Words that merely begin like a roll are not one."""
    require(len(text) <= LONGEST_DEED, Unreadable.TOO_LONG, limit=LONGEST_DEED)
    party, member = _actor(request)
    known, text = grammar(request.words, party.rules, member.sheet, party.players), " ".join(text.split())
    for at in (-1, *(at for at, letter in enumerate(text) if letter == ":")):
        with suppress(Refusal, Unclear):
            if not (typed := reading.read(text[at + 1 :], known)).comment:
                return text[: max(at, 0)].strip(), typed
    return text, None


def _take(request: Request, deed: OtherAction, typed: TypedRoll | None = None) -> None:
    step, roll = _move_of(request, deed).step, None
    assert isinstance(step, Improvise)
    if typed:
        require(typed.times == 1, NoDeed.ONE_ROLL)
        roll = roll_lines.roller(request.words, *_actor(request)).step(typed).roll
    play.take(request, replace(step, what=deed.what, roll=roll))


def _show(request: Request, deed: OtherAction) -> None:
    """Show the action on the fight's card, at the bottom of the chat."""
    publishing.show_again(request, request.fight)
    card = publishing.card_in(request.fight, request.chat_id)
    if card is None:
        publishing.open_private_screen(request, request.fight)
        card = publishing.card_in(request.fight, request.chat_id)
    assert card
    navigation.show_on(request, card, DESCRIBING(deed))


@DESCRIBING.on(Done)
def done(request: Request, deed: OtherAction, tapped: Done) -> None:
    _take(request, deed)


@DESCRIBING.on(AddRoll)
def add_roll(request: Request, deed: OtherAction, tapped: AddRoll) -> None:
    party, member = _actor(request)
    request.stand_for(_COMMAND, **{_PATH: deed.path, _TURN: _turn(request), _WHAT: deed.what})
    roll_builder.offer(request, party, roller=member, own=not request.private and member.belongs_to(request.person))


@feature.command(_COMMAND, phrase("spend the action on something else: what, and any roll"), who=actor)
def other(request: Request, text: Everything) -> None:
    _, fight, open_ways = audience(request).words, request.fight, _ways(request)
    require(request.chosen.get(_TURN, _turn(request)) == _turn(request), Denied.OLD_BUTTON)
    on_turn(fight.state, fight.actor.name)
    require(open_ways, Why.CANNOT_ACT, name=fight.actor.name)
    what, typed = _read(request, text)
    path = next(iter(open_ways))
    if len(open_ways) > 1:
        labels = {key: path_label(_, move.path[-1:]) for key, move in open_ways.items()}
        path = request.ask(_PATH, _("How long does it take?"), labels)
    deed = OtherAction(path, what or request.chosen.get(_WHAT, ""))
    has_no_card_here = request.private and not request.read_by_the_gm
    require(text or not has_no_card_here, Unreadable.INCOMPLETE, example=f"/other {_.example('other')}")
    return _take(request, deed, typed) if typed or has_no_card_here else _show(request, deed)


def _question(request: Request) -> Card | None:
    """The card that this message answers. In private, whatever is typed does."""
    assert request.message
    if request.text.startswith("/") or not request.sender:
        return None
    replied = request.message.reply_to_message
    asking = (each for each in cards.in_chat(request.chat_id, request.thread_id) if each.place == DESCRIBING.name)
    return next(
        (each for each in asking if request.private or (replied and each.message.telegram_id == replied.message_id)),
        None,
    )


@feature.on(Event.TEXT, when=_question)
@feature.on(Event.REPLY, when=_question)
def answer(request: Request) -> None:
    card = _question(request)
    assert card
    request.enter(card)
    DESCRIBING.kind.who.check(request)
    actor.check(request)
    cards.take_over(card, request.person.id)
    deed, (what, typed) = DESCRIBING.load(card.draft), _read(request, request.text)
    deed = replace(deed, what=what or deed.what)
    if typed:
        request.stand_for(_COMMAND)
        return _take(request, deed, typed)
    return _show(request, deed)
