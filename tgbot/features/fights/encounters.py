"""Saved encounters. Their names are secret, so every screen is private."""

from dataclasses import dataclass
from enum import IntEnum, auto

from core.fight.state import ENEMIES
from core.rulesets import RULESETS
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, dotted, italic
from tgbot.kit import Back, Button, Chats, Empty, Feature, Go, Outdated, Request, Screen, Topic, View, find
from tgbot.kit.guards import anyone, owner
from tgbot.kit.screens import back, button, grid, listed
from tgbot.services import encounter_lobbies, encounters
from tgbot.services.encounters import MAX_ENCOUNTERS, MAX_SQUADS, Encounter, Squad
from tgbot.table import sheet_card
from tgbot.table.distance_lines import from_the_party
from tgbot.table.sheet_card import SHEET, SHEETS, ShowList, ask

feature = Feature(topic=Topic.RUNNING)

ENCOUNTERS = phrase("📚 Encounters")


class EncounterRow(IntEnum):
    """Where on the card a feature's buttons go, from the top."""

    SQUADS = auto()
    BUILDING = auto()
    ACTIONS = auto()
    KEEPING = auto()
    LAST = auto()


@dataclass(frozen=True)
class AtEncounter:
    encounter: int


def opened(view: View, at: AtEncounter) -> tuple[Words, Encounter]:
    """The encounter, and the words of its game."""
    encounter = encounters.own(view.person, at.encounter)
    return view.words.about(encounter.ruleset), encounter


def squad_title(_: Words, squad: Squad) -> str:
    name = encounter_lobbies.shown_name(_, squad)
    return f"{name} ×{squad.count}" if squad.count > 1 else name


def squad_line(_: Words, encounter: Encounter, squad: Squad) -> Line:
    notes: list[Line] = []
    if character := encounters.sheet_of(encounter, squad):
        notes.append(f"{'🔁' if character.recurring else '👤'} {character.name}")
    elif squad.character:
        notes.append(_("⚠️ no such template now: {name}", name=squad.sheet_name))
    elif squad.template and squad.alias:
        notes.append(_.title(squad.template))
    notes += [_("as a group")] if squad.grouped else []
    notes += [_("cover {n}", n=squad.cover)] if squad.cover else []
    notes += [from_the_party(_, squad.ahead)] if squad.ahead is not None else []
    notes += [_.title(squad.side)] if squad.side != ENEMIES else []
    return dotted(bold(squad_title(_, squad)), *notes)


def unaware_line(_: Words, side: str) -> Line:
    return _("Caught unawares: {side}", side=_.title(side))


def name_prompt(view: View, draft: object) -> Screen:
    _ = view.words
    return ask(_, _("Type a name for the encounter. The table will not see it."))


def _draw(view: View, at: AtEncounter) -> Screen:
    _, encounter = opened(view, at)
    squads = [squad_line(_, encounter, each) for each in encounters.squads(encounter)]
    lines = [dotted(bold(encounter.name), _.menu("game")), BLANK, *(squads or [_("No NPCs yet.")])]
    lines += [unaware_line(_, encounter.unaware)] if encounter.unaware else []
    lines += [BLANK, italic(_("To play it, tap Encounters in a lobby."))] if squads else []
    return Screen(lines, ENCOUNTER.rows(view, at))


# It is a sheet's card, since that is the one that takes what is typed.
ENCOUNTER = feature.state("encounter", AtEncounter, who=owner, draw=_draw, card=SHEET, at_rest=True)


@dataclass(frozen=True)
class NewEncounter:
    game: str


class ShowEncounters(Button, verb="encounters"): ...


class Choose(Button, verb="encounter"):
    encounter: int


class New(Button, verb="new_encounter"):
    game: str


class Rename(Button, verb="rename"): ...


class Delete(Button, verb="delete"): ...


class Confirm(Button, verb="delete_encounter"):
    encounter: int


def _draw_list(view: View, draft: Empty) -> Screen:
    _, own = view.words, encounters.owned_by(view.person)
    lines = [
        bold(_.say(ENCOUNTERS)),
        _("NPCs made ready for a fight. Only you see what an encounter is called."),
        _(
            "You have {n} of {limit}, each with up to {kinds} kinds of NPC.",
            n=len(own),
            limit=MAX_ENCOUNTERS,
            kinds=MAX_SQUADS,
        ),
    ]
    new = (button(_("➕ New: {game}", game=_.about(game).menu("game")), New(game)) for game in RULESETS)
    kept = listed(button(each.name, Choose(each.id)) for each in own)
    return Screen(lines, [*grid(kept, most=2), *grid(new, most=1), [button(_("‹ All sheets"), ShowList())]])


def _ask_to_delete(view: View, at: AtEncounter) -> Screen:
    _, encounter = opened(view, at)
    question = _("Delete the encounter <b>{name}</b>? This cannot be undone.", name=encounter.name)
    return Screen([question], [[back(_), button(_("Yes, delete"), Confirm(encounter.id), "danger")]])


LIST = feature.state("encounters", Empty, who=owner, draw=_draw_list, card=SHEET, at_rest=True)
MAKING = feature.state("making_encounter", NewEncounter, who=owner, draw=name_prompt, card=SHEET)
RENAMING = feature.state("renaming_encounter", AtEncounter, who=owner, draw=name_prompt, card=SHEET)
DELETING = feature.state("deleting_encounter", AtEncounter, who=owner, draw=_ask_to_delete, card=SHEET)
SHEET.on(ShowEncounters, who=owner)(lambda request, tapped: LIST())
SHEETS.offers(ENCOUNTERS, ShowEncounters(), sheet_card.Row.LAST, order=9)
ENCOUNTER.offers(phrase("✏️ Rename"), Rename(), EncounterRow.KEEPING)
ENCOUNTER.offers(phrase("🗑 Delete"), Delete(), EncounterRow.KEEPING)
ENCOUNTER.offers(phrase("‹ All encounters"), ShowEncounters(), EncounterRow.LAST)
ENCOUNTER.leads(Rename, RENAMING)
ENCOUNTER.leads(Delete, DELETING)
MAKING.leads(Back, LIST)
RENAMING.leads(Back, ENCOUNTER)
DELETING.leads(Back, ENCOUNTER)


@feature.command("encounters", phrase("NPCs made ready for a fight"), who=anyone, chats=Chats.PRIVATE)
def show_list(request: Request) -> Go:
    return LIST()


@LIST.on(Choose)
def choose(request: Request, draft: Empty, tapped: Choose) -> Go:
    return ENCOUNTER(AtEncounter(tapped.encounter))


@LIST.on(New)
def new(request: Request, draft: Empty, tapped: New) -> Go:
    encounters.require_room(request.person)
    return MAKING(NewEncounter(find(tapped.game, RULESETS)))


@MAKING.typed()
def make(request: Request, making: NewEncounter) -> Go:
    return ENCOUNTER(AtEncounter(encounters.create(request.person, making.game, request.text).id)).at_the_bottom()


@RENAMING.typed()
def rename(request: Request, at: AtEncounter) -> Go:
    encounters.rename(opened(request, at)[1], request.text)
    return ENCOUNTER(at).at_the_bottom()


@DELETING.on(Confirm)
def delete(request: Request, at: AtEncounter, tapped: Confirm) -> Go:
    if tapped.encounter != at.encounter:
        raise Outdated
    encounters.delete(opened(request, at)[1])
    return LIST()
