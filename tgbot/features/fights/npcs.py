"""Adding NPCs, grouping those who are alike, and calling in a player who is late."""

import re
from dataclasses import dataclass
from typing import Annotated

from core.fight import codec
from core.fight.groups import Group, possible_groups
from core.fight.state import MAX_COMBATANTS
from core.refusal import require
from core.sheet.creation import any_of
from core.sheet.sheet import Sheet
from tgbot.features.fights.rounds import start_button
from tgbot.games.names import character_names, template_name
from tgbot.i18n import matching
from tgbot.i18n.glossary import SHARED, spellings
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import clip, join
from tgbot.i18n.matching import Vocabulary, fold, tokens, vocabulary
from tgbot.kit import (
    Back,
    Button,
    Close,
    Empty,
    Feature,
    InlineButton,
    Outcome,
    Outdated,
    Request,
    Screen,
    Topic,
    View,
    arguments,
    find,
)
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import fight_gm, owner
from tgbot.kit.screens import back, button, grid, listed, toggle
from tgbot.parsing.arguments import DISTANCE, Name, Number, Text
from tgbot.parsing.names import Unclear
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import characters, fights, lobby
from tgbot.services.characters import Character
from tgbot.services.fights import StoredFight
from tgbot.services.story import notes
from tgbot.table import play
from tgbot.table.fight_card import publishing
from tgbot.table.fight_card.states import FIGHT, GM_MENU, LOBBY, Row, audience, is_private_screen, under_the_roster
from tgbot.table.sheet_card import SHEET

feature = Feature(topic=Topic.RUNNING)

_COUNT = Number(1, MAX_COMBATANTS)
_OF_YOUR_OWN = phrase("Your own NPC: /new in private, then More… › NPC template.")


class NoNpc(Reason):
    RATINGS = phrase("/npc takes no ratings. Your own NPC: /new in private, then More… › NPC template.")
    NOT_A_NAME = phrase(
        "“{text}” does not look like a name, and an NPC's gear comes from its template. "
        "Leave that out, or give a name: /npc {example} Stranger"
    )
    NOT_A_TEMPLATE = phrase("{name}: this sheet is not an NPC template yet. Open it, and tap More… › NPC template.")
    NEEDS_AN_ALIAS = phrase("That is a template of your own. Add what the table should call it: /npc {typed} Stranger")


@dataclass(frozen=True)
class Naming:
    fight: int
    template: int
    count: int
    ahead: int | None = None


class ShowNpcs(Button, verb="npcs"): ...


class AddNpc(Button, verb="npc"):
    template: str


class AddRandom(Button, verb="random_npc"): ...


class CallIn(Button, verb="call"):
    character: int


class KeepName(Button, verb="keep_name"): ...


class Stranger(Button, verb="stranger"): ...


class SetGroup(Button, verb="group"):
    member: int
    on: bool


LOBBY.offers(phrase("👤 Add NPC"), ShowNpcs(), Row.ACTIONS)
GM_MENU.offers(phrase("👤 Add NPC"), ShowNpcs(), Row.ACTIONS)


@LOBBY.shows(Row.GROUPS)
@GM_MENU.shows(Row.GROUPS)
def _group_buttons(view: View, draft: object) -> list[InlineButton]:
    _, buttons = view.words, []
    for name, members in possible_groups(view.fight.state).items():
        grouped = all(who.group for who in members)
        label = toggle(_("Group: {name} ×{n}", name=name, n=len(members)), grouped)
        buttons.append(button(label, SetGroup(members[0].id, not grouped)))
    return listed(buttons)


def _draw(view: View, draft: Empty) -> Screen:
    _, fight = audience(view).words, view.fight
    # The group would read the names of the GM's own sheets, so those are offered only in private.
    own = characters.for_game(view.person, _.game, templates=True) if view.private else []
    buttons = [button(_.title(key), AddNpc(key)) for key in fight.rules.form.templates]
    buttons.append(button(_("🎲 Random"), AddRandom()))
    buttons += listed(button(each.name, AddNpc(str(each.id))) for each in own)
    buttons += listed(button(f"✋ {each.name}", CallIn(each.id)) for each in lobby.absent(fight))
    last = [back(_), start_button(_)] if fight.state.in_lobby else [back(_)]
    rows = [*grid(buttons, most=3), *grid(_group_buttons(view, draft), most=1), last]
    prompt = join("\n", [_("Each tap adds one NPC. For many at once: /npc NAME COUNT"), _.say(_OF_YOUR_OWN)])
    return under_the_roster(view, prompt, rows)


NPCS = feature.state("npcs", Empty, who=fight_gm, draw=_draw, card=FIGHT)
FIGHT.on(ShowNpcs, who=fight_gm)(lambda request, tapped: NPCS())


def _templates(request: Request, fight: StoredFight) -> dict[str | int, tuple[str, Sheet]]:
    """The game's templates by key and the GM's own by id, each with its name."""
    rules, _ = fight.rules, audience(publishing.table_view(request, fight)).words
    known: dict[str | int, tuple[str, Sheet]] = {
        key: (template_name(_, key, fight.state.combatants), each) for key, each in rules.form.templates.items()
    }
    for own in characters.for_game(request.person, rules.id, templates=True):
        known[own.id] = own.name, codec.load_sheet(rules, own.sheet)
    return known


def _own(request: Request, template: str | int) -> Character | None:
    return characters.own(request.person, template) if isinstance(template, int) else None


def _is_known(fight: StoredFight, name: str) -> bool:
    return bool(notes.known_to_all(fight.table, [name]))


def _stranger(view: View, naming: Naming) -> str:
    """In the table's language."""
    fight = fights.run_by(view.person, naming.fight, view.dice)
    _ = view.elsewhere(fight.table.chat_id, fight.table.thread_id, fight).words
    return _("Stranger").unescape()


def _draw_naming(view: View, naming: Naming) -> Screen:
    _, name = view.words, characters.own(view.person, naming.template).name
    stranger = _stranger(view, naming)
    return Screen(
        [_("What should the table call <b>{name}</b>? Type a name, or tap one.", name=name)],
        [*grid([button(stranger, Stranger(), "primary"), button(name, KeepName())]), [button(_("Cancel"), Back())]],
    )


# It is a sheet's card, since that is the one that takes what is typed.
NAMING = feature.state("naming_npc", Naming, who=owner, draw=_draw_naming, card=SHEET)
NAMING.on(Back)(lambda request, naming, tapped: Close())


def _add_as(request: Request, naming: Naming, alias: str) -> Close:
    fight = fights.run_by(request.person, naming.fight, request.dice)
    own = characters.own(request.person, naming.template)
    sheet = codec.load_sheet(fight.rules, own.sheet)
    name = characters.clean_name(alias)
    lobby.add_npcs(fight, name, sheet, naming.count, own=own, ahead=naming.ahead)
    publishing.show_again(request, fight)
    return Close()


NAMING.typed()(lambda request, naming: _add_as(request, naming, request.text))


@NAMING.on(KeepName)
def keep_name(request: Request, naming: Naming, tapped: KeepName) -> Close:
    return _add_as(request, naming, characters.own(request.person, naming.template).name)


@NAMING.on(Stranger)
def call_a_stranger(request: Request, naming: Naming, tapped: Stranger) -> Close:
    return _add_as(request, naming, _stranger(request, naming))


def _show_added(request: Request) -> None:
    """In the lobby the list stays open, for the next one."""
    show = publishing.refresh if request.fight.state.in_lobby else publishing.publish
    show(request, request.fight)


@NPCS.on(AddNpc)
def add(request: Request, draft: Empty, tapped: AddNpc) -> Outcome:
    fight, templates = request.fight, _templates(request, request.fight)
    key = find(tapped.template, (each for each in templates if request.private or isinstance(each, str)))
    if isinstance(key, int) and not _is_known(fight, templates[key][0]) and is_private_screen(request):
        return NAMING(Naming(fight.row.id, key, 1))
    lobby.add_npcs(fight, *templates[key], count=1, own=_own(request, key))
    return _show_added(request)


@NPCS.on(AddRandom)
def add_random(request: Request, draft: Empty, tapped: AddRandom) -> None:
    fight, creation = request.fight, request.fight.rules.creation
    name = any_of(character_names(audience(publishing.table_view(request, fight)).words), request.dice)
    lobby.add_npcs(fight, name, creation.sheet(creation.random(request.dice)), count=1, unique=True)
    _show_added(request)


@NPCS.on(CallIn)
def call_in(request: Request, draft: Empty, tapped: CallIn) -> None:
    lobby.call_in(request.fight, find(str(tapped.character), lobby.absent(request.fight), lambda each: each.id))
    publishing.publish(request)


@FIGHT.on(SetGroup, who=fight_gm)
def set_group(request: Request, tapped: SetGroup) -> None:
    for name, members in possible_groups(request.fight.state).items():
        if any(who.id == tapped.member for who in members):
            return play.take(request, Group(tuple(who.name for who in members), name if tapped.on else None))
    raise Outdated


def _require_no_plain_sheet(request: Request, known: Vocabulary[str | int]) -> None:
    """A name that is no template's would become the alias, and that of a GM's own sheet is a secret."""
    typed = tokens(request.args)

    def is_typed(name: str) -> bool:
        return bool(words := tokens(name)) and typed[: len(words)] == words

    if request.private and not any(is_typed(name) for names in known.values() for name in names):
        for own in characters.for_game(request.person, request.fight.rules.id):
            require(not is_typed(own.name), NoNpc.NOT_A_TEMPLATE, name=own.name)


def _template_names(request: Request) -> Name[str | int]:
    """The group is offered only the game's own, and the people whom everyone knows."""
    rules, templates = request.fight.rules, _templates(request, request.fight)
    known = {key: [name] for key, (name, _) in templates.items()} | vocabulary(rules.id, rules.form.templates)
    _require_no_plain_sheet(request, known)
    people = notes.known_to_all(request.fight.table, (name for name, _ in templates.values()))
    offered = [key for key, (name, _) in templates.items() if isinstance(key, str) or name in people]
    return Name(known, lambda key: templates[key][0], None if request.private else offered)


def _require_no_ratings(request: Request, text: str) -> None:
    """They would become a name, which the whole table reads. One alone may be the name: "Pilot 2"."""
    rules = request.fight.rules
    traits = vocabulary(rules.id, (*rules.checks.traits(rules.form.blank), *rules.powers.disciplines))
    trait = matching.any_of(fold(name) for names in traits.values() for name in names)
    require(not re.search(rf"[\s:,]{trait}[\s:=+]*\d", fold(text)), NoNpc.RATINGS)


def _add_typed(
    request: Request,
    count_first: Annotated[int | None, _COUNT] = None,
    *,
    template: Annotated[str | int, _template_names],
    count: Annotated[int | None, _COUNT] = None,
    alias: Annotated[str, Text()] = "",
    ahead: Annotated[int | None, DISTANCE] = None,
) -> Outcome:
    fight = request.fight
    example = request.words.about(fight.rules.id).example("npc")
    require(not (count_first and count), Unreadable.LEFT_OVER, text=str(count), example=f"/npc {example}")
    count = count_first or count or 1
    _require_no_ratings(request, alias)
    describes = alias.partition(" ")[0] in spellings(SHARED, "describing")[1:]
    require(not describes, NoNpc.NOT_A_NAME, text=alias, example=example)
    name, sheet = _templates(request, fight)[template]
    if isinstance(template, int) and not alias and _is_known(fight, name):
        alias = name
    if isinstance(template, int) and not alias:
        if is_private_screen(request):
            return NAMING(Naming(fight.row.id, template, count, ahead))
        # A GM who has typed the whole name in the group has shown it.
        require(request.private or fold(name) in fold(request.args), NoNpc.NEEDS_AN_ALIAS, typed=request.args)
    name = characters.clean_name(alias or name)
    lobby.add_npcs(fight, name, sheet, count, unique=bool(alias), own=_own(request, template), ahead=ahead)
    return publishing.publish(request)


@feature.command("npc", phrase("add NPCs: template, count, alias"), who=fight_gm)
def npc(request: Request, text: Everything) -> Outcome:
    _ = request.words
    try:
        given = arguments.read(request, _add_typed, request.args)
    except Unclear as unclear:
        _require_no_ratings(request, request.args)
        if not unclear.fitting:
            # The same for any unknown name, so that the group does not learn which sheets the GM has.
            unknown = _("I found nothing like “{word}” here.", word=clip(unclear.word, 64))
            unclear.question = join("\n", [unknown if unclear.word else _("Which template?"), _.say(_OF_YOUR_OWN)])
        raise
    return _add_typed(request, **given)
