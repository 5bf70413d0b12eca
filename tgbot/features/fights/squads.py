"""Building an encounter: its NPCs, their counts, aliases, groups, cover and distance, and who is caught unawares."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.fight.distance import USUAL
from core.fight.groups import SMALLEST_GROUP
from core.fight.state import ENEMIES, MAX_COMBATANTS, PARTY
from core.rulesets import RULESETS
from tgbot.features.fights.encounters import ENCOUNTER, AtEncounter, EncounterRow, opened, squad_line, squad_title
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import bold
from tgbot.kit import Back, Button, Feature, Go, InlineButton, Request, Screen, View, find
from tgbot.kit.guards import owner
from tgbot.kit.screens import back, button, grid, listed, ticked, toggle
from tgbot.parsing.arguments import DISTANCE
from tgbot.services import characters, encounters
from tgbot.services.encounters import Encounter, Squad
from tgbot.table.sheet_card import SHEET

feature = Feature()

_COUNTS = range(1, MAX_COMBATANTS + 1)
_COUNTS_AT_HAND = range(1, 7)


@dataclass(frozen=True)
class AtSquad(AtEncounter):
    squad: int


class ShowNpcs(Button, verb="npcs"): ...


class AddNpc(Button, verb="npc"):
    template: str


class OpenSquad(Button, verb="squad"):
    squad: int


class SetCount(Button, verb="count"):
    count: int


class SetGroup(Button, verb="group"):
    on: bool


class SetCover(Button, verb="cover"):
    cover: int


class SetDistance(Button, verb="distance"):
    metres: int
    on: bool


class KeepName(Button, verb="keep_name"): ...


class Remove(Button, verb="remove"):
    squad: int


class Catch(Button, verb="catch"): ...


class SetUnaware(Button, verb="unaware"):
    side: str


def _squad(view: View, at: AtSquad) -> tuple[Words, Encounter, Squad]:
    _, encounter = opened(view, at)
    return _, encounter, find(str(at.squad), encounters.squads(encounter), lambda each: each.id)


@ENCOUNTER.shows(EncounterRow.SQUADS)
def _squad_buttons(view: View, at: AtEncounter) -> list[InlineButton]:
    _, encounter = opened(view, at)
    return listed(button(squad_title(_, each), OpenSquad(each.id)) for each in encounters.squads(encounter))


ENCOUNTER.offers(phrase("👤 Add NPC"), ShowNpcs(), EncounterRow.BUILDING)


@ENCOUNTER.shows(EncounterRow.BUILDING, order=1)
def _catch_button(view: View, at: AtEncounter) -> Iterator[InlineButton]:
    yield button(opened(view, at)[0].menu("catch_unawares"), Catch())


def _on_offer(view: View, _: Words) -> dict[str, tuple[str, Squad]]:
    """The game's templates by key and the GM's own by id, each with its label."""
    offered = {key: (_.title(key), Squad(template=key)) for key in RULESETS[_.game].form.templates}
    for own in characters.for_game(view.person, _.game, templates=True):
        offered[str(own.id)] = f"👤 {own.name}", Squad(character=own.id, sheet_name=own.name)
    return offered


def _draw_npcs(view: View, at: AtEncounter) -> Screen:
    _, encounter = opened(view, at)
    lines = [
        bold(encounter.name),
        _("Whom to add? Your own sheet is listed once it is an NPC template, under its More…"),
    ]
    buttons = listed(button(label, AddNpc(key)) for key, (label, squad) in _on_offer(view, _).items())
    return Screen(lines, [*grid(buttons, most=3), [back(_)]])


def _draw_squad(view: View, at: AtSquad) -> Screen:
    _, encounter, squad = _squad(view, at)
    own, rows = encounters.sheet_of(encounter, squad), []
    hint = _("Tap their cover 🧱, if any. Type a name for the table to call them.")
    if not (own and own.recurring and squad.count == 1):
        hint = _("Tap how many there are, and their cover 🧱. Type a name for the table to call them.")
        rows.append([button(ticked(str(n), n == squad.count), SetCount(n)) for n in _COUNTS_AT_HAND])
    if squad.count >= _COUNTS_AT_HAND[-1]:
        rows.append([button(f"{n:+}", SetCount(squad.count + n)) for n in (-1, 1, 5) if squad.count + n in _COUNTS])
    covers = (
        button(f"✓{n}", SetCover(0)) if n == squad.cover else button(f"🧱{n}", SetCover(n))
        for n in RULESETS[encounter.ruleset].covers
    )
    distances = (button(ticked(_("{n} m", n=n), n == squad.ahead), SetDistance(n, n != squad.ahead)) for n in USUAL)
    rows += [*grid(covers), *grid(distances, most=3)]
    if squad.count >= SMALLEST_GROUP:
        rows.append([button(toggle(_("Act as a group"), squad.grouped), SetGroup(not squad.grouped))])
    if own and squad.alias != own.name:
        rows.append([button(_("Call them {name}", name=own.name), KeepName())])
    lines = [squad_line(_, encounter, squad), hint, _("Tap how far they are, if that matters, or type it: 40m")]
    return Screen(lines, [*rows, [button(_("✖ Remove"), Remove(squad.id)), button(_("Done"), Back(), "primary")]])


def _draw_surprise(view: View, at: AtEncounter) -> Screen:
    _, encounter = opened(view, at)
    sides = [button(ticked(_.title(side), side == encounter.unaware), SetUnaware(side)) for side in (PARTY, ENEMIES)]
    nobody = button(ticked(_("Nobody"), not encounter.unaware), SetUnaware("nobody"))
    lines = [bold(_("Which side is caught unawares?")), _("It happens when you tap Start.")]
    return Screen(lines, [*grid([*sides, nobody]), [back(_)]])


ADDING = feature.state("encounter_npcs", AtEncounter, who=owner, draw=_draw_npcs, card=SHEET)
SQUAD = feature.state("encounter_squad", AtSquad, who=owner, draw=_draw_squad, card=SHEET)
SURPRISE = feature.state("encounter_surprise", AtEncounter, who=owner, draw=_draw_surprise, card=SHEET)
ENCOUNTER.leads(ShowNpcs, ADDING)
ENCOUNTER.leads(Catch, SURPRISE)
ENCOUNTER.on(OpenSquad)(lambda request, at, tapped: SQUAD(AtSquad(at.encounter, tapped.squad)))
ADDING.leads(Back, ENCOUNTER)
SQUAD.leads(Back, ENCOUNTER)
SURPRISE.leads(Back, ENCOUNTER)


@ADDING.on(AddNpc)
def add(request: Request, at: AtEncounter, tapped: AddNpc) -> Go:
    _, encounter = opened(request, at)
    offered = _on_offer(request, _)
    _label, squad = offered[find(tapped.template, offered)]
    return SQUAD(AtSquad(at.encounter, encounters.add(encounter, squad).id))


@SQUAD.on(SetCount)
def set_count(request: Request, at: AtSquad, tapped: SetCount) -> Go:
    _, encounter, squad = _squad(request, at)
    encounters.recount(encounter, squad, find(str(tapped.count), _COUNTS))
    return SQUAD(at)


@SQUAD.on(SetGroup)
def set_group(request: Request, at: AtSquad, tapped: SetGroup) -> Go:
    _, encounter, squad = _squad(request, at)
    encounters.change(encounter, replace(squad, grouped=tapped.on and squad.count >= SMALLEST_GROUP))
    return SQUAD(at)


@SQUAD.on(SetCover)
def set_cover(request: Request, at: AtSquad, tapped: SetCover) -> Go:
    _, encounter, squad = _squad(request, at)
    cover = find(str(tapped.cover), (0, *RULESETS[encounter.ruleset].covers))
    encounters.change(encounter, replace(squad, cover=cover))
    return SQUAD(at)


@SQUAD.on(SetDistance)
def set_distance(request: Request, at: AtSquad, tapped: SetDistance) -> Go:
    _, encounter, squad = _squad(request, at)
    encounters.place(encounter, squad, find(str(tapped.metres), USUAL) if tapped.on else None)
    return SQUAD(at)


@SQUAD.on(KeepName)
def keep_name(request: Request, at: AtSquad, tapped: KeepName) -> Go:
    _, encounter, squad = _squad(request, at)
    if own := encounters.sheet_of(encounter, squad):
        encounters.change(encounter, replace(squad, alias=own.name))
    return SQUAD(at)


@SQUAD.typed()
def set_what_is_typed(request: Request, at: AtSquad) -> Go:
    """A typed number is the squad's count, metres are its distance, and any other text is its alias."""
    _, encounter, squad = _squad(request, at)
    text = characters.clean_name(request.text)
    if text.isdecimal():
        encounters.recount(encounter, squad, int(text))
    elif DISTANCE.fits(text):
        encounters.place(encounter, squad, DISTANCE.size(text))
    else:
        encounters.change(encounter, replace(squad, alias=text))
    return SQUAD(at).at_the_bottom()


@SQUAD.on(Remove)
def remove(request: Request, at: AtSquad, tapped: Remove) -> Go:
    _, encounter, squad = _squad(request, at)
    encounters.remove(encounter, find(str(tapped.squad), [squad], lambda each: each.id))
    return ENCOUNTER(AtEncounter(at.encounter))


@SURPRISE.on(SetUnaware)
def set_unaware(request: Request, at: AtEncounter, tapped: SetUnaware) -> Go:
    encounters.set_unaware(opened(request, at)[1], tapped.side if tapped.side in (PARTY, ENEMIES) else None)
    return ENCOUNTER(at)
