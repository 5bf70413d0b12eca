"""Sheets going out: /export, and sharing in inline mode."""

import re
from typing import Annotated

from core.frozen import replace
from core.refusal import Refusal
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import pages
from tgbot.i18n.matching import matches
from tgbot.kit import Chats, Event, Feature, Request, Topic
from tgbot.kit.guards import anyone
from tgbot.kit.screens import SearchResult
from tgbot.parsing import sheet_file
from tgbot.services import characters
from tgbot.services.characters import Character, OpenSheet
from tgbot.services.denials import Denied
from tgbot.table.sheet_card import character_in_view, own_by_name, summary

feature = Feature(topic=Topic.SHEETS)

_MOST_SHARED = 20


@feature.command("export", phrase("get the open sheet as a file"), who=anyone, chats=Chats.PRIVATE)
def export(request: Request, named: Annotated[Character | None, own_by_name] = None) -> None:
    character = named or character_in_view(request)
    if character is None:
        raise Refusal(Denied.NO_SUCH_SHEET if characters.owned_by(request.person) else Denied.NO_CHARACTER)
    _, sheet = request.words, OpenSheet(character, request.dice)
    whole = replace(sheet.lasting_sheet.without_secret_effects(), unrevealed=())
    data = sheet_file.write(sheet.rules, character.name, whole)
    stem = "-".join(re.findall(r"\w+", character.name)) or "sheet"
    request.send_file(request.chat_id, f"{stem}.json", data, _("Send this file back at any time to import it."))


@feature.on(Event.SEARCH)
def share(request: Request) -> None:
    """Only one's own player characters: a template's numbers are an NPC's."""
    _, own = request.own_words, [each for each in characters.owned_by(request.person) if not each.is_template]
    found = matches(request.text, {each: [each.name] for each in own}) if request.text.strip() else own
    results = []
    for character in found[:_MOST_SHARED]:
        about = _.about(character.ruleset)
        text = pages(summary(about, character.name, OpenSheet(character, request.dice).as_known))[0]
        results.append(SearchResult(str(character.id), character.name, about.menu("game"), str(text)))
    request.show_results(results, None if own else (_("📜 New character"), "new"))
