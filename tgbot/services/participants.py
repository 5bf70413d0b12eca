"""Keeping people's characters in step with a fight, whether it goes forward or is undone."""

from collections.abc import Iterable

from core.fight import codec
from core.fight.state import AnyCombatant, AnyFight
from core.refusal import require
from core.rulesets import RULESETS
from core.sheet.sheet import Sheet
from tgbot.services.by_post import attendance
from tgbot.services.denials import Denied
from tgbot.services.seating import parties, seats
from tgbot.storage.models import Character, FightRow, Participant


def _moving(row: FightRow, combatants: Iterable[int]) -> list[tuple[Participant, Character]]:
    found = Participant.select().where(Participant.fight == row, Participant.combatant.in_(list(combatants)))
    return [(each, each.character) for each in found if each.character]


def _present(fight: AnyFight) -> dict[int, AnyCombatant]:
    return {} if fight.ended else {who.id: who for who in fight.combatants}


def hand_over_sheets(row: FightRow, old: AnyFight, new: AnyFight) -> None:
    """A character who leaves takes their sheet home. One who enters leaves it with the fight."""
    was_in, is_in = _present(old), _present(new)
    if was_in.keys() == is_in.keys():
        return
    for participant, character in _moving(row, was_in.keys() - is_in.keys()):
        sheet = was_in[participant.combatant].lasting_sheet(scene_ends=old.opened)
        participant.sheet = codec.dump_sheet(RULESETS[row.ruleset].after_fight(sheet))
        participant.left_in_play = old.opened
        character.sheet, character.fight = participant.sheet, None
        participant.save()
        character.save()
    for participant, character in _moving(row, is_in.keys() - was_in.keys()):
        who = is_in[participant.combatant]
        # The table knows a recurring NPC only by their alias.
        name = who.name if who.npc else character.name
        seats.require_present(row.table, participant.person)
        require(character.fight_id is None, Denied.IN_ANOTHER_FIGHT, name=name)
        require(character.recurring == who.npc, Denied.MOVED_ON, name=name)
        character.fight = row
        character.save()
        if not who.npc:
            parties.remember_character(row.table, participant.person, character)


def follow_attendance(row: FightRow, old: AnyFight, new: AnyFight) -> bool:
    """Whoever is away in a group's fight is away from its table. Returns whether that has changed for anyone."""
    was_away = {who.id: who.away for who in _present(old).values()}
    changed = {who.id: who.away for who in _present(new).values() if not who.npc and who.away != was_away.get(who.id)}
    if not changed or row.table.private:
        return False
    marked = [attendance.mark(row.table, sheet, away=changed[each.combatant]) for each, sheet in _moving(row, changed)]
    return any(marked)


def changes_while_away(row: FightRow, old: AnyFight, new: AnyFight) -> list[tuple[AnyCombatant, Sheet, Sheet]]:
    """Each who comes back into the fight, with their sheet as they took it home and as it is now."""
    rules, is_in = RULESETS[row.ruleset], _present(new)
    return [
        (is_in[each.combatant], codec.load_sheet(rules, each.sheet), codec.load_sheet(rules, character.sheet))
        for each, character in _moving(row, is_in.keys() - _present(old).keys())
    ]


def follow_names(row: FightRow, old: AnyFight, new: AnyFight) -> None:
    names = {who.id: who.name for who in old.combatants}
    for who in new.combatants:
        if names.get(who.id, who.name) != who.name and not who.npc:
            cast = Participant.select(Participant.character).where(
                Participant.fight == row, Participant.combatant == who.id
            )
            Character.update(name=who.name).where(Character.id.in_(cast)).execute()
