"""Turning an encounter into a lobby, and a lobby into an encounter."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from core.dice.source import Dice
from core.fight import codec
from core.fight.contract import AnyRuleset, Step
from core.fight.distance import front
from core.fight.engine import apply, new_fight
from core.fight.groups import stem
from core.fight.roster import Join, Unaware, free_name, with_arrivals_placed
from core.fight.state import PARTY, AnyCombatant, AnyFight
from core.refusal import Refusal, Why, require
from core.rulesets import RULESETS
from tgbot.i18n.glossary import LANGUAGES
from tgbot.i18n.language import Words
from tgbot.services import characters, encounters, lobby
from tgbot.services.characters import Character, OpenSheet
from tgbot.services.denials import Denied
from tgbot.services.encounters import Encounter, NoEncounter, Squad
from tgbot.services.fights import StoredFight
from tgbot.services.seating import parties
from tgbot.services.story import notes
from tgbot.storage.models import Person, Table


def shown_name(_: Words, squad: Squad) -> str:
    """What the table calls them. The name of the GM's own sheet is a secret."""
    return squad.alias or (_.title(squad.template) if squad.template else _("Stranger").unescape())


def _sheet(encounter: Encounter, squad: Squad, dice: Dice) -> Any:
    rules = RULESETS[encounter.ruleset]
    if squad.template:
        return rules.form.templates[squad.template]
    if squad.copy is not None:
        return codec.load_sheet(rules, squad.copy)
    if character := encounters.sheet_of(encounter, squad):
        return OpenSheet(character, dice).lasting_sheet
    raise Refusal(NoEncounter.SHEET_GONE, name=squad.sheet_name)


def _arrivals(encounter: Encounter, state: AnyFight, table: Table, dice: Dice) -> Iterator[tuple[Squad, Join]]:
    rules, squads = RULESETS[encounter.ruleset], encounters.squads(encounter)
    require(squads, NoEncounter.EMPTY)
    party = front(rules, state)
    for squad in squads:
        encounters.require_one_copy(encounter, squad, squads)
        name = shown_name(Words(table.language, rules.id), squad)
        own = None if squad.alias else encounters.sheet_of(encounter, squad)
        if own and notes.known_to_all(table, [own.name]):
            name = own.name
        sheet = replace(_sheet(encounter, squad, dice), cover=squad.cover)
        at = None if squad.ahead is None else party + squad.ahead
        for each in lobby.npc_names(state, name, squad.count, unique=bool(squad.alias) or not squad.template):
            join = Join(each, sheet.for_a_fight(), squad.side, npc=True, group=name if squad.grouped else None, at=at)
            state = apply(rules, state, join, dice).fight
            yield squad, join


def _surprise(encounter: Encounter) -> list[Step]:
    return [Unaware(encounter.unaware)] if encounter.unaware else []


def require_lobby(fight: StoredFight) -> None:
    require(fight.state.in_lobby, Why.ENDED if fight.state.ended else Why.ALREADY_STARTED)


def bring_in(fight: StoredFight, encounter: Encounter) -> None:
    """Add the encounter's NPCs to the lobby, as one tap."""
    require_lobby(fight)
    require(encounter.ruleset == fight.rules.id, NoEncounter.OTHER_GAME, name=encounter.name)
    arrivals = list(_arrivals(encounter, fight.state, fight.table, fight.dice))
    lobby.forget_undone_participants(fight)
    for combatant, (squad, _) in enumerate(arrivals, fight.state.next_id):
        if (character := encounters.sheet_of(encounter, squad)) and character.recurring:
            lobby.cast_recurring(fight, character, character.name, combatant)
    fight.take([*(join for _, join in arrivals), *_surprise(encounter)])


def lobby_against(encounter: Encounter, table: Table, dice: Dice) -> AnyFight:
    """The lobby of the table's living characters and this encounter. Nothing is stored. `opening` starts it."""
    require(encounter.ruleset == table.ruleset, NoEncounter.OTHER_GAME, name=encounter.name)
    rules = RULESETS[encounter.ruleset]
    state = new_fight(rules, table.house_rules.get(rules.id, {}))
    for character in parties.players(table):
        if rules.alive(sheet := OpenSheet(character, dice).lasting_sheet):
            state = apply(rules, state, Join(free_name(state, character.name), sheet.for_a_fight(), PARTY), dice).fight
    require(state.combatants, Denied.NO_PARTY)
    joins = (join for _, join in _arrivals(encounter, state, table, dice))
    for step in [*with_arrivals_placed(rules, state, joins), *_surprise(encounter)]:
        state = apply(rules, state, step, dice).fight
    return state


def _source(rules: AnyRuleset, who: AnyCombatant, own: list[Character], lent: Character | None) -> Squad:
    """A squad follows later changes to its template or sheet, so a copy is the last resort."""
    if lent and lent in own:
        return Squad(character=lent.id, sheet_name=lent.name)
    sheet = rules.after_fight(who.lasting_sheet())
    for key, template in rules.form.templates.items():
        if rules.after_fight(template) == sheet:
            return Squad(template=key)
    for character in own:
        if not character.recurring and rules.after_fight(codec.load_sheet(rules, character.sheet)) == sheet:
            return Squad(character=character.id, sheet_name=character.name)
    return Squad(copy=codec.dump_sheet(sheet))


def squads_in(fight: StoredFight, gm: Person) -> list[Squad]:
    """The lobby's NPCs, as an encounter would keep them."""
    require_lobby(fight)
    rules, npcs = fight.rules, [who for who in fight.state.combatants if who.npc]
    require(npcs, NoEncounter.NO_NPCS)
    own, lent = characters.for_game(gm, rules.id, templates=True), fight.characters(recurring=True)
    stems = Counter(stem(who.name) for who in npcs)
    every = []
    party = front(rules, fight.state, besides=[who.name for who in npcs])
    for who in npcs:
        squad, name = _source(rules, who, own, lent.get(who.id)), stem(who.name)
        titled = squad.template and any(name == Words(each, rules.id).title(squad.template) for each in LANGUAGES)
        shown_as = name if stems[name] > 1 else who.name
        alias = "" if titled else shown_as
        squad = replace(squad, ahead=None if who.at is None else who.at - party)
        every.append(replace(squad, alias=alias, grouped=bool(who.group), cover=who.sheet.cover, side=who.side))
    unlike = (each for nth, each in enumerate(every) if each not in every[:nth])
    squads = [replace(each, count=every.count(each)) for each in unlike]
    encounters.require_within_limits(squads)
    return squads


def save(fight: StoredFight, gm: Person, name: str) -> Encounter:
    encounter = encounters.create(gm, fight.rules.id, name)
    for squad in squads_in(fight, gm):
        encounters.add(encounter, squad)
    encounters.set_unaware(encounter, fight.state.unaware)
    return encounter
