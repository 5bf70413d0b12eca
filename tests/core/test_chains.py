"""Plans and Auto, played as chains."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from core.auto import planning
from core.auto.chain import Chain, is_due
from core.auto.orders import Orders, Pause, Plan
from core.auto.planning import NoPlan
from core.dark_heresy.combat.firearms import NoShot
from core.fight import declaring
from core.fight.codec import read_step
from core.fight.contract import Attack, Use
from core.fight.engine import MAX_AUTOMATIC_STEPS, new_fight, play
from core.fight.record import replay, write_played, write_record
from core.fight.roster import Edit, Join
from core.fight.turns import Next
from core.refusal import Refusal, Why
from core.rulesets import RULESETS
from tests.harness import LoadedDice
from tests.long_runs import mostly_long
from tests.random_play import WildDice, random_step

VAMPIRE, DARK_HERESY = RULESETS["vampire"], RULESETS["dark_heresy"]
NAMES = "Anna", "Boris", "Foe 1", "Foe 2"


class Table:
    """Round 1, in the order of `NAMES`. Until a test says otherwise, every attack misses."""

    def __init__(self, rules, **annas):
        self.rules, self.orders, self.dice = rules, Orders(), LoadedDice()
        hero, foe = next(iter(rules.form.ready_made.values())), next(iter(rules.form.templates.values()))
        sheets = replace(hero, **annas), hero, foe, foe
        joins = [
            Join(name, sheet, "enemies" if "Foe" in name else "party", "Foe" in name)
            for name, sheet in zip(NAMES, sheets, strict=True)
        ]
        self.fight = play(rules, new_fight(rules, {}), joins, self.dice)[-1].fight
        self.dice.order(*NAMES)
        self.take(rules.start())
        assert tuple(who.name for who in self.fight.combatants) == NAMES
        self.dice.always(attack=2 if rules is VAMPIRE else 90)

    def step(self, **written):
        return read_step(self.rules, written)

    def attack(self, by, target, **options):
        who = self.fight.named(by)
        return next(iter(self.rules.proposals(self.fight, who, target, self.rules.weapons(who)[0]))).set(**options)

    def plan(self, step, **switches):
        plan = planning.given(self.rules, self.fight, Plan.of(step, **switches))
        self.orders = self.orders.with_plan(self.fight.named(step.by).id, plan)

    def plan_of(self, name):
        return self.orders.plan_of(self.fight.named(name))

    def foes_on_auto(self):
        self.orders = self.orders.with_all_npcs(self.fight, on=True)

    def take(self, *steps):
        """With no steps, it is Go on."""
        chain = Chain(self.rules, self.fight, self.orders, self.dice, Random(0))
        chain.take(steps) if steps else chain.go_on()
        self.fight, self.orders = chain.fight, chain.orders
        self.attacks = [(each.step.by, each.step.target) for each in chain.played if isinstance(each.step, Attack)]
        self.dropped = [(each.who.name, each.refusal.why) for link in chain.links for each in link.dropped]
        return chain

    def hurt(self, name, amount):
        return self.take(self.step(do="damage", who=name, amount=amount, type="lethal"))


def test_a_plan_waits_for_its_turn_and_is_played_once():
    table = Table(VAMPIRE)
    table.plan(table.attack("Boris", "Foe 1"))
    table.foes_on_auto()
    assert not is_due(VAMPIRE, table.fight, table.orders)
    table.take(Next())
    assert [by for by, _ in table.attacks] == ["Boris", "Foe 1", "Foe 2"]
    table.take(Next())
    assert (table.attacks, table.fight.actor.name, table.orders.plans) == ([], "Boris", {})


def test_keep_on_stops_after_a_round_spends_willpower_once_and_ends_with_a_wound():
    table = Table(VAMPIRE)
    table.plan(table.attack("Anna", "Foe 1", willpower=True), keep_on=True)
    table.plan(table.attack("Boris", "Foe 2"), keep_on=True)
    table.foes_on_auto()
    for round_ in 2, 3:
        table.take()
        assert (len(table.attacks), table.fight.round, table.orders.pause) == (4, round_, Pause.FOR_NOW)
    assert table.fight.named("Anna").sheet.willpower_spent == 1
    table.hurt("Boris", 1)
    assert (table.dropped, table.attacks, table.plan_of("Boris")) == ([("Boris", NoPlan.WOUNDED)], [], None)
    table.hurt("Foe 1", 20)
    assert (table.dropped, table.plan_of("Anna")) == ([("Anna", NoPlan.TARGET_DIED)], None)


@pytest.mark.parametrize("any_enemy", [False, True])
@pytest.mark.parametrize(
    ("step", "why"),
    [
        ({"do": "damage", "amount": 20, "type": "lethal"}, NoPlan.TARGET_DIED),
        ({"do": "damage", "amount": 7, "type": "bashing"}, NoPlan.TARGET_FELL),
        ({"do": "flee"}, NoPlan.TARGET_LEFT),
        ({"do": "remove"}, NoPlan.TARGET_LEFT),
        ({"do": "change_side", "side": "party"}, NoPlan.SIDES_CHANGED),
    ],
)
def test_a_plan_whose_target_is_lost_is_dropped_at_once_or_moves_on(any_enemy, step, why):
    table = Table(VAMPIRE)
    table.plan(table.attack("Boris", "Foe 1"), any_enemy=any_enemy)
    table.take(table.step(who="Foe 1", **step))
    assert table.dropped == ([] if any_enemy else [("Boris", why)])
    table.take(Next())
    assert table.attacks == ([("Boris", "Foe 2")] if any_enemy else [])
    assert (table.fight.actor.name == "Boris") is not any_enemy


def test_keep_on_ends_when_the_target_surrenders():
    table = Table(VAMPIRE)
    table.plan(table.attack("Anna", "Foe 1"), keep_on=True)
    table.take()
    table.take(table.step(do="change_side", who="Foe 1", side="party"))
    assert (table.dropped, table.plan_of("Anna")) == ([("Anna", NoPlan.SIDES_CHANGED)], None)


def test_someone_who_is_helpless_for_a_turn_is_still_a_target_even_as_the_last_enemy():
    table = Table(DARK_HERESY)
    table.take(table.step(do="remove", who="Foe 2"))
    table.plan(table.attack("Boris", "Foe 1"))
    table.take(table.step(do="effect", who="Foe 1", name="helpless", rounds=1))
    table.take(Next())
    assert (table.dropped, table.attacks) == ([], [("Boris", "Foe 1")])


def test_a_plan_is_dropped_at_once_when_its_weapon_is_gone_or_jams():
    table = Table(DARK_HERESY)
    table.plan(table.attack("Anna", "Foe 1"), keep_on=True)
    table.plan(table.attack("Boris", "Foe 1"))
    table.take(Edit("Boris", "Boris", replace(table.fight.named("Boris").sheet, weapons=())))
    assert table.dropped == [("Boris", Why.NOT_CARRIED)]
    table.dice.always(attack=99)
    table.take(table.step(do="next_round"))
    assert table.dropped == [("Anna", NoShot.JAMMED)]


def test_a_planned_power_spends_its_willpower_once_and_is_dropped_with_its_target():
    sheet = next(iter(VAMPIRE.form.ready_made.values()))
    table = Table(VAMPIRE, traits=sheet.traits | {"presence": 2})
    table.dice.always(power=2)
    table.plan(Use("Anna", "dread_gaze", ("Foe 1",), {"willpower": True}), keep_on=True)
    table.take()
    assert table.plan_of("Anna").step(VAMPIRE) == Use("Anna", "dread_gaze", ("Foe 1",))
    table.hurt("Foe 1", 20)
    assert table.dropped == [("Anna", NoPlan.TARGET_DIED)]


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_the_turn_of_someone_who_is_away_is_skipped_unless_planned(rules):
    table = Table(rules)
    table.take(table.step(do="away", who="Boris"))
    table.plan(table.attack("Boris", "Foe 1"))
    table.take(Next())
    assert (table.attacks, table.fight.actor.name) == ([("Boris", "Foe 1")], "Foe 1")
    for _ in range(3):
        table.take(Next())
    assert (table.attacks, table.fight.actor.name, table.fight.round) == ([], "Foe 1", 2)
    assert table.fight.named("Boris").away


def test_going_away_in_the_middle_of_a_reaction_keeps_the_planned_turn():
    table = Table(DARK_HERESY)
    table.take(Next(), Next(), Next())
    table.plan(table.attack("Anna", "Foe 1"), auto_react=False)
    table.dice.next("attack", 1)
    table.dice.always(damage=1)
    table.take(table.attack("Foe 2", "Anna"))
    assert table.fight.question
    table.take(table.step(do="away", who="Anna"))
    assert (table.attacks, table.fight.actor.name) == ([("Anna", "Foe 1")], "Boris")


def test_a_reroll_keeps_the_planned_turn_of_someone_who_is_away():
    table = Table(DARK_HERESY)
    table.take(table.step(do="away", who="Boris"))
    table.plan(table.attack("Boris", "Foe 1"))
    table.take(table.attack("Anna", "Foe 1"))
    assert table.orders.pause is Pause.FOR_NOW
    table.take(table.step(do="retry", by="Anna"))
    assert (table.attacks, table.fight.actor.name) == ([("Boris", "Foe 1")], "Foe 1")


def test_a_plan_follows_a_change_of_name():
    table = Table(VAMPIRE)
    table.plan(table.attack("Boris", "Foe 1"))
    table.take(*(Edit(old, new, table.fight.named(old).sheet) for old, new in [("Boris", "Bo"), ("Foe 1", "Max")]))
    table.take(Next())
    assert table.attacks == [("Bo", "Max")]


@pytest.mark.parametrize(("blood", "dropped"), [(2, []), (1, [("Anna", NoPlan.LAST_POINT)])])
def test_a_plan_never_spends_the_last_blood_and_a_free_action_leaves_the_turn(blood, dropped):
    table = Table(VAMPIRE, blood=blood)
    moves = VAMPIRE.moves(table.fight, table.fight.actor)
    table.plan(next(move.step for move in moves if "strength" in move.path))
    table.take()
    assert (table.dropped, table.fight.actor.name, table.fight.actor.sheet.blood) == (dropped, "Anna", 1)
    assert not is_due(VAMPIRE, table.fight, table.orders)


def test_auto_stops_when_one_side_is_left():
    table = Table(VAMPIRE)
    table.hurt("Foe 1", 20)
    table.hurt("Foe 2", 20)
    table.orders = table.orders.with_auto(table.fight.combatants, on=True)
    assert table.take().played == []


@pytest.mark.parametrize("auto_react", [True, False])
def test_reactions_are_chosen_until_the_next_turn_of_whoever_planned(auto_react):
    table = Table(DARK_HERESY)
    table.plan(table.attack("Anna", "Foe 1", aim=False), auto_react=auto_react)
    table.take()
    assert (table.fight.actor.name, table.plan_of("Anna")) == ("Boris", None)
    table.take(Next())
    table.dice.always(attack=1, reaction=100, damage=1)
    table.take(table.attack("Foe 1", "Anna"))
    assert bool(table.fight.question) is not auto_react
    assert table.fight.named("Anna").sheet.fate_spent == 0


def test_fate_is_never_burnt_for_anyone():
    table = Table(DARK_HERESY)
    table.orders = table.orders.with_auto([table.fight.named("Boris")], on=True)
    table.take(table.step(do="damage", who="Boris", amount=60, type="impact"))
    assert [each.key for each in DARK_HERESY.choices(table.fight)] == ["burn_fate", "accept_death"]
    assert not is_due(DARK_HERESY, table.fight, table.orders)


def test_a_miss_by_hand_keeps_its_re_roll_until_go_on():
    table = Table(DARK_HERESY)
    table.foes_on_auto()
    table.take(Next())
    table.take(table.attack("Boris", "Foe 1"))
    assert (table.attacks, bool(table.fight.retry), table.orders.pause) == ([("Boris", "Foe 1")], True, Pause.FOR_NOW)
    table.take(table.step(do="retry", by="Boris"))
    assert {by for by, _ in table.attacks} == {"Foe 1", "Foe 2"}


def test_undo_keeps_a_plan_given_since():
    used, other, newer = (Plan.of(Next(), narration) for narration in "abc")
    before, after = Orders({1: used, 2: other}), Orders()
    assert after.with_plan(2, newer).restored(after.changes_since(before)).plans == {1: used, 2: newer}


def test_steps_that_the_rules_take_by_themselves_have_a_bound(monkeypatch):
    table = Table(VAMPIRE)
    monkeypatch.setattr(type(VAMPIRE), "automatic", lambda rules, fight: Next())
    assert len(play(VAMPIRE, table.fight, [Next()], table.dice)) == 1 + MAX_AUTOMATIC_STEPS


def _random_orders(rules, fight, orders, random):
    who = random.choice(fight.combatants)
    if random.random() < 0.5:
        return orders.with_auto([who], on=random.random() < 0.9)
    steps = [move.step for move in rules.moves(fight, who)]
    with suppress(Refusal):
        steps += [declaring.declare(rules, fight, who, random.choice(fight.combatants).name)] * len(steps)
    steps += rules.proposals(fight, who, random.choice(fight.combatants).name, rules.weapons(who)[0])
    plan = Plan.of(random.choice(steps), keep_on=random.random() < 0.7, any_enemy=random.random() < 0.5)
    return orders.with_plan(who.id, planning.given(rules, fight, plan))


@pytest.mark.parametrize("rules", mostly_long(RULESETS.values()), ids=RULESETS)
def test_a_chain_stops_within_a_round_and_its_record_replays(rules):
    pauses = 0
    for seed in range(15):
        random, used, record = Random(seed), Counter(), []
        fight, orders, dice = new_fight(rules, {}), Orders(all_npcs=True), WildDice(random)
        for _ in range(30):
            orders = _random_orders(rules, fight, orders, random) if fight.combatants else orders
            chain = Chain(rules, fight, orders, dice, random)
            chain.go_on() if is_due(rules, fight, orders) else chain.take([random_step(rules, fight, random, used)])
            turns = Counter(link.who for link in chain.links if link.played and not link.by_hand)
            assert len(chain.played) <= 20 * len(chain.fight.combatants), seed
            # Finishing a turn that is under way, then playing a plan in it, makes two links.
            assert max(turns.values(), default=0) <= 2, seed
            assert chain.orders.pause or not is_due(rules, chain.fight, chain.orders), seed
            fight, orders, pauses = chain.fight, chain.orders, pauses + bool(chain.orders.pause)
            record += map(write_played, chain.played)
        replayed = replay(RULESETS, write_record(rules, {}, record)).fight
        assert [rules.outcome(who) for who in replayed.combatants] == [rules.outcome(who) for who in fight.combatants]
    assert pauses
