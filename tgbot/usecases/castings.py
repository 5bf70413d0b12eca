"""Keeping people's characters in step with a fight, whether it goes forward or is undone."""

from core.fight import codec
from core.fight.state import AnyFight
from core.refusal import require
from core.rulesets import RULESETS
from tgbot.storage.models import Casting, Character, Fight
from tgbot.usecases import tables
from tgbot.usecases.denials import Denied


def hand_over_sheets(row: Fight, old: AnyFight, new: AnyFight) -> None:
    """A character who leaves takes their sheet home. One who enters leaves it with the fight."""
    was_in, is_in = ({} if each.ended else {who.id: who for who in each.combatants} for each in (old, new))
    moved = was_in.keys() ^ is_in.keys()
    if not moved:
        return
    rules = RULESETS[row.ruleset]
    castings = Casting.select().where(Casting.fight == row, Casting.combatant.in_(list(moved)))
    for casting in sorted(castings, key=lambda casting: casting.combatant in is_in):
        character = casting.character
        if character and casting.combatant in was_in:
            casting.sheet = codec.dump_sheet(rules.after_fight(was_in[casting.combatant].sheet))
            casting.left_in_play = old.opened
            character.sheet, character.fight = casting.sheet, None
            casting.save()
            character.save()
        elif character:
            require(character.fight_id is None, Denied.IN_ANOTHER_FIGHT, name=character.name)
            now, then = (codec.load_sheet(rules, each.sheet) for each in (character, casting))
            require(now == then, Denied.MOVED_ON, name=character.name)
            character.fight = row
            character.save()
            tables.remember_character(row.table, casting.person, character)


def follow_names(row: Fight, old: AnyFight, new: AnyFight) -> None:
    names = {who.id: who.name for who in old.combatants}
    for who in new.combatants:
        if names.get(who.id, who.name) != who.name:
            cast = Casting.select(Casting.character).where(Casting.fight == row, Casting.combatant == who.id)
            Character.update(name=who.name).where(Character.id.in_(cast)).execute()
