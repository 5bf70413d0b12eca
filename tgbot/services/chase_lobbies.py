"""Turning a chase that has ended in a catch into a lobby."""

from collections.abc import Sequence

from core.fight.distance import UNSAID, Place
from core.fight.roster import Join, free_name
from core.fight.state import ENEMIES, OTHERS, PARTY
from core.refusal import require
from tgbot.services import fights, lobby
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.services.party import Member, Party
from tgbot.storage.models import Person


def _lobby(party: Party, gm: Person) -> StoredFight:
    """The one that is open, or a new one. A fight that has begun is left alone."""
    table = party.table
    require(table.private or table.ruleset == party.rules.id, Denied.OLD_BUTTON)
    if party.fight and party.fight.state.in_lobby:
        return party.fight
    return fights.open_fight(table, gm, party.rules.id, party.dice)


def _bring_in(fight: StoredFight, member: Member, side: str) -> str:
    """Returns their name in the fight. `side` is for an NPC. One of that name who is in already is the same one."""
    state, character = fight.state, member.character
    if member.fighting or (member.who.npc and any(who.npc and who.name == member.name for who in state.combatants)):
        return member.name
    if character and not member.who.npc:
        lobby.call_in(fight, character)
    else:
        lobby.forget_undone_participants(fight)
        if character and character.recurring:
            lobby.cast_recurring(fight, character, member.name, state.next_id)
        fight.take([Join(free_name(state, member.name), member.who.whole_sheet.for_a_fight(), side, npc=True)])
    return fight.state[state.next_id].name


def open_lobby(
    party: Party, gm: Person, alone: Member | None, others: Sequence[tuple[Member | None, int]]
) -> StoredFight:
    """`others` are the other side, each with their metres from the one who is `alone`. None is someone who has left.

    NPCs who ran beside players fight beside them. The players' foremost stands at 0, with their enemies ahead.
    """
    fight = _lobby(party, gm)
    has_players = any(member and not member.who.npc for member, _ in others)
    if has_players:
        front = min(metres for _, metres in others)
        cast = [(alone, ENEMIES, front), *((member, PARTY, front - metres) for member, metres in others)]
    else:
        cast = [(alone, OTHERS, 0), *((member, ENEMIES, metres) for member, metres in others)]
    present = [(member, side, at) for member, side, at in cast if member and party.rules.alive(member.sheet)]
    require(present, Denied.NO_PARTY)
    bystanders = {who.name: UNSAID for who in fight.state.combatants if who.at is None and who.side != PARTY}
    fight.take([Place(bystanders | {_bring_in(fight, member, side): at for member, side, at in present})])
    return fight
