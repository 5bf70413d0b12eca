"""Redrawing a fight's cards after a step, and turning the table's card into a result message."""

from contextlib import suppress

from markupsafe import Markup

from core.fight.state import AnyFight
from core.refusal import Refusal
from tgbot.games.refusals import explain
from tgbot.i18n.language import Words
from tgbot.i18n.markup import pages, plain, spaced
from tgbot.kit import Go, Outdated, Request, View, cards, navigation
from tgbot.kit.guards import actor
from tgbot.services import tables
from tgbot.services.fights import StoredFight
from tgbot.services.taps import ASIDE, UNTOLD
from tgbot.storage import outbox
from tgbot.storage.models import Card
from tgbot.table import redrawing
from tgbot.table.fight_card.chains import hurt_players, unreachable_player
from tgbot.table.fight_card.states import FIGHT, Home, as_a_result, home, told, under_the_story

# A story longer than this leaves the card, even in the middle of a turn.
_LINES_ON_A_CARD = 12


def publish(request: Request, fight: StoredFight | None = None, *, undone: int | None = None) -> None:
    """Redraw after a step taken by a button or a command. The sender's card goes back to its home state."""
    fight = fight or request.fight
    number = fight.row.story
    lower = request.chat_id if request.command else None
    _update(request, fight, done=request.chat_id, lower=lower, undone=undone)
    needs_a_screen = request.private and request.command and not card_in(fight, request.chat_id)
    if needs_a_screen and tables.is_gm(fight.table, request.person):
        open_private_screen(request, fight, Home(number, undone))


def refresh(request: Request, fight: StoredFight | None) -> None:
    """Redraw after a change made elsewhere, such as an edit of a sheet. Every card keeps its draft if it can."""
    if fight:
        _update(request, fight)


def refresh_if_changed(request: Request, fight: StoredFight | None) -> None:
    if fight and fight.state is not fight.as_loaded:
        _update(request, fight)


def show_again(request: Request, fight: StoredFight) -> None:
    """Move this chat's card to the bottom, as it is."""
    _update(request, fight, lower=request.chat_id)


def show_at_home(request: Request, fight: StoredFight) -> None:
    """Move this chat's card to the bottom, and close whatever the sender had open on it."""
    _update(request, fight, done=request.chat_id, lower=request.chat_id)


def table_view(request: Request, fight: StoredFight) -> View:
    return request.elsewhere(fight.table.chat_id, fight.table.thread_id, fight)


def card_in(fight: StoredFight, chat_id: int) -> Card | None:
    own = (card for card in cards.of_fight(fight.row) if card.kind == FIGHT.name)
    return next((card for card in own if card.message.chat_id == chat_id), None)


def reply_to_card(fight: StoredFight, text: Markup) -> None:
    table, card = fight.table, card_in(fight, fight.table.chat_id)
    outbox.say(table.chat_id, table.thread_id, str(text), card.message.telegram_id if card else None)


def _turn(fight: AnyFight) -> object:
    return fight.opened, fight.round, fight.actor and fight.actor.id


def _is_a_result(fight: StoredFight) -> bool:
    """Whether the story should leave the card as a message of its own.

    It does after a chain, and after a roll or a new turn with no decision pending.
    """
    after = fight.state
    if fight.chained:
        return True
    if after.question or after.ended or after.in_lobby:
        return False
    return fight.rolled or _turn(fight.as_loaded) != _turn(after)


def _calls_someone(request: Request, fight: StoredFight) -> bool:
    """Whether the fight has begun to wait for another person. An edit would not make their phone ring."""
    awaited = fight.awaited_person()
    return bool(awaited and awaited.id != request.sender_id and awaited != fight.awaited_person(fight.as_loaded))


def _kept(request: Request, fight: StoredFight, card: Card, done: int | None) -> Go | None:
    """The state that a card stays in, or None to go home. The table's card goes home for a new turn or a question."""
    state = navigation.state_of(request, card)
    finished = card.message.chat_id == done and not navigation.in_use_by_another(request, card)
    moved_on = _turn(fight.as_loaded) != _turn(fight.state) or fight.as_loaded.question != fight.state.question
    if state.at_rest or finished or fight.state.ended or (moved_on and (state.who is actor or not card.owner_id)):
        return None
    return navigation.where(request, card)


def _draw(view: View, card: Card, at_home: Home, kept: Go | None = None, user: int | None = None) -> None:
    card.version = view.fight.row.version
    with suppress(Refusal, Outdated):
        if kept:
            return cards.draw(card, kept, under_the_story(view, at_home, kept.screen(view)), user)
    go = home(view).state(at_home)
    return cards.draw(card, go, go.screen(view), None)


def _update(
    request: Request, fight: StoredFight, done: int | None = None, lower: int | None = None, undone: int | None = None
) -> None:
    """`done` and `lower` are chats: where the request has finished with the card, and where it goes to the bottom."""
    table, number = fight.table, fight.row.story
    request.watch(table)
    # The request's copy of its own card knows who is using it now.
    every = [request.card if request.card and request.card == each else each for each in cards.of_fight(fight.row)]
    card = next((each for each in every if each.owner_id is None), None)
    is_new = not card and not fight.as_loaded.combatants
    if request.chat_id == table.chat_id and (is_new or (lower and request.is_comment)):
        fight.move_under(request.post_id)
    kept, user = (_kept(request, fight, card, done), cards.user_of(card)) if card else (None, None)
    # A card that was edited into the result would not ring for those whom it mentions.
    rings = fight.chained and any(hurt_players(fight, tap) for tap in fight.story(number))
    rings = rings or any(unreachable_player(fight, each.who) for each in fight.dropped)
    if card and (lower == table.chat_id or rings or cards.is_buried(card)):
        cards.withdraw(card)
        card = None

    view = table_view(request, fight)
    for earlier in sorted(fight.revised - {UNTOLD, ASIDE, number}):
        outbox.retell(fight.row, table, earlier, pages(as_a_result(view, earlier, told(view, earlier))))
    lines = told(view, number)
    overflowing = len(lines) > _LINES_ON_A_CARD and not fight.state.question
    if any(lines) and not undone and (_is_a_result(fight) or overflowing):
        if card:
            cards.keep_as_result(card, number)
        outbox.retell(fight.row, table, number, pages(as_a_result(view, number, lines)))
        fight.close_story()
        card = None
    elif card and _calls_someone(request, fight):
        cards.withdraw(card)
        card = None
    card = card or cards.open_card(table.chat_id, table.thread_id, FIGHT, fight.row.post_id, fight=fight.row)
    _draw(view, card, Home(undone=undone), kept, user)

    for screen in every:
        if screen.kind != FIGHT.name:
            redraw_beside(request, fight, screen)
        elif screen.owner and not tables.is_gm(table, screen.owner):
            cards.withdraw(screen)
        elif gm := screen.owner_id:
            kept = _kept(request, fight, screen, done)
            screen = cards.reopen(screen, FIGHT) if lower == gm else screen
            _draw(request.elsewhere(gm, screen.message.thread_id, fight), screen, Home(number, undone), kept, gm)
    _tell_of_dropped_plans(request, fight)
    redrawing.after_a_step(request, fight)


def _tell_of_dropped_plans(request: Request, fight: StoredFight) -> None:
    """In private, so that there is time to plan again. Whoever cannot be written to is mentioned in the chain."""
    dropped, fight.dropped = fight.dropped, []
    present = {who.name: who for who in fight.state.combatants}
    for each in () if fight.table.private else dropped:
        who = present.get(each.who.name)
        owner = who and (fight.player(who) or next(iter(tables.gms(fight.table)), None))
        if owner and owner.reachable:
            _ = Words(owner.language, fight.rules.id)
            text = spaced(_("📝 {who}: the plan is dropped.", who=each.who.name), explain(_, each.refusal))
            keyboard = [[{"text": plain(_("📝 Plan")), "url": request.bot.link(f"plan_{fight.row.id}")}]]
            outbox.post(owner.id, 0, str(text), keyboard=keyboard)


def redraw_beside(request: Request, fight: StoredFight, card: Card) -> None:
    """Redraw a player's private card, such as a plan's. Its buttons stay valid, and it goes when the fight ends."""
    view = request.elsewhere(card.message.chat_id, card.message.thread_id, fight)
    here = navigation.where(view, card)
    assert here.state.kind.home
    for go in () if fight.state.ended else (here, here.state.kind.home(view, card.draft)):
        with suppress(Refusal, Outdated):
            return cards.draw(card, go, go.screen(view), card.owner_id)
    return cards.withdraw(card)


def open_private_screen(request: Request, fight: StoredFight, at_home: Home | None = None) -> None:
    """The same card in the GM's private chat, with every number in view."""
    gm = request.person.id
    if old := card_in(fight, gm):
        cards.withdraw(old)
    owner = None if fight.table.private else gm
    card = cards.open_card(gm, request.thread_id, FIGHT, fight=fight.row, owner=owner)
    _draw(request.elsewhere(gm, request.thread_id, fight), card, at_home or Home())


def retire(fight: StoredFight) -> None:
    """Once a new fight opens, an old one's cards lose their buttons and its results stay as they are."""
    for card in cards.of_fight(fight.row):
        cards.close(card)
    outbox.forget_results(fight.row)
