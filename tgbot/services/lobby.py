"""Getting characters and NPCs into a fight, and out of its lobby."""

from dataclasses import replace
from itertools import chain
from itertools import count as numbers_from

from core.fight import codec
from core.fight.contract import Step
from core.fight.distance import front
from core.fight.engine import apply
from core.fight.groups import stem
from core.fight.roster import HouseRule, Join, Remove, free_name, numbered
from core.fight.rulings import Away
from core.fight.state import ENEMIES, MAX_COMBATANTS, PARTY, AnyFight, Setting
from core.refusal import Refusal, Why, require
from core.rulesets import RULESETS
from core.sheet.sheet import Sheet
from tgbot.services import characters, tables
from tgbot.services.by_post import attendance
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.services.seating import parties, seats
from tgbot.storage import sql
from tgbot.storage.models import Character, FightRow, Participant, Person, Seat, Table


def forget_undone_participants(fight: StoredFight) -> None:
    """An undone join gives its id back."""
    Participant.delete().where(Participant.fight == fight.row, Participant.combatant >= fight.state.next_id).execute()


def _add_participant(fight: StoredFight, character: Character, combatant: int) -> None:
    whose = {"person": character.owner_id, "character": character, "sheet": character.sheet}
    Participant.create(fight=fight.row, combatant=combatant, **whose)


def _giving_way(fight: StoredFight, person: Person) -> list[str]:
    """In a group's lobby a player has one character, so a new one takes the last one's place."""
    switching = fight.state.in_lobby and not fight.table.private
    return [who.name for who in fight.played_by(person)] if switching else []


def _name_for(fight: StoredFight, person: Person, name: str) -> str:
    leaving = _giving_way(fight, person)
    staying = tuple(who for who in fight.state.combatants if who.name not in leaving)
    return free_name(replace(fight.state, combatants=staying), name)


def expect(fight: StoredFight, person: Person) -> None:
    """They have gone to make a character."""
    Seat.update(expected_in=fight.row).where(Seat.id == seats.seat(fight.table, person).id).execute()


def fight_expecting(character: Character) -> FightRow | None:
    if character.fight_id or character.is_template:
        return None
    return sql.first(
        FightRow,
        "SELECT f.* FROM fight f JOIN seat ON expected_in_id = f.id"
        " WHERE person_id = ? AND ruleset = ? AND NOT ended ORDER BY f.id DESC LIMIT 1",
        *(character.owner_id, character.ruleset),
    )


def join(fight: StoredFight, person: Person, character: Character) -> None:
    """A player brings in another character only when their own is down."""
    seats.come_back(fight.table.chat_id, person.id)
    own = fight.played_by(person)
    if away := [who for who in own if who.away]:
        return fight.take(Away(who.name, away=False) for who in away)
    standing = [who for who in own if fight.rules.standing(who) and not who.fled]
    if not fight.state.in_lobby and not tables.is_gm(fight.table, person):
        if standing:
            raise Refusal(Denied.ALREADY_IN, name=standing[0].name)
        forget_undone_participants(fight)
        left = Participant.select().where(
            Participant.fight == fight.row, Participant.character == character, Participant.left_in_play
        )
        require(character.fight_id or not left.exists(), Denied.HAS_LEFT, name=character.name)
    return _cast(fight, person, character)


def absent(fight: StoredFight) -> list[Character]:
    return [each for each in parties.players(fight.table) if each.fight_id is None]


def _is_alive(fight: StoredFight, character: Character) -> bool:
    return fight.rules.alive(codec.load_sheet(fight.rules, character.sheet))


def free_to_call(fight: StoredFight) -> dict[Character, Sheet]:
    """The living among the absent whose players have nobody in the fight, each with its sheet."""
    waiting = (each for each in absent(fight) if not fight.played_by(each.owner))
    sheets = {each: codec.load_sheet(fight.rules, each.sheet) for each in waiting}
    return {each: sheet for each, sheet in sheets.items() if fight.rules.alive(sheet)}


def left_out(fight: StoredFight) -> list[Character]:
    """Seated characters who would miss the fight, though they are not marked away."""
    return [each for each in free_to_call(fight) if not attendance.is_away(fight.table, each)]


def offers_ready_made(fight: StoredFight) -> bool:
    """Not to a party that was seated before the lobby opened, unless one of its players now has nobody to play."""
    table, before = fight.table, fight.row.party_before
    if table.private or not before:
        return True
    seated_before = {*before["characters"].values(), *(character for _, character in before.get("reserves", []))}
    party = parties.players(table)
    is_seated = any(each.id in seated_before for each in party)
    can_play = all(each.fight_id in (None, fight.row.id) and _is_alive(fight, each) for each in party)
    return not (is_seated and can_play) or bool(parties.sitting_out(table))


def call_in(fight: StoredFight, character: Character) -> None:
    _cast(fight, character.owner, character, away=attendance.is_away(fight.table, character))


def call_party(fight: StoredFight) -> None:
    """Everyone who is seated and free, as one tap."""
    forget_undone_participants(fight)
    state, steps = fight.state, list[Step]()
    for character, sheet in free_to_call(fight).items():
        name = free_name(state, character.name)
        steps.append(Join(name, sheet.for_a_fight(), PARTY))
        _add_participant(fight, character, state.next_id)
        state = apply(fight.rules, state, steps[-1], fight.dice).fight
        steps += [Away(name)] if attendance.is_away(fight.table, character) else []
    require(steps, Why.NOTHING_TO_CHANGE)
    fight.take(steps)


def ready_made(table: Table, person: Person, key: str, name: str) -> Character:
    """The person's own copy, numbered if another player here has that name."""
    taken = {each.name for each in parties.players(table) if each.owner_id != person.id}
    names = chain([name], (f"{name} {n}" for n in numbers_from(2)))
    name = next(each for each in names if each not in taken)
    kept = (each for each in characters.for_game(person, table.ruleset) if each.name == name)
    sheet = RULESETS[table.ruleset].form.ready_made[key]
    return next(kept, None) or characters.create(person, table.ruleset, name, sheet)


def _cast(fight: StoredFight, person: Person, character: Character, *, away: bool = False) -> None:
    require(character.fight_id != fight.row.id, Denied.ALREADY_IN, name=character.name)
    require(character.fight_id is None, Denied.IN_ANOTHER_FIGHT, name=character.name)
    name = _name_for(fight, person, character.name)
    steps: list[Step] = [Remove(leaving) for leaving in _giving_way(fight, person)]
    steps.append(Join(name, codec.load_sheet(fight.rules, character.sheet).for_a_fight(), PARTY))
    steps += [Away(name)] if away else []
    forget_undone_participants(fight)
    _add_participant(fight, character, fight.state.next_id)
    fight.take(steps)


def join_ready_made(fight: StoredFight, person: Person, key: str, name: str) -> None:
    """A ready-made character becomes the person's own, and is the same one the next time."""
    sheet = fight.rules.form.ready_made[key]
    kept = characters.for_game(person, fight.rules.id)
    for wanted in (name, _name_for(fight, person, name)):
        for character in kept:
            if character.name == wanted and character.fight_id in (None, fight.row.id) and _is_alive(fight, character):
                return join(fight, person, character)
    return join(fight, person, characters.create(person, fight.rules.id, _name_for(fight, person, name), sheet))


def leave(fight: StoredFight, person: Person) -> None:
    own = fight.played_by(person)
    require(own, Denied.NOT_IN)
    require(fight.state.in_lobby, Why.ALREADY_STARTED)
    fight.take([Remove(own[-1].name)])


def cast_recurring(fight: StoredFight, character: Character, name: str, combatant: int) -> None:
    """The NPC who is about to join takes the sheet itself. A refusal calls them `name`."""
    require(character.fight_id != fight.row.id, Denied.ONE_COPY, name=name)
    require(character.fight_id is None, Denied.IN_ANOTHER_FIGHT, name=name)
    require(_is_alive(fight, character), Denied.RECURRING_IS_DEAD, name=name)
    _add_participant(fight, character, combatant)


def npc_names(state: AnyFight, name: str, count: int, *, unique: bool) -> list[str]:
    """A `unique` NPC who comes alone has no number, and counts as the first when others of that name follow."""
    if any(who.name == name for who in state.combatants):
        return numbered(state, name, count, lowest=2)
    alone = count == 1 and all(stem(who.name) != name for who in state.combatants)
    return [name] if unique and alone else numbered(state, name, count)


def add_npcs(
    fight: StoredFight,
    name: str,
    sheet: Sheet,
    count: int,
    *,
    unique: bool = False,
    own: Character | None = None,
    ahead: int | None = None,
) -> None:
    """Reinforcements go on with the numbering, and join their group if there is one. `own` is the GM's sheet."""
    state = fight.state
    require(count <= MAX_COMBATANTS - len(state.combatants), Why.TOO_MANY_COMBATANTS, limit=MAX_COMBATANTS)
    forget_undone_participants(fight)
    if own and own.recurring:
        require(count == 1, Denied.ONE_COPY, name=name)
        cast_recurring(fight, own, name, state.next_id)
    names = npc_names(state, name, count, unique=unique or own is not None)
    fellow = next((who for who in state.combatants if who.group == name), None)
    side, group = (fellow.side, name) if fellow else (ENEMIES, None)
    at = None if ahead is None else front(fight.rules, state) + ahead
    fight.take(Join(each, sheet.for_a_fight(), side, npc=True, group=group, at=at) for each in names)


def set_house_rule(table: Table, fight: StoredFight | None, rule: str, value: Setting) -> None:
    """A lobby follows the change; a running fight keeps the rules that it began with."""
    chosen = {**table.house_rules.get(table.ruleset, {}), rule: value}
    tables.configure(table, house_rules={**table.house_rules, table.ruleset: chosen})
    if fight and fight.state.in_lobby:
        fight.take([HouseRule(rule, value)])
