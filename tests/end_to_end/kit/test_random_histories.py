"""Random people use every feature, at two tables that share a character. Their history must account for every sheet."""

from itertools import cycle
from random import Random

import pytest

from core.fight import codec
from core.rulesets import RULESETS
from core.sheet.merging import differing
from tests.histories import assert_party_cards_are_true, assert_records_replay, whole_sheet
from tests.long_runs import mostly_long
from tests.random_table import Curiosity, RandomParty, RandomTable
from tgbot.i18n.glossary import LANGUAGES
from tgbot.storage.models import Character, Entry, EntrySheet, Seat, Tap

SHORT_RUNS = [(game, language, 20) for game, language in zip(RULESETS, cycle(LANGUAGES))]
LONG_RUNS = [pytest.param(game, language, 150, marks=pytest.mark.long) for game in RULESETS for language in LANGUAGES]
EDITS = {"vampire": ["blood -1", "wits 3", "bashing 1, knife"], "dark_heresy": ["wounds lost 2", "ag 41", "knife"]}


def sheets():
    return {each.id: whole_sheet(each) for each in Character.select().join(Seat, on=Seat.character)}


def history():
    """Which changes of sheets, and which taps, stand or are undone."""
    changes = EntrySheet.select(EntrySheet.id, Entry.undone).join(Entry).tuples()
    return set(changes), set(Tap.select(Tap.id, Tap.undone).tuples())


def assert_accounted_for(before, was):
    """Each field that has changed is in a change that was made or undone just now, or else a fight took a step."""
    changes, taps = (now - then for now, then in zip(history(), was, strict=True))
    for character, sheet in sheets().items():
        explained = set()
        for each in EntrySheet.select().where(EntrySheet.id.in_([key for key, _ in changes])):
            rules = RULESETS[each.entry.ruleset]
            if each.character_id == character:
                explained |= {*differing(codec.load_sheet(rules, each.before), codec.load_sheet(rules, each.after))}
        changed = {*differing(before.get(character, sheet), sheet)}
        # No step of a fight touches these.
        assert changed & {"notes", "xp", "rolls"} <= explained
        assert taps or changed <= explained


@pytest.mark.parametrize(("game", "language", "steps"), [*mostly_long(SHORT_RUNS), *LONG_RUNS])
@pytest.mark.parametrize("kind", mostly_long([RandomTable, RandomParty]))
def test_every_change_is_in_the_history_and_undo_loses_nothing_else(stage, dice, kind, game, language, steps):
    random = Random(f"{game} {language} {steps}")
    table = kind(stage, game, language, random, Curiosity())
    gm, player, vera = table.gm, table.people[1], stage.person("Vera")
    gm.says("/party", table.group)
    if kind is RandomTable:
        gm.says("/begin")
    name = Seat.get(Seat.person == player.id).character.name
    elsewhere = stage.group(vera, player)
    vera.adds_bot(elsewhere)
    vera.says(f"/party {game}")
    player.says(f"/join {name}", elsewhere)

    def edit():
        player.says(f"/sheet {name}", player.private)
        player.says(random.choice([*EDITS[game], f"/save roll{random.randrange(5)} 1d{random.randrange(2, 99)}"]))

    acts = [
        edit,
        lambda: vera.says(random.choice([f"/xp {name} +1", "/undo"]), elsewhere),
        lambda: random.choice([gm, gm, player]).says("/undo", table.group),
    ]
    for _ in range(steps):
        for act in table.step, random.choice(acts):
            before, was = sheets(), history()
            act()
            assert_accounted_for(before, was)
            assert_party_cards_are_true()
    assert_records_replay(dice)
