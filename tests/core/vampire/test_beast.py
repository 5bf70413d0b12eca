"""The Beast, the hunt, degeneration, bonds and the clans' weaknesses."""

from dataclasses import replace

import pytest

from core.chronicle.checks import Check
from core.chronicle.rest import Rest
from core.chronicle.rolls import Roll
from core.fight import codec
from core.fight.engine import is_legal, new_fight, play
from core.fight.roster import Edit, Join
from core.fight.rulings import Afflict, Relieve
from core.fight.turns import Next, Start
from core.refusal import Refusal
from core.rulesets import RULESETS
from core.sheet.sheet import Effect, Lasts
from core.vampire.checks import named_checks
from core.vampire.checks.beast import TakeControl
from core.vampire.checks.beast_events import Aftermath, Followed
from core.vampire.checks.checks import Checked
from core.vampire.checks.named_checks import NoNamedCheck
from core.vampire.combat.actions import Dodge
from core.vampire.combat.attack import Attack
from core.vampire.combat.banes import Expose
from core.vampire.combat.blood import Feed, GiveBlood
from core.vampire.combat.flight import RunAway
from core.vampire.combat.turn import wound_penalty
from core.vampire.sheet.health import Track
from core.vampire.sheet.sheet import Kind, Sheet

RULES = RULESETS["vampire"]
TRAITS = {"self_control": 3, "courage": 3, "conscience": 3, "humanity": 7, "willpower": 5, "wits": 2, "streetwise": 2}
MORTAL = Sheet(kind=Kind.MORTAL)


def sheet(traits=None, **fields):
    return Sheet(traits=TRAITS | (traits or {}), **fields)


class Table:
    """Anna acts first, Boris is on her side, and every die must be listed."""

    def __init__(self, anna, boris=MORTAL, *, started=False, revision=2):
        self.fight = new_fight(RULES, {}, revision)
        self.do(Join("Anna", anna, "party", False))
        self.do(Join("Boris", boris, "party", False))
        if started:
            self.do(Start(), 10, 1)

    def roll(self, purpose, sides):
        return self.faces.pop(0)

    def do(self, step, *faces):
        self.faces = list(faces)
        [played] = play(RULES, self.fight, [step], self)
        assert not self.faces
        self.fight, self.events = played.fight, played.events
        return [each.what for each in played.events if isinstance(each, Followed)]

    def check(self, name, *faces, **riders):
        return self.do(Roll("Anna", Check((name,), 0, **riders)), *faces)

    def next_turn(self, *faces):
        self.do(Next())
        return self.do(Next(), *faces)

    def allows(self, step):
        return is_legal(RULES, self.fight, step)

    @property
    def anna(self):
        return self.fight.named("Anna")

    @property
    def difficulty(self):
        return next(each.roll.target for each in self.events if isinstance(each, Checked))


def test_a_taunted_brujah_holds_two_turns_and_then_frenzies():
    table = Table(sheet(clan="brujah", blood=2), started=True)
    assert table.check("frenzy", 7, 9, subtype="taunt") == [Aftermath.HELD]
    assert table.difficulty == 6
    assert table.next_turn() == table.next_turn() == []
    assert table.next_turn(3, 5) == [Aftermath.FRENZIED]
    assert [(each.name, each.lasts) for each in table.anna.effects] == [("frenzy", Lasts.SCENE)]


def test_five_successes_in_all_face_down_a_torch():
    table = Table(sheet())
    assert table.check("rotschreck", 5, 8, 9, subtype="torch") == [Aftermath.HELD]
    assert table.check("rotschreck", 6, 7, 2, subtype="torch") == [Aftermath.CALMED]
    assert not table.anna.effects


def test_the_gm_ends_a_struggle_by_ending_its_effect():
    table = Table(sheet(), started=True)
    table.check("frenzy", 7, 2, 2)
    table.do(Relieve("Anna", "holding_frenzy"))
    assert table.next_turn() == table.next_turn() == []


def test_a_provoked_ghoul_holds_two_turns():
    table = Table(sheet(kind=Kind.GHOUL))
    table.check("frenzy", 3, 5, 2, subtype="physical_provocation")
    assert (table.difficulty, table.events[-1].numbers) == (3, (2, 2, 5))


def test_an_atrocity_and_an_effect_change_the_difficulty():
    table = Table(sheet(effects=(Effect("heartless", lasts=Lasts.SCENE, bonuses={"frenzy_difficulty": -2}),)))
    table.check("frenzy", 7, 7, 7, subtype="atrocity")
    assert table.difficulty == 9 - 3 - 2


def test_a_botch_lasts_until_the_gm_ends_it_and_marks_a_gangrel():
    table = Table(sheet(clan="gangrel"))
    assert table.check("frenzy", 1, 2, 3) == [Aftermath.FRENZIED, Aftermath.LOST_TO_THE_BEAST, Aftermath.BEAST_MARK]
    table.do(Rest("Anna", "night"))
    assert table.anna.has("frenzy")


@pytest.mark.parametrize(("name", "attacks"), [("frenzy", True), ("rotschreck", False)])
def test_the_beast_chooses_until_willpower_buys_a_turn(name, attacks):
    table = Table(sheet(damage=Track(lethal=2)), started=True)
    table.check(name, 2, 2)
    assert wound_penalty(table.anna) == 0
    steps = Attack("Anna", "Boris", "unarmed"), RunAway("Anna"), Dodge("Anna")
    assert [*map(table.allows, steps)] == [attacks, not attacks, False]
    table.do(TakeControl("Anna"))
    assert all(map(table.allows, steps))
    assert table.anna.sheet.willpower_left == 4
    table.next_turn()
    assert not table.allows(Dodge("Anna"))


def test_the_gms_frenzy_only_lifts_wound_penalties():
    table = Table(sheet(damage=Track(lethal=2)), started=True)
    table.do(Afflict("Anna", "frenzy"))
    assert wound_penalty(table.anna) == 0
    assert table.allows(Dodge("Anna"))


def test_instinct_rolls_only_to_steer():
    table = Table(sheet({"self_control": 0, "instinct": 4}), started=True)
    assert table.check("frenzy", difficulty=3) == [Aftermath.WITHIN_INSTINCT, Aftermath.CALMED]
    assert table.check("frenzy", difficulty=4) == [Aftermath.ABOVE_INSTINCT, Aftermath.FRENZIED]
    assert table.do(TakeControl("Anna", instinct=True), 3, 3, 3, 3) == [Aftermath.OUT_OF_CONTROL]
    assert not table.allows(TakeControl("Anna", instinct=True))
    table.next_turn()
    assert table.do(TakeControl("Anna", instinct=True), 4, 3, 3, 3) == [Aftermath.IN_CONTROL]


def test_a_thief_falls_from_seven_to_six_whatever_the_wounds():
    table = Table(sheet(damage=Track(lethal=4)))
    table.check("degeneration", 8, 1, 4, subtype="theft")
    assert table.anna.sheet == sheet({"humanity": 6}, damage=Track(lethal=4))


def test_a_botched_degeneration_takes_the_last_of_humanity():
    table = Table(sheet({"humanity": 1}))
    assert table.check("degeneration", 1)[-2:] == [Aftermath.DERANGED, Aftermath.WIGHT]
    assert table.anna.sheet == sheet({"humanity": 0, "conscience": 2}, derangements=("unnamed_derangement",))
    assert RULES.form.set_listed(table.anna.sheet, "derangements", "fugue", 1).derangements == ("fugue",)


@pytest.mark.parametrize(
    ("anna", "check", "why"),
    [
        (sheet(), Check(("degeneration",), 0, rating=8), NoNamedCheck.NO_SIN),
        (sheet(), Check(("degeneration",), 0, willpower=True), NoNamedCheck.NO_WILLPOWER_ON_IT),
        (sheet(clan="brujah"), Check(("frenzy",), 0, willpower=True), NoNamedCheck.NO_WILLPOWER_ON_IT),
        (sheet(kind=Kind.MORTAL), Check(("frenzy",), 0), NoNamedCheck.NOT_THEIRS),
        (sheet(), Check(("compulsion",), 0), NoNamedCheck.NOT_THEIRS),
        (sheet(), Check(("defiance",), 0), NoNamedCheck.NO_BOND),
        (Sheet(), Check(("frenzy",), 0), NoNamedCheck.NO_RATING),
        (sheet(effects=(Effect("frenzy"),)), Check(("rotschreck",), 0), NoNamedCheck.FEARLESS),
        (sheet(), Check(("hunt",), 0), NoNamedCheck.NOT_IN_A_FIGHT),
    ],
)
def test_a_check_that_makes_no_sense_is_refused(anna, check, why):
    with pytest.raises(Refusal) as refused:
        Table(anna, started=True).do(Roll("Anna", check))
    assert refused.value.why is why


def test_dusk_leaves_hunger_and_a_hunt_downtown_gives_four_blood():
    table = Table(sheet(blood=4, extras={"herd": 1}))
    assert not table.anna.sheet.hungry
    table.do(Rest("Anna", "night"))
    assert table.check("hunt", 6, 8, 9, 1, 3, 6, 2, 2, subtype="downtown") == [Aftermath.TEMPTED, Aftermath.HUNTED]
    assert (table.anna.sheet.blood, table.anna.effects) == (7, ())


def test_a_hungry_hunter_who_fails_drinks_until_full():
    table = Table(sheet(blood=1, extras={"fame": 1, "domain": 2}))
    assert table.check("hunt", 3, 2, 2, 2, 5, subtype="slum")[-1] is Aftermath.GORGED
    assert (table.difficulty, table.anna.sheet.blood) == (3, 10)


@pytest.mark.parametrize(
    ("name", "clan", "faces", "sequel"),
    [
        ("waking", "", (8, 8, 2, 2, 2, 2, 2), Aftermath.STIRS),
        ("waking", "", (8, 8, 8, 8, 8, 2, 2), Aftermath.AWAKE),
        ("waking", "", (7,) * 7, Aftermath.SLEEPS),
        ("hunt", "", (2, 2, 2, 2), Aftermath.FOUND_NOBODY),
        ("hunt", "", (1, 2, 2, 2), Aftermath.TROUBLE),
        ("degeneration", "", (8, 2, 2), Aftermath.REMORSE),
        ("compulsion", "toreador", (5, 5, 5), Aftermath.ENTRANCED),
        ("compulsion", "ravnos", (5, 5, 5), Aftermath.INDULGES),
        ("compulsion", "ravnos", (6, 5, 5), Aftermath.RESISTED),
    ],
)
def test_what_is_only_told(name, clan, faces, sequel):
    table = Table(sheet(clan=clan))
    assert table.check(name, *faces) == [sequel]
    assert table.anna.sheet == sheet(clan=clan)


@pytest.mark.parametrize(("revision", "faces", "blood"), [(1, (), 4), (2, (6, 2, 2), 4), (2, (2, 2, 2), 6)])
def test_a_hungry_feeder_may_not_stop_at_a_sip(revision, faces, blood):
    table = Table(sheet(blood=3), started=True, revision=revision)
    table.do(Feed("Anna", "Boris", 1), *faces)
    assert table.anna.sheet.blood == blood


def test_a_bond_deepens_once_a_night_and_a_full_one_erases_the_rest():
    table = Table(sheet(blood=5, clan="tremere", bonds={"Prince": 1}), sheet(), started=True)
    assert table.do(Feed("Anna", "Boris", 1)) == [Aftermath.BONDED]
    table.do(Next())
    assert table.do(Feed("Anna", "Boris", 1)) == []
    assert table.anna.sheet.bonds == {"Prince": 1, "Boris": 2}
    cares = {each.path: each.sheet for each in RULES.downtime.care(RULES.downtime.rest(table.anna.sheet, "night"))}
    assert cares["drink_again", "Boris"].bonds == {"Boris": 3}


@pytest.mark.parametrize(("revision", "bound"), [(2, False), (3, True)])
def test_a_bond_follows_a_renamed_regnant(revision, bound):
    table = Table(sheet(bonds={"boris": 3}), started=True, revision=revision)
    table.do(Edit("Boris", "Bob", MORTAL))
    assert table.allows(Attack("Anna", "Bob", "unarmed")) is not bound


def test_a_thrall_of_three_drinks_needs_four_successes_to_strike():
    table, strike = Table(sheet(bonds={"boris": 3}), started=True), Attack("Anna", "Boris", "unarmed")
    assert table.check("defiance", 8, 9, 10, 4, 2) == [Aftermath.OBEYS]
    assert not table.allows(strike)
    assert table.check("defiance", 8, 9, 10, 8, 2) == [Aftermath.DEFIED]
    assert table.allows(strike)
    assert table.anna.sheet.willpower_left == 3
    table.next_turn()
    assert not table.allows(strike)


def test_the_odds_of_defiance_count_the_drinks():
    anna = Table(sheet(bonds={"Boris": 3})).anna
    chance = RULES.checks.prospect(anna, Check(("defiance",), 0)).to_pass
    assert chance == pytest.approx(0.3**5 + 5 * 0.3**4 * 0.6)


def test_a_ghoul_is_given_blood_and_bound():
    table = Table(sheet(), Sheet(kind=Kind.GHOUL, blood=0), started=True)
    table.do(GiveBlood("Anna", "Boris"))
    assert (table.fight.named("Boris").sheet.blood, table.fight.named("Boris").sheet.bonds) == (1, {"Anna": 1})


@pytest.mark.parametrize(("revision", "assamite", "giovanni", "setite"), [(1, 0, 1, 1), (2, 3, 2, 3)])
def test_the_weaknesses_that_wound(revision, assamite, giovanni, setite):
    table = Table(sheet(clan="assamite", blood=5), sheet(), started=True, revision=revision)
    table.do(Feed("Anna", "Boris"))
    assert table.anna.sheet.damage.lethal == assamite
    table = Table(sheet(clan="giovanni", blood=5), started=True, revision=revision)
    table.do(Feed("Anna", "Boris"))
    assert table.fight.named("Boris").sheet.damage.lethal == giovanni
    table = Table(sheet(clan="setite"), started=True, revision=revision)
    table.do(Expose("Anna", "sunlight", 1))
    table.next_turn()
    assert table.anna.sheet.damage.aggravated == setite


def test_a_nosferatu_gets_no_dice_from_appearance():
    anna = Table(sheet({"appearance": 3}, clan="nosferatu")).anna
    assert RULES.checks.prospect(anna, Check(("appearance", "streetwise"), 0)).number == 2


def test_bonds_and_derangements_survive_a_file():
    marked = replace(sheet(), bonds={"Люсьен": 2}, drank_from=("Люсьен",), derangements=("fugue",))
    assert codec.read_sheet(RULES, codec.write_sheet(marked)) == marked


def test_every_circumstance_is_a_difficulty_that_can_be_rolled():
    anna = Table(sheet({"conscience": 0})).anna
    for name, row in named_checks.ROWS.items():
        for key, difficulty in row.circumstances.items():
            assert RULES.checks.odds(anna, Check((name,), 0, subtype=key)).difficulty == difficulty
