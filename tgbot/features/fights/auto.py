"""/auto lets combatants act by themselves, and Go on continues a chain of turns that has stopped."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.auto.chain import too_far
from core.auto.orders import TooFar
from core.fight.distance import END, placing
from core.fight.groups import stem
from core.fight.state import PARTY, AnyCombatant
from core.refusal import Refusal, require
from tgbot.games.names import combatant_names
from tgbot.i18n.language import phrase
from tgbot.kit import Button, Feature, InlineButton, Outdated, Request, Topic, View
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import Guard, anyone, fight_gm
from tgbot.kit.screens import button, listed, toggle
from tgbot.parsing.unreadable import Unreadable
from tgbot.parsing.who import Names, require_who
from tgbot.services import tables
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.table import lookup, play
from tgbot.table.fight_card import publishing
from tgbot.table.fight_card.combatants import names
from tgbot.table.fight_card.states import BOARD, FIGHT, GM_MENU, MOVES, Row

feature = Feature(topic=Topic.FIGHTS)

# What `all` is read as. No combatant has an empty name.
_ALL_NPCS = ""


class AutoNpcs(Button, verb="auto_npcs"):
    on: bool


class AutoOne(Button, verb="auto"):
    who: int
    on: bool


class GoOn(Button, verb="go_on"): ...


class Measure(Button, verb="measure"): ...


def _too_far(view: View) -> TooFar | None:
    return too_far(view.fight.rules, view.fight.state, view.fight.orders)


def _switch(request: Request, combatants: Sequence[AnyCombatant] | None, *, on: bool) -> None:
    """Switch Auto for these combatants, or with None for all NPCs."""
    _, fight = request.words, request.fight
    for who in combatants or ():
        fight.require_control(request.person, who)
    if combatants is None:
        fight_gm.check(request)
    whom = _("all NPCs") if combatants is None else names(combatants)
    fight.set_auto(combatants, on=on)
    if not on:
        request.respond(_("Auto is off: {names}.", names=whom))
    elif request.private or not request.command:
        # In a group, a command brings the card down, and that says it.
        request.respond(_("🤖 Auto is on: {names}.", names=whom))
    publishing.publish(request)


def _named(fight: StoredFight, text: str) -> list[AnyCombatant] | None:
    """A name that several NPCs share, such as "thug", means them all."""
    everyone = fight.state.combatants
    meant: dict[str, list[AnyCombatant]] = {}
    for who in everyone:
        shared = (who.group, stem(who.name)) if who.npc else ()
        for name in filter(None, dict.fromkeys((who.name, *shared))):
            meant.setdefault(name, []).append(who)
    known = combatant_names(fight.rules, (replace(members[0], name=name) for name, members in meant.items()))
    found, rest = require_who(text, Names(known, {}, (_ALL_NPCS,)))
    if rest:
        raise Refusal(Unreadable.LEFT_OVER, text=rest, example=f"/auto {next(iter(meant), '')}")
    if found == [_ALL_NPCS]:
        return None
    meant[_ALL_NPCS] = [who for who in everyone if who.npc]
    return list({who.id: who for name in found for who in meant[name]}.values())


@feature.command("auto", phrase("let NPCs or a character act by themselves"), who=anyone, acts=True)
def auto(request: Request, text: Everything = "") -> None:
    fight = request.fight
    if text:
        with lookup.among_combatants(request):
            combatants = _named(fight, text)
    elif tables.is_gm(fight.table, request.person):
        combatants = None
    else:
        combatants = fight.played_by(request.person)
        require(combatants, Denied.NOT_IN)
    was_on = fight.orders.all_npcs if combatants is None else all(map(fight.orders.on_auto, combatants))
    _switch(request, combatants, on=not was_on)


@GM_MENU.shows(Row.SWITCHES)
def _npcs_button(view: View, draft: object) -> Iterator[InlineButton]:
    _, on = view.words, view.fight.orders.all_npcs
    yield button(toggle(_("Auto: all NPCs"), on), AutoNpcs(not on))


def _own_button(view: View, who: AnyCombatant) -> InlineButton:
    _, on = view.words, view.fight.orders.on_auto(who)
    return button(toggle(_("Auto: {name}", name=who.name), on), AutoOne(who.id, not on))


MOVES.shows(Row.ENDING)(lambda view, draft: [_own_button(view, view.fight.actor)])


@BOARD.shows(Row.ENDING, order=1)
def _buttons_to_take_over(view: View, draft: object) -> list[InlineButton]:
    """The turn of a character on Auto never waits, so More… is out of their player's reach."""
    fight = view.fight
    return listed(_own_button(view, who) for who in fight.state.combatants if not who.npc and fight.orders.on_auto(who))


def _require_a_part(request: Request) -> None:
    require(request.fight.involves(request.person), Denied.NOT_IN)


GM_MENU.on(AutoNpcs)(lambda request, draft, tapped: _switch(request, None, on=tapped.on))
BOARD.offers(phrase("▶️ Go on"), GoOn(), Row.INTERJECTIONS, 1, lambda view: view.fight.waits_for_go_on, "success")


@FIGHT.on(AutoOne, who=anyone)
def switch_one(request: Request, tapped: AutoOne) -> None:
    _switch(request, [lookup.combatant(request, tapped.who)], on=tapped.on)


@FIGHT.on(GoOn, who=Guard(_require_a_part))
def go_on(request: Request, tapped: GoOn) -> None:
    if not request.fight.waits_for_go_on:
        raise Outdated
    if asked := _too_far(request):
        fight_gm.check(request)
    request.fight.go_on(however_far=bool(asked))
    publishing.publish(request)


BOARD.offers(phrase("📏 Distance"), Measure(), Row.INTERJECTIONS, when=_too_far)


@BOARD.on(Measure)
def measure(request: Request, draft: object, tapped: Measure) -> None:
    """Distances begin at the metres that were known, and the chain goes on."""
    fight, asked = request.fight, _too_far(request)
    if asked is None:
        raise Outdated
    ahead = max(fight.state[asked.by], fight.state[asked.target], key=lambda who: who.side != PARTY)
    play.take(request, placing(fight.rules, fight.state, min(asked.metres, END), [ahead.name]))
