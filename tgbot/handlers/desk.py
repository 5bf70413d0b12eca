"""The sheet editor's card in a private chat: the list of characters, and making a new one."""

from core.rulesets import RULESETS
from tgbot.handlers import arguments, cards
from tgbot.handlers.cards import Kind, Place
from tgbot.handlers.visit import Visit
from tgbot.handlers.wiring import Action
from tgbot.i18n.matching import exactly, tokens
from tgbot.kit.screens import Screen, link
from tgbot.services import characters, lobby, tables
from tgbot.services.characters import OpenSheet
from tgbot.storage.models import Card, Character
from tgbot.views import sheets


def open_desk(visit: Visit, first: Action, **draft: object) -> None:
    """A private chat has one editor, so that typing has one meaning. It moves to the bottom."""
    if old := Card.get_or_none(Card.owner == visit.person, Card.kind == Kind.SHEET):
        cards.withdraw(old)
    visit.found_card = cards.open_card(visit.chat_id, 0, Kind.SHEET, Place.SHEETS, owner=visit.person, draft=draft)
    visit.card.place = first(visit) or visit.card.place
    visit.card.save()


def in_private(action: Action, payload: str) -> Action:
    """In a group, the command gets a link to the private chat instead."""

    def run(visit: Visit) -> None:
        if visit.private:
            action(visit)
        else:
            _ = visit.words
            rows = [[link(_("Open the private chat"), visit.start_link(payload))]]
            visit.offer(Screen([_("That is done in private.")], rows), Place.HELP)

    return run


def show_sheet(visit: Visit, character: Character) -> Place:
    """Buttons drawn for one character must not change the next, so the card's version moves."""
    if visit.card.draft.get("character") != character.id:
        visit.card.version += 1
        visit.card.save()
    opened = OpenSheet(character, visit.dice)
    _ = visit.words.about(character.ruleset)
    expected = bool(lobby.fight_expecting(character))
    screen = sheets.editor(_, character.name, opened.sheet, in_fight=opened.fighting, expected=expected)
    visit.card.draft = {}
    return visit.show(screen, Place.SUMMARY, character=character.id)


def show_list(visit: Visit) -> Place:
    own = [
        (each.id, f"👤 {each.name}" if each.is_template else each.name) for each in characters.owned_by(visit.person)
    ]
    own += [(each.id, f"👁 {each.name}") for each in tables.players_of(visit.person)]
    page = max(visit.number(), 0) if visit.press and visit.press.args else 0
    visit.card.draft = {}
    return visit.show(sheets.listing(visit.words, own, page), Place.SHEETS)


def open_sheet(visit: Visit) -> Place:
    """A GM can read their players' sheets, but not change them."""
    for character in tables.players_of(visit.person):
        if character.id == visit.number():
            _, sheet = visit.words.about(character.ruleset), OpenSheet(character, visit.dice).sheet
            return visit.show(sheets.read_only(_, character.name, sheet), Place.SHEETS)
    return show_sheet(visit, characters.own(visit.person, visit.number()))


def _create(visit: Visit, name: str, key: str | None = None) -> Place:
    ruleset = visit.card.draft["ruleset"]
    form = RULESETS[ruleset].form
    return show_sheet(
        visit, characters.create(visit.person, ruleset, name, form.ready_made[key] if key else form.blank)
    )


def ask_what_is_missing(visit: Visit) -> Place:
    """A new character needs a game, and then either a name or a choice of ready-made ones."""
    draft = visit.card.draft
    if "ruleset" not in draft and len(RULESETS) > 1:
        return visit.show(sheets.which_game(visit.words), Place.CREATING)
    visit.card.draft = {"ruleset": next(iter(RULESETS)), **draft}
    if draft.get("name"):
        return _create(visit, draft["name"])
    return visit.show(sheets.blank_or_ready_made(visit.words.about(visit.card.draft["ruleset"])), Place.CREATING)


def choose_game(visit: Visit) -> Place:
    visit.card.draft = {**visit.card.draft, "ruleset": visit.key(RULESETS)}
    return ask_what_is_missing(visit)


def ready_made(visit: Visit) -> Place:
    if ruleset := visit.card.draft.get("ruleset"):
        key = visit.key(RULESETS[ruleset].form.ready_made)
        return _create(visit, visit.words.about(ruleset).name(key), key)
    return ask_what_is_missing(visit)


def blank(visit: Visit) -> Place:
    if "ruleset" not in visit.card.draft:
        return ask_what_is_missing(visit)
    _ = visit.words
    return visit.show(sheets.ask(_, _("What is the character called? Type the name.")), Place.NAMING)


def named(visit: Visit) -> None:
    open_desk(visit, ask_what_is_missing, **visit.card.draft | {"name": characters.clean_name(visit.text)})


def new_command(visit: Visit) -> None:
    """/new [GAME] [NAME]"""
    words = visit.args.split()
    # Only a game's exact name counts: anything else may be a character's.
    for cut in range(min(len(words), 4), 0, -1):
        if tokens(words[cut - 1]) and (game := exactly(" ".join(words[:cut]), arguments.games())):
            return open_desk(visit, ask_what_is_missing, ruleset=game[0], name=" ".join(words[cut:]))
    return open_desk(visit, ask_what_is_missing, name=visit.args and characters.clean_name(visit.args))


def sheets_command(visit: Visit) -> None:
    open_desk(visit, show_list)


def current_character(visit: Visit) -> Character | None:
    """In private, the sheet that is open, or else the newest; in a group, the one played there."""
    if not visit.private:
        return tables.character_at(visit.table, visit.person, visit.table.ruleset)
    own = characters.owned_by(visit.person)
    desk = Card.get_or_none(Card.owner == visit.person, Card.kind == Kind.SHEET)
    is_open = desk.draft.get("character") if desk else None
    return next((each for each in own if each.id == is_open), own[0] if own else None)


def pick_character(word: str, own: list[Character]) -> Character:
    """Of two namesakes, the newer."""
    by_name = {each.name: each for each in reversed(own)}
    return by_name[arguments.pick(word, {name: [name] for name in by_name}, str)]


def sheet_command(visit: Visit) -> None:
    character = current_character(visit)
    if visit.args:
        own = [each for each in characters.owned_by(visit.person) if visit.private or not each.is_template]
        character = pick_character(visit.args, own)
    if visit.private:
        open_desk(visit, (lambda visit: show_sheet(visit, character)) if character else ask_what_is_missing)
    elif character:
        sheet = OpenSheet(character, visit.dice).sheet
        visit.say(*sheets.summary(visit.words.about(character.ruleset), character.name, sheet))
    else:
        offer_to_make_one(visit, visit.table.ruleset)


def offer_to_make_one(visit: Visit, ruleset: str) -> None:
    _ = visit.words
    make_one = link(_("📜 New character"), visit.start_link(f"new_{ruleset}"))
    visit.offer(Screen([_("You have no character for this game yet.")], [[make_one]]), Place.HELP)
