"""Keeping people's characters in step with a fight, whether it goes forward or is undone."""

from core.fight import codec
from core.fight.state import AnyFight
from core.refusal import require
from core.rulesets import RULESETS
from tgbot.services import tables
from tgbot.services.denials import Denied
from tgbot.storage.models import Character, FightRow, Participant


def hand_over_sheets(row: FightRow, old: AnyFight, new: AnyFight) -> None:
    """A character who leaves takes their sheet home. One who enters leaves it with the fight."""
    was_in, is_in = ({} if each.ended else {who.id: who for who in each.combatants} for each in (old, new))
    moved = was_in.keys() ^ is_in.keys()
    if not moved:
        return
    rules = RULESETS[row.ruleset]
    participants = Participant.select().where(Participant.fight == row, Participant.combatant.in_(list(moved)))
    for participant in sorted(participants, key=lambda participant: participant.combatant in is_in):
        character = participant.character
        if character and participant.combatant in was_in:
            sheet = was_in[participant.combatant].lasting_sheet(scene_ends=old.opened)
            participant.sheet = codec.dump_sheet(rules.after_fight(sheet))
            participant.left_in_play = old.opened
            character.sheet, character.fight = participant.sheet, None
            participant.save()
            character.save()
        elif character:
            who = is_in[participant.combatant]
            # The table knows a recurring NPC only by their alias.
            name = who.name if who.npc else character.name
            tables.require_present(row.table, participant.person)
            require(character.fight_id is None, Denied.IN_ANOTHER_FIGHT, name=name)
            now, then = (codec.load_sheet(rules, each.sheet) for each in (character, participant))
            require(now == then and character.recurring == who.npc, Denied.MOVED_ON, name=name)
            character.fight = row
            character.save()
            if not who.npc:
                tables.remember_character(row.table, participant.person, character)


def follow_names(row: FightRow, old: AnyFight, new: AnyFight) -> None:
    names = {who.id: who.name for who in old.combatants}
    for who in new.combatants:
        if names.get(who.id, who.name) != who.name and not who.npc:
            cast = Participant.select(Participant.character).where(
                Participant.fight == row, Participant.combatant == who.id
            )
            Character.update(name=who.name).where(Character.id.in_(cast)).execute()
