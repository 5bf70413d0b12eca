"""A GM's saved encounters: keeping them, and changing who is in them."""

from dataclasses import dataclass, replace
from typing import Any

from core.fight.distance import require_on_the_line
from core.fight.groups import SMALLEST_GROUP
from core.fight.state import ENEMIES, MAX_COMBATANTS
from core.refusal import Refusal, Why, require
from core.value import adapter
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.matching import fold
from tgbot.services import characters
from tgbot.services.characters import Character
from tgbot.services.denials import Denied
from tgbot.storage.models import Encounter as Encounter
from tgbot.storage.models import Person

MAX_ENCOUNTERS = 30
MAX_SQUADS = 12


class NoEncounter(Reason):
    BAD_COUNT = phrase("The count must be from 1 to {limit}.")
    EMPTY = phrase("This encounter has no NPCs yet. Add some in /encounters.")
    GONE = phrase("That encounter is gone. /encounters lists yours.")
    NAME_TAKEN = phrase("You already have an encounter called “{name}”. Type another name.")
    NO_NPCS = phrase("There are no NPCs in this lobby to save.")
    OTHER_GAME = phrase("“{name}” is an encounter for another game than the one at this table.")
    SHEET_GONE = phrase(
        "“{name}” is deleted or no longer an NPC template. Remove it from the encounter in /encounters."
    )
    TOO_MANY = phrase("You have {limit} encounters, which is the most. Delete one first.")
    TOO_MANY_SQUADS = phrase("An encounter holds at most {limit} kinds of NPC.")


@dataclass(frozen=True)
class Squad:
    """NPCs who are alike. They are made from one of the game's templates, the GM's own sheet, or a kept copy."""

    id: int = 0
    template: str = ""
    character: int | None = None
    # What the GM's sheet was called, to say which one has been deleted.
    sheet_name: str = ""
    # For an NPC saved from a lobby who matched no template.
    copy: dict[str, Any] | None = None
    count: int = 1
    alias: str = ""
    grouped: bool = False
    cover: int = 0
    side: str = ENEMIES
    # Metres ahead of the party's foremost member. With none, they stand with their side.
    ahead: int | None = None


def owned_by(person: Person) -> list[Encounter]:
    return sorted(Encounter.select().where(Encounter.owner == person), key=lambda each: fold(each.name))


def own(person: Person | int, encounter_id: int) -> Encounter:
    encounter: Encounter | None = Encounter.get_or_none(Encounter.id == encounter_id, Encounter.owner == person)
    if encounter is None:
        raise Refusal(NoEncounter.GONE)
    return encounter


def require_room(person: Person) -> None:
    require(len(owned_by(person)) < MAX_ENCOUNTERS, NoEncounter.TOO_MANY, limit=MAX_ENCOUNTERS)


def create(person: Person, ruleset: str, name: str) -> Encounter:
    require_room(person)
    encounter = Encounter(owner=person, ruleset=ruleset)
    rename(encounter, name)
    return encounter


def rename(encounter: Encounter, name: str) -> None:
    name = characters.clean_name(name)
    taken = (fold(each.name) for each in owned_by(encounter.owner) if each.id != encounter.id)
    require(fold(name) not in taken, NoEncounter.NAME_TAKEN, name=name)
    encounter.name = name
    encounter.save()


def delete(encounter: Encounter) -> None:
    encounter.delete_instance()


def set_unaware(encounter: Encounter, side: str | None) -> None:
    encounter.unaware = side
    encounter.save()


def squads(encounter: Encounter) -> list[Squad]:
    return [adapter(Squad).validate_python(each) for each in encounter.squads]


def sheet_of(encounter: Encounter, squad: Squad) -> Character | None:
    """The GM's own sheet that the squad is made from, while it is still a template."""
    if squad.character is None:
        return None
    own = (Character.id == squad.character, Character.owner == encounter.owner_id, Character.is_template)
    character: Character | None = Character.get_or_none(*own)
    return character


def require_one_copy(encounter: Encounter, squad: Squad, among: list[Squad]) -> None:
    if (character := sheet_of(encounter, squad)) and character.recurring:
        copies = sum(each.count for each in among if each.character == character.id)
        require(copies == 1, Denied.ONE_COPY, name=character.name)


def require_within_limits(kept: list[Squad]) -> None:
    require(len(kept) <= MAX_SQUADS, NoEncounter.TOO_MANY_SQUADS, limit=MAX_SQUADS)
    require(sum(each.count for each in kept) <= MAX_COMBATANTS, Why.TOO_MANY_COMBATANTS, limit=MAX_COMBATANTS)


def _keep(encounter: Encounter, kept: list[Squad]) -> None:
    require_within_limits(kept)
    encounter.squads = [adapter(Squad).dump_python(each, mode="json", exclude_defaults=True) for each in kept]
    encounter.save()


def add(encounter: Encounter, squad: Squad) -> Squad:
    kept = squads(encounter)
    squad = replace(squad, id=max((each.id for each in kept), default=0) + 1)
    require_one_copy(encounter, squad, [*kept, squad])
    _keep(encounter, [*kept, squad])
    return squad


def change(encounter: Encounter, squad: Squad) -> None:
    _keep(encounter, [squad if each.id == squad.id else each for each in squads(encounter)])


def recount(encounter: Encounter, squad: Squad, count: int) -> None:
    """Too few to be offered as a group stop being one."""
    require(0 < count <= MAX_COMBATANTS, NoEncounter.BAD_COUNT, limit=MAX_COMBATANTS)
    change(encounter, replace(squad, count=count, grouped=squad.grouped and count >= SMALLEST_GROUP))
    if count > squad.count:
        require_one_copy(encounter, squad, squads(encounter))


def place(encounter: Encounter, squad: Squad, ahead: int | None) -> None:
    require_on_the_line(ahead or 0)
    change(encounter, replace(squad, ahead=ahead))


def remove(encounter: Encounter, squad: Squad) -> None:
    _keep(encounter, [each for each in squads(encounter) if each.id != squad.id])
