"""The sheet's card. A private chat has one, so that typing has one meaning."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any

from core.refusal import require
from tgbot.games.registry import GAMES
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic, join, spaced
from tgbot.i18n.matching import tokens
from tgbot.kit import Button, Empty, Feature, Go, Request, Screen, View, cards, find, navigation
from tgbot.kit.guards import owner
from tgbot.kit.screens import back, fitted, link
from tgbot.kit.states import CardKind
from tgbot.parsing.arguments import Name
from tgbot.services import characters, tables
from tgbot.services.characters import OpenSheet
from tgbot.services.denials import Denied
from tgbot.services.seating import parties
from tgbot.services.sheets import approvals
from tgbot.storage.models import Character, Table
from tgbot.table import counter_lines, party_card, story

feature = Feature()


class Row(IntEnum):
    """Where on the card a feature's buttons go, from the top."""

    JOIN = auto()
    RECOVER = auto()
    PARTS = auto()
    PAGES = auto()
    LAST = auto()


@dataclass(frozen=True)
class Open:
    """The draft of every state that shows one character."""

    character: int


class ShowList(Button, verb="list"):
    # Not read, but the buttons of releases 0.1 and 0.2 carry it.
    page: int = 0


class Choose(Button, verb="open"):
    sheet: int


def opened(view: View, draft: Open) -> tuple[Words, OpenSheet]:
    """The sheet, and the words of its game."""
    sheet = OpenSheet(characters.own(view.person, draft.character), view.dice)
    return view.words.about(sheet.rules.id), sheet


def summary(_: Words, name: str, sheet: Any) -> list[Line]:
    first, *rest = GAMES[_.game].sheet(_, sheet)
    effects = [story.effect(_, each) for each in sheet.effects if not each.secret]
    xp = [_("⭐ XP {left} · spent {spent}", left=sheet.xp, spent=sheet.xp_spent)] if sheet.xp or sheet.xp_spent else []
    counters = [spaced("🪙", counter_lines.on_sheet(sheet))] if sheet.counters else []
    gap = rest.index(BLANK)
    state = [*rest[:gap], *xp, *counters]
    if effects:
        state.append(spaced("✳️", join(", ", effects)))
    return [dotted(bold(name), first), *state, *rest[gap:]]


def ask(_: Words, question: Line) -> Screen:
    return Screen([question], [[back(_)]])


def open_now(view: View) -> Open | None:
    card = cards.owned_by(view.chat_id, SHEET)
    return Open(card.draft["character"]) if card and "character" in card.draft else None


def hides_own_sheets(request: Request) -> bool:
    """A GM's sheets may be the villains, so a group is never shown a list of them."""
    return not request.private and tables.is_gm(request.table, request.person)


def nameable(request: Request, own: list[Character]) -> list[Character]:
    """Those that a reply here may name: of a GM's in a group, only one that is seated or has been typed in full."""
    if not hides_own_sheets(request):
        return own
    seated, typed = parties.players(request.table), f" {' '.join(tokens(request.text)[1:])} "
    return [each for each in own if each in seated or f" {' '.join(tokens(each.name))} " in typed]


def choose_character(request: Request, table: Table, ruleset: str) -> Character | None:
    """The sender's only character for this game, or the one that they choose. The choice is remembered."""
    _, own = request.words, {str(each.id): each for each in characters.for_game(request.person, ruleset)}
    if len(own) <= 1:
        return next(iter(own.values()), None)
    require(not hides_own_sheets(request), Denied.NAME_IN_FULL)
    names = {key: each.name for key, each in own.items()}
    chosen = own[request.ask("character", _("Whom do you play at this table?"), names)]
    parties.remember_character(table, request.person, chosen)
    party_card.refresh(request, table)
    return chosen


def seated_character(request: Request, table: Table, ruleset: str) -> Character | None:
    """A GM has one in a group only after joining."""
    if hides_own_sheets(request):
        return parties.seated(table, request.person, ruleset)
    return joining_character(request, table, ruleset)


def joining_character(request: Request, table: Table, ruleset: str) -> Character | None:
    return parties.seated(table, request.person, ruleset) or choose_character(request, table, ruleset)


def current_character(request: Request) -> Character | None:
    """In private, the sheet that is open, else the seated one, else the newest; in a group, the one played there."""
    if not request.private:
        return seated_character(request, request.table, request.table.ruleset)
    own, is_open = characters.owned_by(request.person), open_now(request)
    chosen = next((each for each in own if Open(each.id) == is_open), None)
    return chosen or parties.seated(request.game_table, request.person, request.game) or next(iter(own), None)


def character_in_view(request: Request) -> Character | None:
    """Like `current_character`, unless a GM has a player's sheet open. That one may be read but not changed."""
    card = cards.owned_by(request.chat_id, SHEET) if request.private else None
    if card and card.place == "reading":
        return next((each for each in parties.players_of(request.person) if each.id == card.draft["sheet"]), None)
    return current_character(request)


def by_name(own: list[Character]) -> Name[Character]:
    """An argument that names one of these characters. Of two with the same name, it means the newer."""
    newest = {each.name: each for each in reversed(own)}
    return Name({each: [name] for name, each in newest.items()}, lambda each: each.name, of_character=True)


def own_by_name(request: Request) -> Name[Character]:
    return by_name(characters.owned_by(request.person))


def offer_to_make_one(request: Request, ruleset: str) -> None:
    _ = request.words
    parties.await_character(request.table, request.person)
    make_one = link(_("📜 New character"), request.bot.link(f"new_{ruleset}"))
    request.offer_link(_("You have no character for this game yet."), make_one)


def refresh(request: Request, character: Character) -> None:
    """Redraw the owner's card, if it is at this character's summary and is not the one in use."""
    card = cards.owned_by(character.owner_id, SHEET)
    shows_them = card and card.place == SUMMARY.name and card.draft["character"] == character.id
    if card and shows_them and card != request.card and character.owner.reachable:
        navigation.redraw_elsewhere(request, card)


def _home(view: View, draft: Mapping[str, Any]) -> Go:
    is_own = any(each.id == draft.get("character") for each in characters.owned_by(view.person))
    return SUMMARY(Open(draft["character"])) if is_own else SHEETS()


def _over_a_legal_start(_: Words, sheet: OpenSheet) -> list[Line]:
    points = 0 if sheet.character.is_template else sheet.rules.creation.over(sheet.lasting_sheet)
    said = _.plural("⚖️ {n} point over a legal start", "⚖️ {n} points over a legal start", points)
    return [said] if points else []


def approval(_: Words, character: Character) -> list[Line]:
    return [_("✅ Approved by the GM")] if approvals.approved_at(character) else []


def _draw_summary(view: View, draft: Open) -> Screen:
    _, sheet = opened(view, draft)
    notes: list[Line] = [f"📝 {clip(' '.join(sheet.sheet.notes.split()), 32)}"] if sheet.sheet.notes else []
    notes += [*_over_a_legal_start(_, sheet), *approval(_, sheet.character)]
    in_fight = _("In a fight now. The table is told of points and wounds.")
    hint = italic(in_fight if sheet.fighting else _.say(GAMES[_.game].typing_hint))
    return fitted([*summary(_, sheet.name, sheet.with_effects), *notes, hint], SUMMARY.rows(view, draft))


def _draw_list(view: View, draft: Empty) -> Screen:
    _, person = view.words, view.person
    has_any = person.drafts or characters.owned_by(person) or parties.players_of(person)
    heading = bold(_("Your characters")) if has_any else _("You have no characters yet.")
    return Screen([heading], SHEETS.rows(view, draft))


def _draw_players(view: View, chosen: Choose) -> Screen:
    """A GM can read their players' sheets, but not change them."""
    character = find(str(chosen.sheet), parties.players_of(view.person), lambda each: each.id)
    _, sheet = view.words.about(character.ruleset), OpenSheet(character, view.dice)
    notes = map(italic, sheet.sheet.notes.splitlines())
    lines = [*summary(_, character.name, sheet.sheet), *_over_a_legal_start(_, sheet), *approval(_, character), *notes]
    return fitted(lines, READING.rows(view, chosen))


SHEET = CardKind("sheet", _home, owner, takes_typing=True, subject="character")
SHEETS = feature.state("sheets", Empty, who=owner, draw=_draw_list, card=SHEET, at_rest=True)
SUMMARY = feature.state("summary", Open, who=owner, draw=_draw_summary, card=SHEET, at_rest=True)
READING = feature.state("reading", Choose, who=owner, draw=_draw_players, card=SHEET, at_rest=True)
SHEET.on(ShowList, who=owner)(lambda request, tapped: SHEETS())
SUMMARY.offers(phrase("‹ All sheets"), ShowList(), Row.LAST)
READING.offers(phrase("‹ All sheets"), ShowList(), Row.LAST)
