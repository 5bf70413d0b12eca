"""/sheets and /sheet: finding a character, one's own or a player's."""

from collections.abc import Iterator
from typing import Annotated

from tgbot.features.sheets.editing.creation import CREATING
from tgbot.i18n.language import phrase
from tgbot.kit import Chats, Feature, Go, InlineButton, Outcome, Request, Topic, View
from tgbot.kit.guards import anyone
from tgbot.kit.screens import button
from tgbot.parsing.arguments import Name
from tgbot.services import characters, tables
from tgbot.services.characters import Character, OpenSheet
from tgbot.table.sheet_card import (
    READING,
    SHEETS,
    SUMMARY,
    Choose,
    Listing,
    Open,
    Row,
    ShowList,
    by_name,
    current_character,
    offer_to_make_one,
    summary,
)

feature = Feature(topic=Topic.SHEETS)

_ON_A_PAGE = 20


def _listed(view: View) -> list[InlineButton]:
    own = [(f"👤 {each.name}" if each.is_template else each.name, each) for each in characters.owned_by(view.person)]
    players = [(f"👁 {each.name}", each) for each in tables.players_of(view.person)]
    return [button(label, Choose(each.id)) for label, each in own + players]


@SHEETS.shows(Row.PARTS)
def _sheet_buttons(view: View, at: Listing) -> list[InlineButton]:
    return _listed(view)[at.page * _ON_A_PAGE :][:_ON_A_PAGE]


@SHEETS.shows(Row.PAGES)
def _page_buttons(view: View, at: Listing) -> Iterator[InlineButton]:
    if at.page:
        yield button("‹", ShowList(at.page - 1))
    if _listed(view)[(at.page + 1) * _ON_A_PAGE :]:
        yield button("›", ShowList(at.page + 1))


@SHEETS.on(Choose)
def choose(request: Request, at: Listing, chosen: Choose) -> Go:
    is_players = any(each.id == chosen.sheet for each in tables.players_of(request.person))
    return READING(chosen) if is_players else SUMMARY(Open(chosen.sheet))


@feature.command("sheets", phrase("your characters"), who=anyone, chats=Chats.PRIVATE)
def sheets(request: Request) -> Go:
    return SHEETS()


def _showable(request: Request) -> Name[Character]:
    return by_name([each for each in characters.owned_by(request.person) if request.private or not each.is_template])


@feature.command("sheet", phrase("show your character"), who=anyone)
def show_sheet(request: Request, named: Annotated[Character | None, _showable] = None) -> Outcome:
    character = named or current_character(request)
    if request.private:
        return SUMMARY(Open(character.id)) if character else CREATING()
    if character is None:
        return offer_to_make_one(request, request.table.ruleset)
    sheet = OpenSheet(character, request.dice).with_effects
    return request.say(*summary(request.words.about(character.ruleset), character.name, sheet))
