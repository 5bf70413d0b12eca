"""A sheet's specialties."""

from dataclasses import dataclass

from tgbot.features.sheets.edits import write
from tgbot.i18n.markup import bold, dotted
from tgbot.kit import Back, Button, Feature, Go, Request, Screen, View, find
from tgbot.kit.guards import owner
from tgbot.kit.screens import back, button, grid, listed
from tgbot.services.characters import OpenSheet
from tgbot.table.sheet_card import SHEET, Open, opened

feature = Feature()


@dataclass(frozen=True)
class AtTrait(Open):
    trait: str


class OpenTrait(Button, verb="trait"):
    trait: str


class Remove(Button, verb="remove"): ...


def _traits(sheet: OpenSheet) -> list[str]:
    """The traits that have a specialty, or are high enough for one."""
    form, now = sheet.form, sheet.sheet
    held = form.specialties(now)
    return [key for key, dots in form.specialty_from.items() if key in held or int(form.value(now, key)) >= dots]


def _draw_list(view: View, at: Open) -> Screen:
    _, sheet = opened(view, at)
    held = sheet.form.specialties(sheet.sheet)
    traits = listed(button(f"{_.title(key)}: {held.get(key, '—')}", OpenTrait(key)) for key in _traits(sheet))
    none_yet = _("A specialty needs four dots in a trait, or one in a broad Ability such as Crafts.")
    hint = _("In a roll with a specialty, 10s count twice. Tap a trait.") if _traits(sheet) else none_yet
    lines = [dotted(bold(sheet.name), _("Specialties")), hint]
    return Screen(lines, [*grid(traits, most=2), [back(_)]])


def _draw_question(view: View, at: AtTrait) -> Screen:
    _, sheet = opened(view, at)
    held = sheet.form.specialties(sheet.sheet).get(at.trait)
    lines = [dotted(bold(sheet.name), _.title(at.trait), held), _("Type the specialty, in a word or two.")]
    return Screen(lines, [[back(_), *([button(_("🗑 Delete"), Remove())] if held else [])]])


SPECIALTIES = feature.state("specialties", Open, who=owner, draw=_draw_list, card=SHEET)
NAMING = feature.state("specialty", AtTrait, who=owner, draw=_draw_question, card=SHEET)
NAMING.leads(Back, SPECIALTIES)


@SPECIALTIES.on(OpenTrait)
def open_trait(request: Request, at: Open, tapped: OpenTrait) -> Go:
    return NAMING(AtTrait(at.character, find(tapped.trait, _traits(opened(request, at)[1]))))


def _set(request: Request, at: AtTrait, name: str) -> Go:
    _, sheet = opened(request, at)
    write(request, sheet, sheet.form.set_specialty(sheet.sheet, at.trait, name))
    return SPECIALTIES(Open(at.character))


@NAMING.typed()
def name_it(request: Request, at: AtTrait) -> Go:
    return _set(request, at, " ".join(request.text.split()).strip("-–—")).at_the_bottom()


@NAMING.on(Remove)
def remove(request: Request, at: AtTrait, tapped: Remove) -> Go:
    return _set(request, at, "")
