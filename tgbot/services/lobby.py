"""Getting characters and NPCs into a fight, and out of its lobby."""

from dataclasses import replace

from core.fight import codec
from core.fight.contract import Step
from core.fight.roster import HouseRule, Join, Remove, free_name, numbered
from core.fight.rulings import Away
from core.fight.state import ENEMIES, MAX_COMBATANTS, PARTY, Setting, Sheet
from core.refusal import Refusal, Why, require
from tgbot.services import characters, tables
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.storage.models import Character, Fight, Participant, Person, Seat, Table


def _forget_undone_participants(game: StoredFight) -> None:
    """An undone join gives its id back."""
    Participant.delete().where(Participant.fight == game.row, Participant.combatant >= game.fight.next_id).execute()


def _giving_way(game: StoredFight, person: Person) -> list[str]:
    """In a group's lobby a player has one character, so a new one takes the last one's place."""
    switching = game.fight.in_lobby and not game.table.private
    return [who.name for who in game.played_by(person)] if switching else []


def _name_for(game: StoredFight, person: Person, name: str) -> str:
    leaving = _giving_way(game, person)
    staying = tuple(who for who in game.fight.combatants if who.name not in leaving)
    return free_name(replace(game.fight, combatants=staying), name)


def expect(game: StoredFight, person: Person) -> None:
    """They have gone to make a character."""
    Seat.update(expected_in=game.row).where(Seat.id == tables.seat(game.table, person).id).execute()


def fight_expecting(character: Character) -> Fight | None:
    if character.fight_id or character.is_template:
        return None
    expecting = Fight.select().join(Seat).where(Seat.person == character.owner_id, ~Fight.ended)
    return expecting.where(Fight.ruleset == character.ruleset).order_by(Fight.id.desc()).get_or_none()


def join(game: StoredFight, person: Person, character: Character) -> None:
    """A player brings in another character only when their own is down."""
    own = game.played_by(person)
    if away := [who for who in own if who.away]:
        return game.take(Away(who.name, away=False) for who in away)
    standing = [who for who in own if game.rules.standing(who) and not who.fled]
    if not game.fight.in_lobby and not tables.is_gm(game.table, person):
        if standing:
            raise Refusal(Denied.ALREADY_IN, name=standing[0].name)
        _forget_undone_participants(game)
        left = Participant.select().where(
            Participant.fight == game.row, Participant.character == character, Participant.left_in_play
        )
        require(character.fight_id or not left.exists(), Denied.HAS_LEFT, name=character.name)
    return _cast(game, person, character)


def call_in(game: StoredFight, gm: Person, character: Character) -> None:
    tables.require_gm(game.table, gm)
    _cast(game, character.owner, character)


def _cast(game: StoredFight, person: Person, character: Character) -> None:
    require(character.fight_id != game.row.id, Denied.ALREADY_IN, name=character.name)
    require(character.fight_id is None, Denied.IN_ANOTHER_FIGHT, name=character.name)
    name = _name_for(game, person, character.name)
    steps: list[Step] = [Remove(leaving) for leaving in _giving_way(game, person)]
    steps.append(Join(name, codec.load_sheet(game.rules, character.sheet), PARTY))
    _forget_undone_participants(game)
    Participant.create(
        fight=game.row, combatant=game.fight.next_id, person=person, character=character, sheet=character.sheet
    )
    game.take(steps)


def join_ready_made(game: StoredFight, person: Person, key: str, name: str) -> None:
    """A ready-made character becomes the person's own, and is the same one the next time."""
    sheet = game.rules.form.ready_made[key]
    kept = [each for each in characters.owned_by(person) if each.ruleset == game.rules.id and not each.is_template]
    for wanted in (name, _name_for(game, person, name)):
        for character in kept:
            living = game.rules.alive(codec.load_sheet(game.rules, character.sheet))
            if character.name == wanted and character.fight_id in (None, game.row.id) and living:
                return join(game, person, character)
    return join(game, person, characters.create(person, game.rules.id, _name_for(game, person, name), sheet))


def leave(game: StoredFight, person: Person) -> None:
    own = game.played_by(person)
    require(own, Denied.NOT_IN)
    require(game.fight.in_lobby, Why.ALREADY_STARTED)
    game.take([Remove(own[-1].name)])


def add_npcs(game: StoredFight, person: Person, name: str, sheet: Sheet, count: int, *, unique: bool = False) -> None:
    """Reinforcements go on with the numbering, and join their group if there is one."""
    tables.require_gm(game.table, person)
    fight = game.fight
    require(count <= MAX_COMBATANTS - len(fight.combatants), Why.TOO_MANY_COMBATANTS, limit=MAX_COMBATANTS)
    _forget_undone_participants(game)
    names = [free_name(fight, name)] if unique else numbered(fight, name, count)
    fellow = next((who for who in fight.combatants if who.group == name), None)
    side, group = (fellow.side, name) if fellow else (ENEMIES, None)
    game.take(Join(each, sheet, side, npc=True, group=group) for each in names)


def set_house_rule(
    table: Table, game: StoredFight | None, person: Person, ruleset: str, rule: str, value: Setting
) -> None:
    """A lobby follows the change; a running fight keeps the rules that it began with."""
    tables.require_gm_unless_new(table, person)
    table.house_rules = {**table.house_rules, ruleset: {**table.house_rules.get(ruleset, {}), rule: value}}
    table.save()
    if game and game.fight.in_lobby and game.rules.id == ruleset:
        game.take([HouseRule(rule, value)])
