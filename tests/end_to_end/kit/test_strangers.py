"""Someone who is in the group but not in the game tries everything. A new feature is covered once it is in `app.py`."""

from dataclasses import MISSING, fields, is_dataclass
from enum import EnumType
from random import Random
from types import UnionType
from typing import get_args, get_origin, get_type_hints

import pytest

from core.rulesets import RULESETS
from tests.long_runs import mostly_long
from tests.random_table import Curiosity, RandomParty, RandomTable
from tgbot.app import FEATURES
from tgbot.i18n.language import Words
from tgbot.kit import Back
from tgbot.kit.buttons import ButtonData
from tgbot.kit.guards import anyone
from tgbot.storage.models import Card, Character, FightRow, Seat, Table

GUARDED = [name for name, state in FEATURES.states.items() if state.who is not anyone and not state.at_rest]


def others_things(stranger):
    """All that a stranger has no say in. Anyone may sit down to play, so a fight that they have joined is left out."""
    joined = Seat.select(Seat.table).where(Seat.person == stranger.id, Seat.character.is_null(False))
    queries = (
        Character.select().where(Character.owner != stranger.id),
        Seat.select().where((Seat.person != stranger.id) | Seat.gm),
        Table.select().where(Table.id.in_(Seat.select(Seat.table).where(Seat.gm))),
        FightRow.select().where(FightRow.table.not_in(joined)),
        Card.select(Card.id, Card.place, Card.draft).where(Card.place.in_(GUARDED)),
    )
    return {(query.model, row["id"]): row for query in queries for row in query.dicts()}


def some(kind):
    """A value of this type, however senseless."""
    if is_dataclass(kind):
        hints = get_type_hints(kind)
        needed = (each.name for each in fields(kind) if each.default is each.default_factory is MISSING)
        return kind(**{name: "vampire" if name == "game" else some(hints[name]) for name in needed})
    if isinstance(kind, EnumType):
        return next(iter(kind))
    if type(None) in get_args(kind):
        return None
    if isinstance(kind, UnionType):
        return some(get_args(kind)[0])
    if get_origin(kind) is tuple and ... not in get_args(kind):
        return tuple(map(some, get_args(kind)))
    return {int: 1, str: "a"}.get(kind) or (get_origin(kind) or kind)()


def tap_as(stage, stranger, message, data):
    """Even on a message in someone's private chat, where only a forged tap can land."""
    query = stage.people.tap(stranger.user, message.stored, data)
    stage.wait()
    return query.answer


@pytest.mark.parametrize("every", mostly_long([15, 1]))
def test_every_guarded_button_of_every_state_refuses_a_stranger(stage, fight, every):
    stranger = stage.person("Sam")
    in_a_fight = fight.group.card
    fight.gm.says("/help", fight.group)
    for state in list(FEATURES.states.values())[::every]:
        message = {"fight": in_a_fight, "menu": fight.group.card}.get(state.kind.name, fight.anna.private.card)
        card = Card.get_by_id(ButtonData.read(message.stored.keyboard[-1][-1].callback_data).card)
        card.kind, card.place = state.kind.name, state.name
        card.draft = state.dump(some(state.draft)) | {"used_by": None}
        card.save()
        guards = {Back: state.who} | {each.button: each.who for each in (state.kind.handlers | state.handlers).values()}
        before = others_things(stranger)
        for button in (button for button, guard in guards.items() if guard is not anyone):
            toast = tap_as(stage, stranger, message, ButtonData.on(some(button), card.id, card.version).write())
            assert toast.text, (state.name, button.verb)
            assert others_things(stranger) == before, (state.name, button.verb)
    assert not stranger.private.messages


@pytest.mark.parametrize("then", mostly_long(["/status", "/end"]), ids=["in a fight", "between fights"])
def test_no_command_of_a_strangers_changes_the_game(stage, fight, then):
    fight.gm.says(then)
    for name in FEATURES.commands:
        stranger = stage.person("Sam")
        before = others_things(stranger)
        stranger.says(f"/{name} {Words('en', 'vampire').example(name)}".strip(), fight.group)
        assert others_things(stranger).items() <= before.items(), name


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.long
def test_no_button_that_a_table_comes_across_lets_a_stranger_change_the_game(stage, game):
    """This also tries the buttons that anyone may press, whose handlers check rights for themselves."""
    random, curiosity, pressed = Random(game), Curiosity(), set()
    for kind, opening in (RandomTable, "/status"), (RandomTable, "/begin"), (RandomParty, "/status"):
        table = kind(stage, game, "en", random, Curiosity() if kind is RandomParty else curiosity)
        table.gm.says(opening)
        met = (seen for _ in range(50) for card in table.step() for seen in card)
        for seen in (seen for seen in met if seen.message.chat is table.group and seen.kind not in pressed):
            pressed.add(seen.kind)
            stranger = stage.person("Sam")
            before = others_things(stranger)
            tap_as(stage, stranger, seen.message, seen.data)
            assert others_things(stranger).items() <= before.items(), seen
            assert not stranger.private.messages, seen
