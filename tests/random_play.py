"""Random legal play, for any ruleset: only what the buttons and commands could ask for."""

from contextlib import suppress
from dataclasses import replace

from core.chronicle.checks import Check
from core.chronicle.experience import AwardXp, Improve
from core.chronicle.ledger import ChangePoints
from core.chronicle.recovery import TakeCare
from core.chronicle.rest import EndScene, PassTime, Rest
from core.chronicle.rolls import Roll
from core.chronicle.scoring import Progress
from core.chronicle.secrets import Reveal
from core.chronicle.tasks import AdvanceTask, BeginTask
from core.dice.formula import Formula
from core.dice.group import DiceGroup
from core.fight import declaring, moving
from core.fight.contract import Use
from core.fight.distance import Place
from core.fight.engine import is_legal, play
from core.fight.events import Notice
from core.fight.groups import AllAttack, Group
from core.fight.roster import Edit, HouseRule, Join, Unaware, free_name
from core.fight.rulings import Afflict, rulings
from core.fight.state import SIDES
from core.fight.turns import Next, NextRound
from core.refusal import Refusal
from tests.typed_edits import apply_edits
from tgbot.i18n.language import Words

TRIES = 8


class WildDice:
    """Often at the ends of the scale, where jams, fury and deaths are."""

    def __init__(self, random):
        self.random = random

    def roll(self, purpose, sides):
        return self.random.choice((1, sides, sides - 1 or 1, *(self.random.randint(1, sides) for _ in range(7))))


def random_sheet(rules, random):
    form = rules.form
    sheet = random.choice([*form.ready_made.values(), *form.templates.values()])
    sheet = replace(sheet, xp=500)
    for rack, keys in form.racks.items():
        for key in random.sample(keys, min(random.choice((0, 1, 4)), len(keys))):
            sheet = form.give(sheet, rack, key)
    for field in random.sample(form.fields, min(4, len(form.fields))):
        if usual := form.usual(sheet, field):
            sheet = form.set(sheet, field, random.choice(usual))
    return sheet


# Typed edits and effects that lead to the rarest rules, which chance alone seldom reaches.
NUDGES = {
    "vampire": (
        [
            "stake, melee 5, strength 5",
            "presence 5, thaumaturgy 5, charisma 5, generation 8",
            "blood 1, lethal 3",
            "celerity 3, bashing 6",
            "self-control 0, instinct 3, blood 3",
            "clan toreador, self-control 2, bond Anna 2",
        ],
        ["bound"],
    ),
    "dark_heresy": (
        [
            "toughness 90, fatigue 10",
            "plasma gun, ballistic skill 70",
            "heavy stubber",
            "fear 3, daemonic, medicae",
            "insanity 19, corruption 29, willpower 15, medicae",
            "medicae, intelligence 80, wounds 14, wounds lost 8",
            "regeneration, toughness 70, wounds 14, wounds lost 8",
            "toxic, natural weapons, weapon skill 90",
            "warp instability, willpower 5, wounds 5",
            "stuff of nightmares, toughness 10, wounds 1",
        ],
        ["broken_ribs", "on_fire"],
    ),
}


def _nudged_sheet(rules, random):
    sheet = random_sheet(rules, random)
    with suppress(Refusal):
        if random.random() < 0.45:
            return apply_edits(Words("en", rules.id), rules, sheet, random.choice(NUDGES[rules.id][0]))
    return sheet


def _join(rules, fight, random):
    return Join(
        free_name(fight, "<Тень> & Co"), _nudged_sheet(rules, random), random.choice(SIDES[:2]), random.random() < 0.5
    )


def _attack(rules, fight, random):
    if random.random() < 0.4 and (again := declaring.again(rules, fight, fight.actor)):
        return [again]
    targets = list(declaring.targets(rules, fight, fight.actor))
    if not targets:
        return []
    attack = declaring.declare(rules, fight, fight.actor, random.choice(targets).name)
    attack = random.choice(list(declaring.weapons(rules, fight, attack)))
    for _ in range(2):
        for option, values in random.sample(
            list((each := declaring.options(rules, fight, attack)).items()), bool(each)
        ):
            attack = attack.set(**{option: random.choice(values)})
    if attack.takes_several(fight):
        attack = replace(attack, also=tuple(who.name for who in targets if random.random() < 0.3))
    return [attack.set(modifier=rules.modifier_step * random.randint(-2, 6))]


def random_uses(rules, fight, who, random):
    """Each of their powers, with any targets and options."""
    powers = rules.powers
    for power in random.sample(list(held := powers.held(who.sheet)), len(held)):
        count = min(random.choice(powers.targets(who.sheet, power)[:4]), len(fight.combatants))
        use = Use(who.name, power, tuple(each.name for each in random.sample(fight.combatants, count)))
        yield replace(use, options={key: random.choice(each) for key, each in powers.options(fight, use).items()})


def _by_kind(moves, random, used):
    """The kinds of step that have been played least tend to come first."""
    steps = [move.step for move in moves]
    weights = {kind: random.random() * (1 + used[kind]) for kind in dict.fromkeys(map(_kind, steps))}
    return sorted(steps, key=lambda step: (weights[_kind(step)], random.random()))


def checked_traits(step):
    return step.roll.traits if isinstance(step, Roll) and isinstance(step.roll, Check) else ()


def _kind(step):
    """Doing and undoing a thing are different kinds, and so are the moves of a grapple."""
    return step.do, all(vars(step).values()), getattr(step, "move", None)


def _between_fights(rules, who, random):
    offer = random.choice(list(rules.experience.offers(who.sheet)))
    trait = random.choice(list(rules.checks.traits(who.sheet)))
    result, _ = rules.checks.roll(who, Check((), 9), WildDice(random))
    complexity = random.choice(["", *rules.efforts.complexities])
    chance = rules.second_chance(who, result)
    return [
        *(each.step for each in rules.treatments(who, [who])),
        *filter(None, [chance and chance.step, rules.recovery(who)]),
        Roll(who.name, Formula((DiceGroup(1, 2, 10),))),
        Roll(who.name, Check((trait,), 0)),
        ChangePoints(who.name, random.choice(rules.form.points), random.choice((-1, 1))),
        Rest(who.name, random.choice(rules.downtime.spans), random.random() < 0.5),
        EndScene(who.name),
        PassTime(who.name, random.choice((1, 90))),
        Reveal(who.name, 1),
        *(TakeCare(who.name, each.path) for each in rules.downtime.care(who.sheet)),
        BeginTask(3, complexity),
        AdvanceTask(who.name, Progress(9, 6, complexity), rules.efforts.of(who, Check((), 9), result)),
        AwardXp(who.name, random.choice(rules.experience.awards)),
        Improve(who.name, offer.change.key, offer.price or 1),
    ]


def _candidates(rules, fight, random, used):
    anyone, luck = random.choice(fight.combatants) if fight.combatants else None, random.random()
    if len(fight.combatants) < 4 or luck < 0.01:
        return [_join(rules, fight, random)]
    if luck < 0.02:
        return [Edit(anyone.name, free_name(fight, "Anna"), random_sheet(rules, random))]
    if luck < 0.03:
        return [
            Afflict(
                anyone.name,
                random.choice(["<luck>", *NUDGES[rules.id][1]]),
                random.randint(1, 3),
                random.randint(-3, 3),
            )
        ]
    if luck < 0.045:
        return [Group(tuple(who.name for who in fight.combatants if who.npc), "Anna")]
    if luck < 0.075 and rules.checks.named:
        names = sorted(rules.checks.named, key=lambda name: random.random() * (1 + used[name]))
        return [Roll(anyone.name, Check((name,), 0)) for name in names]
    if 0.15 < luck < 0.16:
        placed = random.sample(fight.combatants, random.choice((0, 2, 4)))
        return [Place({who.name: random.choice((0, 1, 3, 8, 15, 60)) for who in placed})]
    if luck < 0.16:
        return _by_kind(rulings(rules, fight, anyone), random, used)
    if luck > (0.7 if fight.in_lobby else 0.97):
        steps = _between_fights(rules, anyone, random)
        return sorted(steps, key=lambda step: random.random() * (1 + used[_kind(step)]))
    if fight.in_lobby:
        switches = [HouseRule(rule, random.choice(values)) for rule, values in rules.house_rules.items()]
        switches.append(Unaware(random.choice([None, *SIDES])))
        names = [who.name for who in fight.combatants]
        opening = [rules.start(), rules.catch_unawares(tuple(names[:2]), tuple(names[2:]))]
        preparing = [choice.step for choice in rules.preparations(anyone)]
        return [random.choice([*random.sample(switches, bool(switches)), *opening, *preparing])]
    out_of_turn = [choice.step for choice in rules.interjections(fight) if random.random() < 0.5]
    if getattr(fight.question, "departure", None) and luck < 0.4 and not fight.actor.has("prone"):
        # Whoever is knocked down while leaving melee does not get away.
        return [Afflict(fight.actor.name, "prone")]
    if fight.question:
        return [*out_of_turn, random.choice(rules.choices(fight)).step]
    if fight.actor is None:
        return [_join(rules, fight, random)]
    if luck < 0.17:
        return [Afflict(fight.actor.name, random.choice(NUDGES[rules.id][1]), 3)]
    if luck < 0.22:
        return [random.choice([Next(), NextRound(), NextRound()])]
    if luck > 0.6 and (risky := [move.step for move in moving.moves(rules, fight, fight.actor) if move.risk]):
        return [random.choice(risky), Next()]
    if fight.actor.group and luck < 0.5:
        return [AllAttack(fight.actor.name, tuple(who.name for who in random.sample(fight.combatants, 2)))]
    if 0.4 < luck < 0.7 and (uses := list(random_uses(rules, fight, fight.actor, random))):
        return [*uses, Next()]
    if luck < 0.6 and not fight.actor.grappling:
        return [*out_of_turn, *_attack(rules, fight, random), Next()]
    moves = _by_kind(rules.moves(fight, fight.actor), random, used)
    moves = [replace(each, what=random.choice(["", "XXX"])) if each.do == "other" else each for each in moves]
    return [*out_of_turn, *moves, Next()]


def random_step(rules, fight, random, used):
    """`used` counts the steps played so far by kind, and the checks by name."""
    while True:
        for step in _candidates(rules, fight, random, used):
            if is_legal(rules, fight, step):
                used.update([_kind(step), *checked_traits(step)])
                return step


def occurrences(plays):
    """The kinds of step, event and notice among them, the moves of a grapple, and what was checked."""
    found = set()
    for played in plays:
        found |= {type(played.step), getattr(played.step, "move", None), *checked_traits(played.step)}
        found |= {*map(type, played.events)}
        found |= {(type(each), each.what) for each in played.events if isinstance(each, Notice)}
    return found


def steered_play(rules, fight, random, used, wanted):
    """Of several random steps and throws, the first that brings about something `wanted`, or else the last."""
    for _ in range(TRIES if wanted else 1):
        step = random_step(rules, fight, random, used.copy())
        plays = play(rules, fight, [step], WildDice(random))
        if wanted & occurrences(plays):
            break
    used.update([_kind(step), *checked_traits(step)])
    return plays
