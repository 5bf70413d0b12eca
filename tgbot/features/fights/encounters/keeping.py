"""/encounters: the list, and making, renaming and deleting one."""

from dataclasses import dataclass

from core.rulesets import RULESETS
from tgbot.features.fights.encounters.card import ENCOUNTER, LABEL, AtEncounter, Row, name_question, opened
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import bold
from tgbot.kit import Back, Button, Chats, Empty, Feature, Go, Outdated, Request, Screen, Topic, View, find
from tgbot.kit.guards import anyone, owner
from tgbot.kit.screens import back, button, grid
from tgbot.services import encounters
from tgbot.services.encounters import MAX_ENCOUNTERS, MAX_SQUADS
from tgbot.table import sheet_card
from tgbot.table.sheet_card import SHEET, SHEETS, ShowList

feature = Feature(topic=Topic.RUNNING)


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
        bold(_.say(LABEL)),
        _("NPCs made ready for a fight. Only you see what an encounter is called."),
        _(
            "You have {n} of {limit}, each with up to {kinds} kinds of NPC.",
            n=len(own),
            limit=MAX_ENCOUNTERS,
            kinds=MAX_SQUADS,
        ),
    ]
    new = (button(_("➕ New: {game}", game=_.about(game).menu("game")), New(game)) for game in RULESETS)
    kept = (button(each.name, Choose(each.id)) for each in own)
    return Screen(lines, [*grid(kept, most=2), *grid(new, most=1), [button(_("‹ All sheets"), ShowList())]])


def _ask_to_delete(view: View, at: AtEncounter) -> Screen:
    _, encounter = opened(view, at)
    question = _("Delete the encounter <b>{name}</b>? This cannot be undone.", name=encounter.name)
    return Screen([question], [[back(_), button(_("Yes, delete"), Confirm(encounter.id), "danger")]])


LIST = feature.state("encounters", Empty, who=owner, draw=_draw_list, card=SHEET, at_rest=True)
MAKING = feature.state("making_encounter", NewEncounter, who=owner, draw=name_question, card=SHEET)
RENAMING = feature.state("renaming_encounter", AtEncounter, who=owner, draw=name_question, card=SHEET)
DELETING = feature.state("deleting_encounter", AtEncounter, who=owner, draw=_ask_to_delete, card=SHEET)
SHEET.on(ShowEncounters, who=owner)(lambda request, tapped: LIST())
SHEETS.offers(LABEL, ShowEncounters(), sheet_card.Row.LAST, order=9)
ENCOUNTER.offers(phrase("✏️ Rename"), Rename(), Row.KEEPING)
ENCOUNTER.offers(phrase("🗑 Delete"), Delete(), Row.KEEPING)
ENCOUNTER.offers(phrase("‹ All encounters"), ShowEncounters(), Row.LAST)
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
