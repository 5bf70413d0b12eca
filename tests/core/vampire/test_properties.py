import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.dice.source import RandomDice
from core.fight import codec
from core.fight.engine import apply, new_fight, play
from core.fight.roster import Join
from core.rulesets import RULESETS
from core.vampire.combat.attack import Attack, Options
from core.vampire.events import AttackRolled
from core.vampire.house_rules import HOUSE_RULES
from core.vampire.sheet.gear import ARMOUR, WEAPONS
from core.vampire.sheet.health import BOXES, Harm, Track
from core.vampire.sheet.sheet import Kind, Sheet
from tests.harness import LoadedDice
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words
from tgbot.i18n.markup import plain
from tgbot.table import story

RULES = RULESETS["vampire"]

sheets = st.builds(
    Sheet,
    kind=st.sampled_from(Kind),
    traits=st.dictionaries(st.sampled_from(RULES.form.sections["combat"]), st.integers(1, 3)),
    damage=st.builds(Track, st.integers(0, 3), st.integers(0, 3)),
    weapons=st.tuples(st.sampled_from(list(WEAPONS.values()))),
    armour=st.lists(st.sampled_from(list(ARMOUR.values())), max_size=1).map(tuple),
    cover=st.integers(0, 3),
)


@st.composite
def attacks(draw):
    house_rules = {rule: draw(st.sampled_from(values)) for rule, values in HOUSE_RULES.items()}
    joins = [Join(name, draw(sheets), name, npc=draw(st.booleans())) for name in "AB"]
    dice = LoadedDice()
    dice.order("A", "B")
    fight = play(RULES, new_fight(RULES, house_rules), [*joins, RULES.start()], dice)[-1].fight
    return fight, Attack("A", "B", joins[0].sheet.weapons[0].id, Options(modifier=draw(st.integers(-5, 5))))


@given(st.sampled_from(Kind), st.lists(st.tuples(st.sampled_from(Harm), st.integers(-4, 9)), max_size=12))
def test_a_track_never_exceeds_seven_boxes(kind, blows):
    sheet = Sheet(kind=kind)
    for harm, levels in blows:
        sheet = sheet.wounded(harm, levels) if levels > 0 else Sheet(kind=kind, damage=sheet.damage.healed(-levels))
        assert sheet.damage.marked <= BOXES
        assert min(vars(sheet.damage).values()) >= 0


@pytest.mark.long
@given(attacks(), st.booleans(), st.sampled_from(["en", "ru"]))
def test_the_terms_shown_add_up_to_the_dice_rolled(declared, sees_npcs, language):
    fight, attack = declared
    line = plain(story.tell(Audience(Words(language, "vampire"), sees_npcs), attack.with_odds(fight))[2])
    terms, _, total = line.rpartition("= ")
    pool = int(total.split()[0].replace("−", "-"))
    assert sum(-int(n) if sign == "−" else int(n) for sign, n in re.findall(r"([+−]?) ?[^\d+−]+ (\d+)", terms)) == pool
    events = apply(RULES, fight, attack, RandomDice(Random(0))).events
    roll = next(event.roll for event in events if isinstance(event, AttackRolled))
    assert len(roll.faces) == max(pool, 0 if fight.house_rules["attack_dice"] == "old" else 1)


@pytest.mark.long
@given(attacks(), st.integers())
def test_a_stored_fight_loads_equal_and_a_step_leaves_the_old_one_as_undo_needs_it(declared, seed):
    fight, attack = declared
    before = codec.dump_fight(RULES, fight)
    played = apply(RULES, fight, attack, RandomDice(Random(seed)))
    assert played.fight != fight
    assert codec.load_fight(RULES, before) == fight
    assert codec.load_fight(RULES, codec.dump_fight(RULES, played.fight)) == played.fight
    assert [codec.load_event(RULES, codec.dump_event(event)) for event in played.events] == list(played.events)
