"""A person's characters: /new makes one, and /sheets and /sheet find one, their own or a player's."""

from dataclasses import dataclass, replace
from typing import Annotated

from core.refusal import require
from core.rulesets import RULESETS
from core.sheet.creation import any_of
from core.sheet.sheet import Sheet
from tgbot.features.sheets.edits import starts_a_paste
from tgbot.features.sheets.step_by_step import StepByStep, unfinished
from tgbot.games.names import character_names, game_names
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import BLANK, bold, dotted
from tgbot.i18n.matching import exactly, tokens
from tgbot.kit import (
    Back,
    Button,
    Chats,
    Empty,
    Feature,
    Go,
    InlineButton,
    Outcome,
    Outdated,
    Request,
    Screen,
    Topic,
    View,
    find,
    navigation,
)
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone, owner
from tgbot.kit.screens import button, grid, listed
from tgbot.parsing.arguments import Name
from tgbot.services import characters
from tgbot.services.characters import Character, OpenSheet
from tgbot.services.seating import parties
from tgbot.services.sheets import drafts
from tgbot.table import greeting
from tgbot.table.greeting import GREETING
from tgbot.table.sheet_card import (
    READING,
    SHEET,
    SHEETS,
    SUMMARY,
    Choose,
    Open,
    Row,
    approval,
    ask,
    by_name,
    current_character,
    nameable,
    offer_to_make_one,
    summary,
)

feature = Feature(topic=Topic.SHEETS)


class NotShown(Reason):
    ANOTHERS = phrase("{name} is someone else's character. Only their player can show the sheet.")
    IN_PRIVATE = phrase("{name}: only their player can show the sheet here. To read it, send this to me in private.")


@dataclass(frozen=True)
class NewCharacter:
    ruleset: str | None = None
    name: str = ""


class New(Button, verb="new"): ...


class Blank(Button, verb="blank"): ...


class AtRandom(Button, verb="random"): ...


class ChooseGame(Button, verb="game"):
    game: str


class ReadyMade(Button, verb="ready_made"):
    character: str


SHEETS.offers(phrase("📜 New character"), New(), Row.LAST, style="primary")
GREETING.offers(
    phrase("📜 New character"), New(), greeting.Row.CHARACTER, when=lambda view: view.private, style="primary"
)


def _draw(view: View, new: NewCharacter) -> Screen:
    _ = view.words
    if new.ruleset is None:
        games = ([button(_.about(each).menu("game"), ChooseGame(each))] for each in RULESETS)
        return Screen([_("For which game?")], [*games, *grid(unfinished(view), most=1)])
    _, ready_made = _.about(new.ruleset), RULESETS[new.ruleset].form.ready_made
    begun = new.ruleset in drafts.of(view.person)
    steps = _("🪜 Step by step: continue") if begun else _("🪜 Step by step")
    return Screen(
        [
            dotted(bold(_("New character")), _.menu("game")),
            _("Make one step by step, take a ready-made one, or just paste a sheet that you already have."),
            BLANK,
            *(f"{_.menu(key)} — {_.menu(f'{key}_about')}" for key in ready_made),
        ],
        [
            [button(steps, StepByStep(new.ruleset), "primary")],
            *grid((button(_.menu(key), ReadyMade(key)) for key in ready_made), most=2),
            [button(_("📄 Blank sheet"), Blank()), button(_("🎲 Random"), AtRandom())],
        ],
    )


def _ask_name(view: View, new: NewCharacter) -> Screen:
    _ = view.words
    return ask(_, _("What is the character called? Type the name."))


CREATING = feature.state("creating", NewCharacter, who=owner, draw=_draw, card=SHEET)
NAMING = feature.state("naming", NewCharacter, who=owner, draw=_ask_name, card=SHEET)
SHEETS.leads(New, CREATING)
CREATING.leads(Blank, NAMING)
NAMING.leads(Back, CREATING)


def _create(request: Request, ruleset: str, name: str, sheet: Sheet) -> Go:
    return SUMMARY(Open(characters.create(request.person, ruleset, name, sheet).id))


def _go_on(request: Request, new: NewCharacter) -> Go:
    if new.ruleset is None or not new.name:
        return CREATING(new)
    return _create(request, new.ruleset, new.name, RULESETS[new.ruleset].form.blank)


@feature.command("new", phrase("make a character"), who=anyone, chats=Chats.PRIVATE)
def new_character(request: Request, text: Everything) -> Go:
    """/new [GAME] [NAME]. Only a game's exact name counts: anything else may be a character's."""
    words = text.split()
    for cut in range(min(len(words), 4), 0, -1):
        if tokens(words[cut - 1]) and (game := exactly(" ".join(words[:cut]), game_names())):
            return _go_on(request, NewCharacter(game[0], " ".join(words[cut:])))
    return CREATING(NewCharacter(name=text and characters.clean_name(text)))


@GREETING.on(New)
def begin(request: Request, draft: object, tapped: New) -> Outcome:
    return CREATING() if request.private else navigation.send_to_private_chat(request, "new")


@CREATING.on(ChooseGame)
def choose_game(request: Request, new: NewCharacter, tapped: ChooseGame) -> Go:
    return _go_on(request, replace(new, ruleset=find(tapped.game, RULESETS)))


@CREATING.on(ReadyMade)
def take_ready_made(request: Request, new: NewCharacter, tapped: ReadyMade) -> Go:
    if new.ruleset is None:
        raise Outdated
    ready_made = RULESETS[new.ruleset].form.ready_made
    key = find(tapped.character, ready_made)
    return _create(request, new.ruleset, request.words.about(new.ruleset).name(key), ready_made[key])


@CREATING.on(AtRandom)
def make_at_random(request: Request, new: NewCharacter, tapped: AtRandom) -> Go:
    if new.ruleset is None:
        raise Outdated
    creation = RULESETS[new.ruleset].creation
    name = any_of(character_names(request.words.about(new.ruleset)), request.dice)
    return _create(request, new.ruleset, name, creation.sheet(creation.random(request.dice)))


@NAMING.typed(when=lambda request, new: not starts_a_paste(request))
def named(request: Request, new: NewCharacter) -> Go:
    return _go_on(request, replace(new, name=characters.clean_name(request.text))).at_the_bottom()


@SHEETS.shows(Row.PARTS)
def _sheet_buttons(view: View, draft: Empty) -> list[InlineButton]:
    own = [(f"👤 {each.name}" if each.is_template else each.name, each) for each in characters.owned_by(view.person)]
    players = [(f"👁 {each.name}", each) for each in parties.players_of(view.person)]
    return listed(button(label, Choose(each.id)) for label, each in own + players)


@SHEETS.on(Choose)
def choose(request: Request, draft: Empty, chosen: Choose) -> Go:
    is_players = any(each.id == chosen.sheet for each in parties.players_of(request.person))
    return READING(chosen) if is_players else SUMMARY(Open(chosen.sheet))


@feature.command("sheets", phrase("your characters"), who=anyone, chats=Chats.PRIVATE)
def sheets(request: Request) -> Go:
    return SHEETS()


def _showable(request: Request) -> Name[Character]:
    """Other people's characters are known too, so that the refusal can say why they are not shown."""
    own = nameable(
        request, [each for each in characters.owned_by(request.person) if request.private or not each.is_template]
    )
    tables = request.groups if request.private else [request.table]
    seated = [each for table in tables for each in parties.players(table)]
    offered = [each for each in own if request.private or each.ruleset == request.table.ruleset]
    return replace(by_name(own + seated), offered=offered)


@feature.command("sheet", phrase("show your character"), who=anyone, acts=True)
def show_sheet(request: Request, named: Annotated[Character | None, _showable] = None) -> Outcome:
    if named and named.owner_id != request.person.id:
        require(named in parties.players_of(request.person), NotShown.ANOTHERS, name=named.name)
        require(request.private, NotShown.IN_PRIVATE, name=named.name)
        return READING(Choose(named.id))
    character = named or current_character(request)
    if request.private:
        return SUMMARY(Open(character.id)) if character else CREATING()
    if character is None:
        return offer_to_make_one(request, request.table.ruleset)
    sheet = OpenSheet(character, request.dice).as_known
    _ = request.words.about(character.ruleset)
    return request.say(*summary(_, character.name, sheet), *approval(_, character))
