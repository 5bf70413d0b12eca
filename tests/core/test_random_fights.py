"""Thousands of random legal steps in each game."""

import json
import re
from collections import Counter
from random import Random
from typing import get_type_hints

import pytest

from core.auto.orders import Orders
from core.chronicle.listing import HEADINGS
from core.chronicle.secrets import SecretlyTold
from core.fight import codec
from core.fight.engine import is_legal, new_fight, play
from core.fight.events import Turn
from core.fight.record import replay, write_played, write_record
from core.fight.turns import End, Expect, Next, NextRound
from core.rulesets import RULESETS
from tests.random_play import WildDice, occurrences, steered_play
from tgbot.games.audience import Audience
from tgbot.games.registry import GAMES
from tgbot.i18n.language import Words
from tgbot.i18n.markup import plain
from tgbot.table import story
from tgbot.table.fight_card import board
from tgbot.table.fight_card.paths import path_label

FEW_FIGHTS = 2
# Play goes on past `FIGHTS` only while some kind of step or event has yet to occur.
FIGHTS, MOST_FIGHTS, STEPS = 40, 60, 80
# From this fight on, play is steered towards what has not occurred.
STEERED_FROM = 25
# What random play itself calls people and effects.
GIVEN_NAMES = re.compile("<Тень> & Co|Anna|<luck>|X+|/join|/ask")


def has_a_way_forward(rules, fight):
    if fight.question:
        return all(is_legal(rules, fight, choice.step) for choice in rules.choices(fight))
    if fight.actor:
        return is_legal(rules, fight, Next()) and (fight.round == 0 or is_legal(rules, fight, NextRound()))
    return fight.in_lobby or all(not rules.standing(who) or who.fled or who.away for who in fight.combatants)


def assert_in_words(lines, language):
    for line in map(plain, lines):
        own = GIVEN_NAMES.sub("", line)
        assert not re.search("[A-Za-z]{2}" if language == "ru" else r"[А-я]|\w_\w", own), line


def assert_told(rules, played, with_screens):
    for language, sees_npcs in ("en", False), ("ru", True):
        audience = Audience(Words(language, rules.id), sees_npcs)
        for event in played.events:
            lines = story.log(audience, [event])
            assert any(lines) or not sees_npcs, event
            assert_in_words(lines, language)
        fight = played.fight
        if with_screens and fight.actor:
            paths = (path_label(audience.words, move.path) for move in rules.moves(fight, fight.actor))
            assert_in_words([*board.turn(audience, fight, 1, Orders()), *paths], language)


def play_checked(rules, seed, used, wanted):
    """Play one fight, steered towards what is `wanted`. Returns the kinds of step and event that occurred."""
    random, fight, steps, occurred = Random(seed), new_fight(rules, {}), [], set()
    for number in range(STEPS + 1):
        if number < STEPS:
            plays = steered_play(rules, fight, random, used, wanted - occurred)
        else:
            plays = play(rules, fight, [End()], WildDice(random))
        occurred |= occurrences(plays)
        for played in plays:
            fight = played.fight
            steps.append(write_played(played))
            assert_told(rules, played, with_screens=number % 10 == 0)
        assert fight.ended or has_a_way_forward(rules, fight)
        # The bot reads the fight back for every tap, and so does this.
        reloaded = codec.load_fight(rules, codec.dump_fight(rules, fight))
        assert reloaded == fight
        fight = reloaded
    record = json.loads(json.dumps(write_record(rules, {}, steps)))
    replayed = replay(RULESETS, record).fight
    assert [rules.outcome(who) for who in replayed.combatants] == [rules.outcome(who) for who in fight.combatants]
    assert [(who.name, who.effects) for who in replayed.combatants] == [
        (who.name, who.effects) for who in fight.combatants
    ]
    assert replayed.round == fight.round
    return occurred


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_random_fights_never_stick_are_told_in_both_languages_and_replay(rules):
    used = Counter()
    for seed in range(FEW_FIGHTS):
        assert play_checked(rules, seed, used, set())


@pytest.mark.long
@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_the_same_holds_for_every_kind_of_step_and_event(rules):
    occurred, used = set(), Counter()
    every = {*codec.step_types(rules).values(), *codec.event_types(rules).values()} - set(HEADINGS)
    # It wraps what follows from a secret entry, and only the bot makes those.
    every.remove(SecretlyTold)
    # Only a chain takes it.
    every.remove(Expect)
    every |= {(codec.event_types(rules)["TurnNotice"], what) for what in Turn}
    every |= {(rules.notice, what) for what in GAMES[rules.id].notices}
    every |= set(get_type_hints(codec.step_types(rules)["grapple"])["move"])
    every |= set(rules.checks.named)
    for seed in range(MOST_FIGHTS):
        if seed >= FIGHTS and every <= occurred:
            break
        occurred |= play_checked(rules, seed, used, every - occurred if seed >= STEERED_FROM else set())

    assert every - occurred == set()
