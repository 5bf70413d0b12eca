"""Opening a fight, joining it, adding NPCs, and catching a side unawares."""

import re

from core.fight import codec
from core.fight.state import MAX_COMBATANTS, Sheet
from core.refusal import Refusal, Why, require
from tgbot.games import refusals
from tgbot.handlers import arguments, desk, publishing
from tgbot.handlers.cards import Place
from tgbot.handlers.editor import Editing
from tgbot.handlers.fight_card import publish
from tgbot.handlers.visit import Visit
from tgbot.i18n.matching import vocabulary
from tgbot.services import characters, fights, lobby, tables
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.storage.models import Character, Message
from tgbot.views import lobby as screens

_TEMPLATE_AND_COUNT = re.compile(r"(?P<template>.*?)(?:(?:^| )[xх×]?(?P<count>-?\d+)(?: (?P<alias>.+))?)?")


def _open(visit: Visit, ruleset: str) -> None:
    last = fights.latest(visit.table, visit.dice)
    if visit.private and last and not last.fight.ended:
        # A group's screen may have covered it, and this is the way back.
        visit.say(refusals.explain(visit.words, Refusal(Denied.ALREADY_FIGHTING)))
        publishing.publish(last, anew=True)
        return
    game = fights.open_fight(visit.table, visit.person, ruleset, visit.dice)
    if last:
        publishing.retire(last)
    publishing.publish(game)


def fight_command(visit: Visit) -> None:
    _open(visit, arguments.pick_game(visit.words, visit.args) if visit.args else visit.table.ruleset)


def fight_button(visit: Visit) -> None:
    _open(visit, visit.key(arguments.games()))


def _own(visit: Visit, ruleset: str, *, templates: bool) -> list[Character]:
    own = characters.owned_by(visit.person)
    return [each for each in own if each.ruleset == ruleset and each.is_template == templates]


def _after_roster_change(visit: Visit) -> None:
    """The GM may be in one of the lobby's menus, which a player's joining must not close."""
    if visit.card.place == Place.LOBBY or not visit.game.fight.in_lobby:
        publish(visit)
    _, own = visit.own_words, visit.game.played_by(visit.person)
    visit.toast(_("You play: {name}.", name=own[-1].name) if own else _("You have left the fight."))


def join_button(visit: Visit) -> None:
    game = visit.game
    character = tables.character_at(game.table, visit.person, game.rules.id)
    if character is None and not visit.private:
        lobby.expect(game, visit.person)
        visit.toast_url = visit.start_link(f"new_{game.rules.id}")
    elif character is None:
        raise Refusal(Denied.NO_CHARACTER)
    else:
        lobby.join(game, visit.person, character)
        _after_roster_change(visit)


def join_command(visit: Visit) -> None:
    """With no fight on, it only settles whom the person plays at this table."""
    _, table = visit.words, visit.table
    game = fights.running(table, visit.dice)
    on_the_desk = desk.current_character(visit) if visit.private and not game and not visit.args else None
    if on_the_desk and lobby.fight_expecting(on_the_desk):
        return _join_expected(visit, on_the_desk)
    ruleset = game.rules.id if game else table.ruleset
    character = tables.character_at(table, visit.person, ruleset)
    if character is None:
        if game:
            lobby.expect(game, visit.person)
        return desk.offer_to_make_one(visit, ruleset)
    if visit.args:
        character = desk.pick_character(visit.args, _own(visit, ruleset, templates=False))
    if game is None:
        tables.remember_character(table, visit.person, character)
        return visit.say(_("At this table you play: {name}.", name=character.name))
    lobby.join(game, visit.person, character)
    return publishing.publish(game, anew=True)


def _join_expected(visit: Visit, character: Character) -> None:
    row = lobby.fight_expecting(character)
    if row is None:
        raise Refusal(Denied.OLD_BUTTON)
    game, _ = StoredFight(row, visit.dice), visit.words
    lobby.join(game, visit.person, character)
    publishing.publish(game)
    visit.respond(_("You are in. Go back to the group."))


def join_from_sheet(visit: Visit) -> Place:
    _join_expected(visit, Editing(visit).opened.character)
    return Editing(visit).summary()


def switch(visit: Visit) -> None:
    others = [each.name for each in _own(visit, visit.game.rules.id, templates=False) if each.fight_id is None]
    if not others:
        _ = visit.own_words
        return visit.toast(_("You have no other free character. A ready-made one is a tap away."))
    visit.command = "join"
    return arguments.ask_which(visit, arguments.Unclear("", others, fitting=True))


def ready_made(visit: Visit) -> None:
    key = visit.key(visit.game.rules.form.ready_made)
    lobby.join_ready_made(visit.game, visit.person, key, visit.audience.words.name(key))
    _after_roster_change(visit)


def leave(visit: Visit) -> None:
    lobby.leave(visit.game, visit.person)
    _after_roster_change(visit)


def prepare(visit: Visit) -> None:
    game = visit.game
    own = game.played_by(visit.person)
    require(own, Denied.NOT_IN)
    steps = {choice.key: choice.step for choice in game.rules.preparations(own[-1])}
    game.act(visit.person, own[-1], steps[visit.key(steps)])
    publish(visit)


def house_rule(visit: Visit) -> None:
    game = visit.game
    rule = visit.key(list(game.rules.suggested_rules(game.fight)))
    lobby.set_house_rule(game.table, game, visit.person, game.rules.id, rule, visit.item((False, True), at=1))
    publish(visit)


def _templates(visit: Visit) -> dict[str | int, tuple[str, Sheet]]:
    """The game's templates by key and the GM's own by id, each with the name that its NPCs get."""
    tables.require_gm(visit.game.table, visit.person)
    rules, _ = visit.game.rules, publishing.table_audience(visit.game).words
    known: dict[str | int, tuple[str, Sheet]] = {
        key: (_.title(key), each) for key, each in rules.form.templates.items()
    }
    for own in _own(visit, rules.id, templates=True):
        known[own.id] = own.name, codec.load_sheet(rules, own.sheet)
    return known


def list_npcs(visit: Visit) -> Place:
    # The group would read the names of the GM's own sheets, so those are offered only in private.
    own = [(key, name) for key, (name, _) in _templates(visit).items() if isinstance(key, int) and visit.private]
    absent = [(each.id, each.name) for each in _absent(visit)]
    return visit.show(screens.npcs(visit.audience, visit.game.fight, own, absent), Place.NPCS)


def _absent(visit: Visit) -> list[Character]:
    return [each for each in tables.players(visit.game.table) if each.fight_id is None]


def call_in(visit: Visit) -> None:
    """The GM brings in a player's character."""
    absent = {each.id: each for each in _absent(visit)}
    lobby.call_in(visit.game, visit.person, absent[visit.key(absent)])
    publish(visit)


def add_npc(visit: Visit) -> Place | None:
    templates = _templates(visit)
    lobby.add_npcs(visit.game, visit.person, *templates[visit.key(templates)], count=1)
    if not visit.game.fight.in_lobby:
        publish(visit)
        return None
    if visit.card.owner_id:
        publishing.publish(visit.game)
        # Publishing has redrawn this very screen through another copy of its row.
        visit.card.message = Message.get_by_id(visit.card.message_id)
    return list_npcs(visit)


def npc_command(visit: Visit) -> None:
    """/npc TEMPLATE [COUNT [ALIAS]]"""
    templates, rules = _templates(visit), visit.game.rules
    found = _TEMPLATE_AND_COUNT.fullmatch(visit.args)
    assert found
    known = {key: [name] for key, (name, _) in templates.items()} | vocabulary(rules.id, rules.form.templates)
    key = arguments.pick(found["template"], known, lambda each: templates[each][0], offered=rules.form.templates)
    name, sheet = templates[key]
    alias = characters.clean_name(found["alias"] or name)
    count = arguments.amount(found["count"] or "1", 1, MAX_COMBATANTS)
    lobby.add_npcs(visit.game, visit.person, alias, sheet, count, unique=bool(found["alias"]) and count == 1)
    publish(visit)


def catch(visit: Visit) -> Place:
    tables.require_gm(visit.game.table, visit.person)
    require(visit.game.fight.combatants, Why.NOBODY_IN)
    return visit.show(screens.which_side(visit.audience, visit.game.fight), Place.CATCHING, side=None, spared=[])


def _caught(visit: Visit) -> tuple[str, set[int]]:
    tables.require_gm(visit.game.table, visit.person)
    require(visit.card.draft["side"], Denied.OLD_FIGHT_BUTTON)
    return visit.card.draft["side"], set(visit.card.draft["spared"])


def _show_caught(visit: Visit, side: str, spared: set[int]) -> Place:
    screen = screens.who_is_caught(visit.audience, visit.game.fight, side, spared)
    return visit.show(screen, Place.CATCHING, side=side, spared=sorted(spared))


def choose_side(visit: Visit) -> Place:
    tables.require_gm(visit.game.table, visit.person)
    return _show_caught(visit, visit.item(screens.sides(visit.game.fight)), set())


def tick(visit: Visit) -> Place:
    side, spared = _caught(visit)
    who = visit.game.fight[visit.number()].id
    return _show_caught(visit, side, spared - {who} if visit.number(1) else spared | {who})


def spring(visit: Visit) -> None:
    (side, spared), game = _caught(visit), visit.game
    by = tuple(who.name for who in game.fight.combatants if who.side != side)
    caught = tuple(who.name for who in game.fight.combatants if who.side == side and who.id not in spared)
    game.rule(visit.person, game.rules.catch_unawares(by, caught))
    publish(visit)
