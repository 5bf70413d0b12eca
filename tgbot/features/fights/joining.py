"""A player's way into a fight, and out of its lobby."""

from collections.abc import Iterator
from typing import Annotated

from core.fight.engine import legal_choices
from core.refusal import Refusal, require
from core.rulesets import RULESETS
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.matching import called, fold
from tgbot.kit import Button, Empty, Feature, Go, InlineButton, Outcome, Outdated, Request, Screen, Topic, View, find
from tgbot.kit.guards import anyone
from tgbot.kit.screens import button, grid, link
from tgbot.parsing.arguments import Name
from tgbot.parsing.names import Unclear
from tgbot.services import characters, fights, lobby
from tgbot.services.by_post import attendance
from tgbot.services.characters import Character
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.services.seating import parties, seats
from tgbot.table import absence, party_card, sheet_card
from tgbot.table.fight_card import publishing
from tgbot.table.fight_card.states import FIGHT, LOBBY, Home, Row, audience
from tgbot.table.party_card import offers_command
from tgbot.table.sheet_card import (
    SUMMARY,
    Open,
    by_name,
    choose_character,
    current_character,
    hides_own_sheets,
    joining_character,
    nameable,
    offer_to_make_one,
)

feature = Feature(topic=Topic.TABLE)


class NoJoin(Reason):
    A_TEMPLATE = phrase("{name} is an NPC template, which cannot be a player's character.")
    OTHER_GAME = phrase("{name} is a character for another game than this table's.")


class Join(Button, verb="join"): ...


class JoinParty(Button, verb="join_party"): ...


class Switch(Button, verb="switch"): ...


class Leave(Button, verb="leave"): ...


class CallParty(Button, verb="party"): ...


class ReadyMade(Button, verb="ready_made"):
    character: str


class Prepare(Button, verb="prepare"):
    choice: str


@LOBBY.shows(Row.NAMES)
def _own_buttons(view: View, draft: Home) -> Iterator[InlineButton]:
    _ = view.words
    yield button(_("✋ Join"), Join(), "primary")
    if any(not who.npc for who in view.fight.state.combatants):
        yield button(_("Switch"), Switch())
        yield button(_("Leave"), Leave())


@LOBBY.shows(Row.READY_MADE)
def _ready_made(view: View, draft: Home) -> Iterator[InlineButton]:
    offered = view.fight.rules.form.ready_made if lobby.offers_ready_made(view.fight) else ()
    return (button(audience(view).words.menu(key), ReadyMade(key)) for key in offered)


@LOBBY.shows(Row.SWITCHES, order=2)
def _preparations(view: View, draft: Home) -> Iterator[InlineButton]:
    """One button a kind, which acts for whoever taps it."""
    rules, state = view.fight.rules, view.fight.state
    offered = (each for who in state.combatants if not who.npc for each in rules.preparations(who))
    for key in dict.fromkeys(choice.key for choice in legal_choices(rules, state, offered)):
        yield button(audience(view).words.menu(key), Prepare(key))


def _roster_changed(request: Request) -> None:
    publishing.refresh(request, request.fight)
    _, own = request.own_words, request.fight.played_by(request.person)
    request.respond(_("You play: {name}.", name=own[-1].name) if own else _("You have left the fight."))


@FIGHT.on(Join, who=anyone)
def join(request: Request, tapped: Join) -> None:
    fight = request.fight
    # Someone with several characters is asked, and their answer is a /join.
    request.stand_for("join")
    if character := joining_character(request, fight.table, fight.rules.id):
        lobby.join(fight, request.person, character)
        return _roster_changed(request)
    require(not request.private, Denied.NOBODY_TO_PLAY)
    lobby.expect(fight, request.person)
    return request.open_private_chat(f"new_{fight.rules.id}")


@FIGHT.on(ReadyMade, who=anyone)
def take_ready_made(request: Request, tapped: ReadyMade) -> None:
    key = find(tapped.character, request.fight.rules.form.ready_made)
    lobby.join_ready_made(request.fight, request.person, key, audience(request).words.name(key))
    _roster_changed(request)


@FIGHT.on(Switch, who=anyone)
def switch(request: Request, tapped: Switch) -> None:
    _, own = request.own_words, characters.for_game(request.person, request.fight.rules.id)
    if others := [each.name for each in own if each.fight_id is None]:
        require(not hides_own_sheets(request), Denied.NAME_IN_FULL)
        request.stand_for("join")
        raise Unclear("", others, fitting=True)
    if lobby.offers_ready_made(request.fight):
        request.respond(_("You have no other free character. A ready-made one is a tap away."))
    else:
        request.respond(_("You have no other free character. Make one with /new in the private chat."))


@FIGHT.on(Leave, who=anyone)
def leave(request: Request, tapped: Leave) -> None:
    lobby.leave(request.fight, request.person)
    _roster_changed(request)


@FIGHT.on(Prepare, who=anyone)
def prepare(request: Request, tapped: Prepare) -> None:
    fight = request.fight
    own = fight.played_by(request.person)
    require(own, Denied.NOT_IN)
    fight.take([find(tapped.choice, fight.rules.preparations(own[-1]), lambda choice: choice.key).step])
    publishing.refresh(request, fight)


def _join_expected(request: Request, character: Character) -> bool:
    """The fight that they left for the private chat, to make a character."""
    _, row = request.words, lobby.fight_expecting(character)
    if row:
        fight = StoredFight(row, request.dice)
        lobby.join(fight, request.person, character)
        publishing.refresh(request, fight)
        request.respond(_("You are in. Go back to the group."))
    return bool(row)


def _seat(request: Request, character: Character) -> None:
    _ = request.words
    parties.remember_character(request.table, request.person, character)
    request.respond(_("At this table you play: {name}.", name=character.name))
    absence.mark(request, request.table, [character], away=False)
    party_card.refresh(request, request.table)


def _draw_newcomer(view: View, draft: Empty) -> Screen:
    game = view.table.ruleset
    _ = view.words.about(game)
    ready_made = (button(_.menu(key), ReadyMade(key)) for key in RULESETS[game].form.ready_made)
    make_one = link(_("📜 New character"), view.bot.link(f"new_{game}"))
    # A question, since the card stays for the next player after someone has chosen.
    lines = [_("No character for this game yet?"), _("Take a ready-made one, or make your own in private.")]
    return Screen(lines, [*grid(ready_made, most=3), [make_one]])


NEWCOMER = feature.state("newcomer", Empty, who=anyone, draw=_draw_newcomer)
offers_command(phrase("🪑 Join"), "join", party_card.Row.PLAYERS, when=lambda view: view.game_table == view.table)


@NEWCOMER.on(ReadyMade)
def seat_ready_made(request: Request, draft: Empty, tapped: ReadyMade) -> None:
    table = request.table
    key = find(tapped.character, RULESETS[table.ruleset].form.ready_made)
    _seat(request, lobby.ready_made(table, request.person, key, request.words.about(table.ruleset).name(key)))


LOBBY.offers(
    phrase("👥 Whole party"), CallParty(), Row.NAMES, order=1, when=lambda view: lobby.free_to_call(view.fight)
)


@LOBBY.on(CallParty)
def call_party(request: Request, draft: Home, tapped: CallParty) -> None:
    lobby.call_party(request.fight)
    publishing.publish(request)


def _playable(request: Request) -> Name[Character]:
    fight = fights.running(request.table, request.dice)
    own = characters.for_game(request.person, fight.rules.id if fight else request.table.ruleset)
    if request.args and not hides_own_sheets(request) and not called(request.args, {each: [each.name] for each in own}):
        for each in characters.owned_by(request.person):
            if fold(each.name) == fold(request.args):
                raise Refusal(NoJoin.A_TEMPLATE if each.is_template else NoJoin.OTHER_GAME, name=each.name)
    return by_name(nameable(request, own))


def _comes_back(request: Request) -> bool:
    """In private, to the group's table that they are away from."""
    _, absences = request.words, attendance.of_person(request.person.id)
    among = [each for each in request.groups if any(gone.table.id == each.first_id for gone in absences)]
    if among:
        table = request.which_table(among)
        away = [each.character for each in absences if each.table.id == table.first_id]
        absence.mark(request, table, away, away=False)
        request.say(_("Done. The result is in the group."))
    return bool(among)


@feature.command("join", phrase("join, or switch characters"), who=anyone, acts=True)
def join_command(request: Request, named: Annotated[Character | None, _playable] = None) -> Outcome:
    """With no fight on, it only settles whom the person plays at this table."""
    table, person = request.table, request.person
    seats.come_back(table.chat_id, person.id)
    if not named and _comes_back(request):
        return None
    fight = fights.running(table, request.dice)
    in_view = current_character(request) if request.private and not fight and not named else None
    if in_view and _join_expected(request, in_view):
        return None
    game = fight.rules.id if fight else table.ruleset
    if fight is None:
        character = named or choose_character(request, table, game)
        if character:
            return _seat(request, character)
        parties.await_character(table, person)
        return NEWCOMER()
    character = named or joining_character(request, table, game)
    if character is None:
        lobby.expect(fight, person)
        return offer_to_make_one(request, game)
    lobby.join(fight, person, character)
    return publishing.publish(request, fight)


@SUMMARY.shows(sheet_card.Row.JOIN)
def _join_button(view: View, draft: Open) -> Iterator[InlineButton]:
    _ = view.words
    character = characters.own(view.person, draft.character)
    if lobby.fight_expecting(character):
        yield button(_("✋ Join the fight"), Join(), "success")
    elif parties.awaiting(character):
        yield button(_("🪑 Join the party"), JoinParty(), "success")


@SUMMARY.on(Join)
def join_from_sheet(request: Request, draft: Open, tapped: Join) -> Go:
    if not _join_expected(request, characters.own(request.person, draft.character)):
        raise Outdated
    return SUMMARY(draft)


@SUMMARY.on(JoinParty)
def join_party_from_sheet(request: Request, draft: Open, tapped: JoinParty) -> Go:
    _, character = request.words, characters.own(request.person, draft.character)
    table = parties.awaiting(character)
    if table is None:
        raise Outdated
    parties.remember_character(table, request.person, character)
    party_card.refresh(request, table)
    request.respond(_("You have joined the party. Go back to the group."))
    return SUMMARY(draft)
