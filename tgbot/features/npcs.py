"""Adding NPCs, grouping those who are alike, and calling in a player who is late."""

import re
from collections.abc import Iterator

from core.fight import codec
from core.fight.groups import Group, possible_groups
from core.fight.state import MAX_COMBATANTS, Sheet
from tgbot.cards import board, publishing
from tgbot.cards.fight import FIGHT, GM_MENU, LOBBY, Row, audience, start_button
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import BLANK
from tgbot.i18n.matching import vocabulary
from tgbot.kit import Button, Empty, Feature, InlineButton, Outdated, Request, Screen, View, find
from tgbot.kit.guards import fight_gm
from tgbot.kit.screens import back, button, grid, toggle
from tgbot.parsing.names import amount, pick
from tgbot.services import characters, lobby

feature = Feature()

_TEMPLATE_AND_COUNT = re.compile(r"(?P<template>.*?)(?:(?:^| )[xх×]?(?P<count>-?\d+)(?: (?P<alias>.+))?)?")


class ShowNpcs(Button, verb="npcs"): ...


class AddNpc(Button, verb="npc"):
    template: str


class CallIn(Button, verb="call"):
    character: int


class SetGroup(Button, verb="group"):
    member: int
    on: bool


LOBBY.offers(phrase("👤 Add NPC"), ShowNpcs(), Row.ACTIONS)
GM_MENU.offers(phrase("👤 Add NPC"), ShowNpcs(), Row.ACTIONS)


@LOBBY.shows(Row.GROUPS)
@GM_MENU.shows(Row.GROUPS)
def _group_buttons(view: View, draft: object) -> Iterator[InlineButton]:
    _ = view.words
    for name, members in possible_groups(view.fight.state).items():
        grouped = all(who.group for who in members)
        label = toggle(_("Group: {name} ×{n}", name=name, n=len(members)), grouped)
        yield button(label, SetGroup(members[0].id, not grouped))


def _draw(view: View, draft: Empty) -> Screen:
    _, fight = audience(view).words, view.fight
    # The group would read the names of the GM's own sheets, so those are offered only in private.
    own = characters.for_game(view.person, _.game, templates=True) if view.private else []
    buttons = [button(_.title(key), AddNpc(key)) for key in fight.rules.form.templates]
    buttons += [button(each.name, AddNpc(str(each.id))) for each in own[:40]]
    buttons += [button(f"✋ {each.name}", CallIn(each.id)) for each in lobby.absent(fight)[:20]]
    return Screen(
        [*board.roster(_, fight.state), BLANK, _("Each tap adds one NPC. For many at once: /npc NAME COUNT")],
        [
            *grid(buttons, most=3),
            *grid(_group_buttons(view, draft), most=1),
            [back(_), start_button(_)] if fight.state.in_lobby else [back(_)],
        ],
    )


NPCS = feature.state("npcs", Empty, who=fight_gm, draw=_draw, card=FIGHT)
FIGHT.on(ShowNpcs, who=fight_gm)(lambda request, tapped: NPCS())


def _templates(request: Request) -> dict[str | int, tuple[str, Sheet]]:
    """The game's templates by key and the GM's own by id, each with the name that its NPCs get."""
    rules, _ = request.fight.rules, audience(publishing.table_view(request, request.fight)).words
    known: dict[str | int, tuple[str, Sheet]] = {
        key: (_.title(key), each) for key, each in rules.form.templates.items()
    }
    for own in characters.for_game(request.person, rules.id, templates=True):
        known[own.id] = own.name, codec.load_sheet(rules, own.sheet)
    return known


@NPCS.on(AddNpc)
def add(request: Request, draft: Empty, tapped: AddNpc) -> None:
    """In the lobby the list stays open, for the next one."""
    templates = _templates(request)
    lobby.add_npcs(request.fight, *templates[find(tapped.template, templates)], count=1)
    (publishing.refresh if request.fight.state.in_lobby else publishing.publish)(request, request.fight)


@NPCS.on(CallIn)
def call_in(request: Request, draft: Empty, tapped: CallIn) -> None:
    lobby.call_in(request.fight, find(str(tapped.character), lobby.absent(request.fight), lambda each: each.id))
    publishing.publish(request)


@FIGHT.on(SetGroup, who=fight_gm)
def set_group(request: Request, tapped: SetGroup) -> None:
    for name, members in possible_groups(request.fight.state).items():
        if any(who.id == tapped.member for who in members):
            request.fight.take([Group(tuple(who.name for who in members), name if tapped.on else None)])
            return publishing.publish(request)
    raise Outdated


@feature.command("npc", phrase("add NPCs: template, count"), who=fight_gm)
def npc(request: Request) -> None:
    """/npc TEMPLATE [COUNT [ALIAS]]"""
    templates, rules = _templates(request), request.fight.rules
    found = _TEMPLATE_AND_COUNT.fullmatch(request.args)
    assert found
    known = {key: [name] for key, (name, _) in templates.items()} | vocabulary(rules.id, rules.form.templates)
    key = pick(found["template"], known, lambda each: templates[each][0], offered=rules.form.templates)
    name, sheet = templates[key]
    alias = characters.clean_name(found["alias"] or name)
    count = amount(found["count"] or "1", 1, MAX_COMBATANTS)
    lobby.add_npcs(request.fight, alias, sheet, count, unique=bool(found["alias"]) and count == 1)
    publishing.publish(request)
