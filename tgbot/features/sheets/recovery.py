"""Recover: healing, feeding and reloading between fights."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from core.chronicle import recovery
from core.fight import codec
from core.refusal import require
from core.sheet.downtime import Care
from tgbot.features.sheets import approving
from tgbot.kit import Button, Feature, Go, InlineButton, Request, Screen, View, find
from tgbot.kit.guards import owner
from tgbot.kit.screens import back, button, grid
from tgbot.services.characters import OpenSheet
from tgbot.services.denials import Denied
from tgbot.table import lookup, play
from tgbot.table.fight_card import menus
from tgbot.table.fight_card.paths import care_label
from tgbot.table.sheet_card import SHEET, SUMMARY, Open, Row, opened, summary

feature = Feature()


@dataclass(frozen=True)
class Recovering(Open):
    # The care whose risk is being confirmed.
    asking: str = ""


class Recover(Button, verb="care"): ...


class TakeCare(Button, verb="take_care"):
    care: str
    confirmed: bool = False


def _cares(sheet: OpenSheet) -> list[Care[Any]]:
    require(not sheet.fighting, Denied.SHEET_IN_FIGHT, name=sheet.name)
    return list(sheet.rules.downtime.care(sheet.sheet))


def _key(care: Care[Any]) -> str:
    """It includes the outcome, so a second tap, or one after the sheet has changed, finds nothing."""
    return f"{menus.path_key(care.path)} {codec.dump_sheet(care.sheet)}"


@SUMMARY.shows(Row.RECOVER)
def _recover_button(view: View, at: Open) -> Iterator[InlineButton]:
    _, sheet = opened(view, at)
    if not sheet.fighting and _cares(sheet):
        yield button(_("💚 Recover"), Recover(), "primary")


def _draw(view: View, at: Recovering) -> Screen:
    _, sheet = opened(view, at)
    if at.asking:
        care = find(at.asking, _cares(sheet), _key)
        return menus.confirmation(_, sheet.name, care.path, care.risk or "", TakeCare(at.asking, confirmed=True))
    first, *rest = summary(_, sheet.name, sheet.sheet)
    cares = (button(care_label(_, each.path), TakeCare(_key(each))) for each in _cares(sheet))
    return Screen([first, *takewhile(bool, rest)], [*grid(cares, most=2), [back(_)]])


RECOVERING = feature.state("care", Recovering, who=owner, draw=_draw, card=SHEET)
SUMMARY.leads(Recover, RECOVERING)


@RECOVERING.on(TakeCare)
def take_care(request: Request, at: Recovering, tapped: TakeCare) -> Go:
    _, sheet = opened(request, at)
    care = find(tapped.care, _cares(sheet), _key)
    if care.risk and not tapped.confirmed:
        return RECOVERING(Recovering(at.character, tapped.care))
    party, member = lookup.of_character(request, sheet.character, asking=False)
    alike = [each for each in _cares(sheet) if each.path == care.path]
    changes = sheet.form.rating_changes(sheet.sheet, care.sheet)
    play.tell_the_table(request, party, member, recovery.TakeCare(member.name, care.path, alike.index(care)))
    approving.report(request, sheet.character, changes)
    return RECOVERING(Recovering(at.character)) if _cares(opened(request, at)[1]) else SUMMARY(Open(at.character))
