"""Keeping from a table what it is not to know: what secret checks leave, and the names of the GM's own sheets."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from core.chronicle import secrets
from core.dice.source import Dice
from core.fight.engine import apply
from core.fight.events import Who
from core.fight.roster import Edit
from tgbot.i18n.language import Words
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.party import Happening, Member, Party
from tgbot.services.story import notes
from tgbot.storage.models import Entry


def is_a_secret_check(entry: Entry) -> bool:
    return bool(entry.kind == EntryKind.ROLL and entry.seen_by in (SeenBy.GM, SeenBy.AUTHOR_AND_GM))


def conceal(party: Party, happening: Happening, entry: Entry) -> None:
    """Note on each sheet what a secret check has left there. What Fate changes belongs to the roll that it amends."""
    for at, (member, after) in enumerate(happening.changed):
        sheet = secrets.concealed(party.rules, entry.amends_id or entry.id, member.who, after)
        happening.changed[at] = member, replace(after, sheet=sheet)
        if member.fighting and sheet != after.sheet:
            noting = Edit(after.name, after.name, sheet)
            happening.in_fight.append(apply(party.rules, happening.in_fight[-1].fight, noting, party.dice))


def hidden_on(entry: Entry, dice: Dice) -> list[Member]:
    """Those on whom this entry has left something that the table has yet to see."""
    if not is_a_secret_check(entry):
        return []
    party = Party(entry.table, dice, entry.ruleset)
    return [each for each in (*party.players, *party.npcs) if secrets.is_hidden(party.rules, entry.id, each.who)]


def aliases(party: Party, cast: list[Member]) -> dict[str, str]:
    """What the table calls each of the GM's own sheets among these, by its real name, unless all know that name."""
    stranger = Words(party.table.language)("Stranger").unescape()
    taken = {each.name for each in (*party.players, *party.npcs)}
    numbered = (f"{stranger} {number}" for number in range(2, len(taken) + len(cast) + 2))
    free = (name for name in (stranger, *numbered) if name not in taken)
    own = [each.name for each in cast if each.character and each.who.npc and not each.fighting]
    known = notes.known_to_all(party.table, own)
    return {name: next(free) for name in own if name not in known}


def renamed(told: Any, names: dict[str, str]) -> Any:
    """An event, or any part of one, with these names in place of the real ones."""
    if isinstance(told, Who):
        return replace(told, name=names.get(told.name, told.name))
    if isinstance(told, tuple):
        return tuple(renamed(each, names) for each in told)
    if not is_dataclass(told) or isinstance(told, type):
        return told
    parts = {each.name: renamed(getattr(told, each.name), names) for each in fields(told)}
    if "other" in parts:
        parts["other"] = names.get(parts["other"], parts["other"])
    return replace(told, **parts)
