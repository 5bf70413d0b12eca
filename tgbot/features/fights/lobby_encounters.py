"""Bringing a saved encounter into a lobby, and saving a lobby as one."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.fight.roster import Unaware
from tgbot.features.fights.encounters import (
    ENCOUNTER,
    ENCOUNTERS,
    AtEncounter,
    ShowEncounters,
    name_prompt,
    unaware_line,
)
from tgbot.i18n.markup import bold
from tgbot.kit import Back, Button, Close, Feature, Go, InlineButton, Outcome, Request, Screen, View
from tgbot.kit.guards import owner
from tgbot.kit.screens import button, grid, listed, toggle
from tgbot.services import encounter_lobbies, encounters, fights
from tgbot.services.fights import StoredFight
from tgbot.table import play
from tgbot.table.fight_card import publishing
from tgbot.table.fight_card.states import LOBBY, Home, Row, audience
from tgbot.table.sheet_card import SHEET

feature = Feature()


@dataclass(frozen=True)
class ForLobby:
    fight: int


class BringIn(Button, verb="bring_in"):
    fight: int
    encounter: int


class Save(Button, verb="save_lobby"): ...


class DropSurprise(Button, verb="aware"): ...


def _lobby(view: View, fight_id: int) -> StoredFight:
    fight = fights.run_by(view.person, fight_id, view.dice)
    encounter_lobbies.require_lobby(fight)
    return fight


def _draw_choice(view: View, at: ForLobby) -> Screen:
    _, fight = view.words, _lobby(view, at.fight)
    own = sorted(encounters.owned_by(view.person), key=lambda each: each.ruleset != fight.rules.id)
    labels = {each.id: each.name if each.ruleset == fight.rules.id else f"🚫 {each.name}" for each in own}
    rows = grid(listed(button(label, BringIn(at.fight, id_)) for id_, label in labels.items()), most=2)
    if any(who.npc for who in fight.state.combatants):
        rows.append([button(_("💾 Save this lobby"), Save())])
    hint = _("Tap one to bring its NPCs into the lobby.") if own else _("You have none yet. /encounters builds one.")
    return Screen([bold(_.say(ENCOUNTERS)), hint], [*rows, [button(_("Cancel"), Back())]])


CHOOSING = feature.state("choosing_encounter", ForLobby, who=owner, draw=_draw_choice, card=SHEET)
SAVING = feature.state("saving_lobby", ForLobby, who=owner, draw=name_prompt, card=SHEET)
LOBBY.offers(ENCOUNTERS, ShowEncounters(), Row.ACTIONS, order=2)
CHOOSING.on(Back)(lambda request, at, tapped: Close())
SAVING.leads(Back, CHOOSING)


@LOBBY.on(ShowEncounters)
def show_encounters(request: Request, draft: Home, tapped: ShowEncounters) -> Outcome:
    if request.private:
        return CHOOSING(ForLobby(request.fight.row.id))
    return request.open_private_chat(f"encounters_{request.fight.row.id}")


@feature.link("encounters")
def follow_link(request: Request, fight_id: int) -> Go:
    return CHOOSING(ForLobby(fight_id))


@CHOOSING.on(BringIn)
def bring_in(request: Request, at: ForLobby, tapped: BringIn) -> Close:
    fight, encounter = _lobby(request, tapped.fight), encounters.own(request.person, tapped.encounter)
    encounter_lobbies.bring_in(fight, encounter)
    publishing.show_again(request, fight)
    _, side = request.words.about(fight.rules.id), fight.state.unaware
    done = _("<b>{name}</b> is in the lobby. Undo there takes it back.", name=encounter.name)
    return Close([done, unaware_line(_, side)] if side else [done])


@CHOOSING.on(Save)
def ask_name(request: Request, at: ForLobby, tapped: Save) -> Go:
    """Ask for the encounter's name, having first refused a lobby that cannot be saved."""
    encounters.require_room(request.person)
    encounter_lobbies.squads_in(_lobby(request, at.fight), request.person)
    return SAVING(at)


@SAVING.typed()
def save(request: Request, at: ForLobby) -> Go:
    encounter = encounter_lobbies.save(_lobby(request, at.fight), request.person, request.text)
    return ENCOUNTER(AtEncounter(encounter.id)).at_the_bottom()


@LOBBY.shows(Row.SWITCHES, order=1)
def _surprise_switch(view: View, draft: Home) -> Iterator[InlineButton]:
    """Only on the GM's private screen, so that the players are not warned."""
    if view.private and (side := view.fight.state.unaware):
        yield button(toggle(unaware_line(audience(view).words, side), True), DropSurprise())


@LOBBY.on(DropSurprise)
def drop_surprise(request: Request, draft: Home, tapped: DropSurprise) -> None:
    play.take(request, Unaware())
