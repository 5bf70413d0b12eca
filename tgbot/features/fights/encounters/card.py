"""An encounter's screen, in its GM's private chat. Features put their buttons on `ENCOUNTER`."""

from dataclasses import dataclass
from enum import IntEnum, auto

from core.fight.state import ENEMIES
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, dotted, italic
from tgbot.kit import Feature, Screen, View
from tgbot.kit.guards import owner
from tgbot.services import encounter_lobbies, encounters
from tgbot.services.encounters import Encounter, Squad
from tgbot.table.sheet_card import SHEET, ask

feature = Feature()

LABEL = phrase("📚 Encounters")


class Row(IntEnum):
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
    notes += [_.title(squad.side)] if squad.side != ENEMIES else []
    return dotted(bold(squad_title(_, squad)), *notes)


def unaware_line(_: Words, side: str) -> Line:
    return _("Caught unawares: {side}", side=_.title(side))


def name_question(view: View, draft: object) -> Screen:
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
