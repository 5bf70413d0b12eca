"""An attack: one pool, built once for the preview, the odds and the roll."""

from dataclasses import field
from enum import Enum, auto
from typing import Self

from core.chronicle.checks import Settings
from core.dice.odds import Odds, at_least, combine, mean
from core.fight import contract
from core.fight.distance import NoWay
from core.fight.events import Who
from core.fight.grappling import require_free
from core.fight.revisions import Since
from core.fight.scene import on_turn
from core.fight.sums import Sum, bonus_terms, effect_terms, open_terms, terms_of, total
from core.frozen import replace
from core.refusal import Why, require
from core.value import Modifier, Value
from core.vampire.checks import beast, bonds
from core.vampire.checks.dice import PoolRoll, new_dice, old_dice
from core.vampire.checks.odds import new_odds, old_odds, soak_odds
from core.vampire.combat import ranges
from core.vampire.combat.movement import close_in, require_closable
from core.vampire.combat.soak import Blow, halves, odds_after_soak, soak, soak_difficulty, soak_pool
from core.vampire.combat.turn import (
    NoAction,
    Scene,
    helpless,
    leave_cover,
    less_willpower,
    require_nerve,
    require_present,
    require_touchable,
    take_action,
    wear_defense,
    wound,
    wound_penalty,
)
from core.vampire.events import AmbushChecked, AttackRolled, Declared, Deed
from core.vampire.powers import states, strikes
from core.vampire.powers.rows import Mark
from core.vampire.powers.table import BODY_WEAPONS
from core.vampire.sheet.gear import PARTS_OF_THE_BODY, Arms, Weapon
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import Fight, Fighter, FreeAttack, Sheet, Status

HEART_PENALTY = 4
LEVELS_TO_STAKE = 3
ALL_OUT_DICE = 2
WILLPOWER_DICE = 3


class NoAttack(Enum):
    BOUND = auto()
    NOTICED = auto()


class Options(Value):
    modifier: Modifier = 0
    point_blank: bool = False
    thrown: bool = False
    heart: bool = False
    all_out: bool = False
    willpower: bool = False


def fitting(weapon: Weapon, options: Options) -> dict[str, bool]:
    return {
        "point_blank": weapon.firearm,
        "thrown": not weapon.firearm and weapon.id not in (*PARTS_OF_THE_BODY, *BODY_WEAPONS),
        "heart": weapon.id == "stake",
        "all_out": not weapon.firearm and not options.thrown,
        "willpower": True,
    }


def own_dice(sheet: Sheet, weapon: Weapon, house_rules: Settings, *, thrown: bool = False) -> dict[str, int]:
    """The attacker's part of the pool."""
    ranged = thrown or weapon.firearm
    traits = ["dexterity" if ranged else "strength", "athletics" if thrown else str(weapon.skill)]
    if house_rules["physical_disciplines"]:
        traits.append("celerity" if ranged else "potence")
    # A dot of Celerity that has bought an action adds no die.
    return {trait: sheet[trait] - (trait == "celerity") * sheet.stance.celerity_spent for trait in traits}


def defense(who: Fighter, against: Fighter) -> int:
    """It wears down with each attack of the round, but not with the attacker's own."""
    stance = who.sheet.stance
    if helpless(who) or stance.all_out:
        return 0
    wear = sum(attacker != against.id for attacker in stance.attacked_by)
    whole = max(min(states.rating(who, "dexterity"), states.rating(who, "wits")) - states.worn(who).penalty, 0)
    return max(whole * (2 if stance.dodging else 1) - wear, 0)


def evasion(target: Fighter, *, ranged: bool) -> Sum:
    """What the target's effects add to an attack on them."""
    names = ("attacked", "shot_at") if ranged else ("attacked",)
    return bonus_terms(target, *names, hidden_in="target")


def harm_to(target: Sheet, weapon: Weapon) -> Harm:
    gunshot = weapon.firearm and weapon.damage is Harm.LETHAL
    return Harm.BASHING if gunshot and target.vampire else weapon.damage


def on_old_dice(fight: Fight) -> bool:
    return fight.house_rules["attack_dice"] == "old"


def roll_pool(scene: Scene, purpose: str, pool: Sum, *, sure: bool = False) -> PoolRoll:
    if on_old_dice(scene.fight):
        return old_dice(scene.dice, purpose, total(pool), sure=sure)
    return new_dice(scene.dice, purpose, total(pool))


def attack_odds(fight: Fight, pool: Sum) -> Odds:
    return old_odds(total(pool)) if on_old_dice(fight) else new_odds(total(pool))


def notices(scene: Scene, who: Fighter) -> bool:
    sheet = who.sheet
    if sheet.status is not Status.ACTIVE and scene.fight.revision >= Since.FALLEN_NOTICE_NOTHING:
        scene.tell(AmbushChecked(Who.of(who), False, (), None))
        return False
    own = open_terms(("wits", sheet["wits"]), ("courage", sheet["courage"]), ("wounds", -wound_penalty(who)))
    pool = own + effect_terms(who)
    roll = roll_pool(scene, f"notice:{who.name}", pool)
    scene.tell(AmbushChecked(Who.of(who), roll.successes > 0, pool, roll))
    return roll.successes > 0


class Attack(contract.Attack):
    worked_out = ("point_blank",)

    options: Options = field(default_factory=Options)

    def declared(self, fight: Fight) -> Declared:
        by, target = on_turn(fight, self.by), fight.named(self.target)
        require(by.sheet.status is Status.ACTIVE, Why.CANNOT_ACT, name=by.name)
        require(not by.has("bound"), NoAttack.BOUND, name=by.name)
        if fight.revision >= Since.BEAST_AND_BONDS:
            beast.require_allowed(by, self.do)
            bonds.require_free_to_harm(by, target.name)
        require(target.id != by.id, Why.SELF_TARGET)
        require_present(target)
        require_free(by)
        unaware = next((each.unaware for each in fight.awaited if isinstance(each, FreeAttack)), ())
        require(fight.round or target.id in unaware, NoAttack.NOTICED, name=target.name)
        require_nerve(by)
        require_touchable(by, target)
        require(self.weapon in states.arsenal(by), Why.NOT_CARRIED, name=by.name, key=self.weapon)
        require(not self.also, Why.BAD_OPTION, key="also")
        weapon = self._weapon(by)
        chosen = tuple(option for option, value in vars(self.options).items() if value is True)
        for option, fits in fitting(weapon, self.options).items():
            require(fits or option not in chosen, Why.BAD_OPTION, key=option)
        require(not self.options.willpower or by.sheet.willpower_left, NoAction.NO_WILLPOWER)
        require(not (self.options.willpower and by.sheet.stance.willed), NoAction.WILLED)
        pool = self._pool(fight, by, target, weapon)
        declared = Declared(Who.of(by), Who.of(target), weapon.id, chosen, pool)
        return self._across_the_distance(fight, by, target, declared) if fight.has_distances else declared

    def _across_the_distance(self, fight: Fight, by: Fighter, target: Fighter, declared: Declared) -> Declared:
        require(not self.options.point_blank, NoWay.WORKED_OUT, key="point_blank")
        weapon = self._weapon(by)
        if weapon.firearm and ranges.is_point_blank(by, target):
            return replace(declared, options=("point_blank", *declared.options))
        if self._is_ranged(weapon):
            return declared
        return replace(declared, closes=require_closable(fight, by, target))

    def _weapon(self, by: Fighter) -> Weapon:
        return strikes.coated(by, states.arsenal(by)[self.weapon])

    def _is_ranged(self, weapon: Weapon) -> bool:
        return weapon.firearm or self.options.thrown

    def _pool(self, fight: Fight, by: Fighter, target: Fighter, weapon: Weapon, *, unaware: bool = False) -> Sum:
        options, ranged = self.options, self._is_ranged(weapon)
        traits = own_dice(by.sheet, weapon, fight.house_rules, thrown=options.thrown)
        if fight.round == 0 or unaware:
            protection = ("defense", 0)
        elif weapon.firearm and not (options.point_blank or ranges.is_point_blank(by, target)):
            protection = ("cover", -target.sheet.cover)
        else:
            protection = ("defense", -defense(target, by))
        worn = states.worn(target)
        armour = worn.ranged if ranged else worn.close
        brawling = ["brawl_damage"] if weapon.skill is Arms.BRAWL and not ranged else []
        far = ranges.penalty(by, target, weapon) if ranged else 0
        if far is None:
            raise ranges.beyond_range(by, target, weapon.id)
        hindered = ("wounds", -wound_penalty(by)), ("range", -far)
        return (
            *terms_of(by, "own", *traits.items(), (weapon.id, weapon.rating), *hindered),
            *effect_terms(by),
            *bonus_terms(by, *traits, "attack", "damage", "ranged" if ranged else "melee", *brawling),
            *open_terms(
                ("aim", by.sheet.stance.aim * ranged),
                ("all_out", ALL_OUT_DICE * options.all_out),
                ("willpower", WILLPOWER_DICE * (options.willpower and not on_old_dice(fight))),
                ("heart", -HEART_PENALTY * options.heart),
                ("modifier", options.modifier),
            ),
            *terms_of(target, "target", protection, ("armour", -armour)),
            *evasion(target, ranged=ranged),
        )

    def with_odds(self, fight: Fight) -> Declared:
        declared, house_rules = self.declared(fight), fight.house_rules
        by, target = fight.named(self.by), fight.named(self.target)
        blow = Blow(by, self._weapon(by))
        harm = harm_to(target.sheet, blow.weapon)
        successes = attack_odds(fight, declared.pool)
        if on_old_dice(fight):
            successes = combine(successes, {int(self.options.willpower): 1.0})
        soaked = soak_odds(max(total(soak_pool(target, harm, house_rules, blow)), 0), soak_difficulty(target))
        damage = odds_after_soak(successes, soaked, halved=halves(target.sheet, harm, house_rules))
        return replace(
            declared,
            to_hit=at_least(successes, 1),
            to_wound=at_least(damage, 1),
            mean_damage=mean(damage),
            willpower_left=by.sheet.willpower_left if by.sheet["willpower"] else None,
        )

    def repeated(self) -> Self:
        return self.set(willpower=False)

    def play(self, scene: Scene) -> None:
        before = scene.fight
        declared = self.declared(before)
        by, target = before.named(self.by), before.named(self.target)
        weapon = self._weapon(by)
        if scene.fight.round:
            by = take_action(scene, self.by)
            wear_defense(scene, target, by)
        else:
            scene.answered()
        if not strikes.dares(scene, by, target):
            return
        if states.unseen(by, target) and scene.fight.round and not notices(scene, target):
            declared = replace(declared, pool=self._pool(before, before[by.id], target, weapon, unaware=True))
        strikes.come_out(scene, by)
        if declared.closes:
            by = close_in(scene, by, target, told=True)
        if self.options.all_out:
            by = scene.restance(by, all_out=True)
        if self.options.willpower:
            by = scene.restance(by, willed=True)
            by = scene.write(by, less_willpower(by.sheet))
        roll = roll_pool(scene, "attack", declared.pool, sure=self.options.willpower)
        scene.tell(declared)
        scene.tell(AttackRolled(roll))
        scene.count_attack(self, hit=roll.successes > 0)
        if roll.successes:
            self._land(scene, target, roll.successes, Blow(by, weapon))
        if not self._is_ranged(weapon):
            leave_cover(scene, by)

    def _land(self, scene: Scene, target: Fighter, successes: int, blow: Blow) -> None:
        harm = harm_to(target.sheet, blow.weapon)
        if levels := soak(scene, target, successes, harm, blow=blow):
            stakeable = target.sheet.vampire and not states.marked(target, Mark.HEARTLESS)
            if self.options.heart and stakeable and levels >= LEVELS_TO_STAKE:
                scene.amend(target, staked=True)
                scene.notice(Deed.STAKED, target)
            wound(scene, target, harm, levels)
        strikes.after_hit(
            scene, blow.by, target, blow.weapon, close=not self._is_ranged(blow.weapon), wounded=levels > 0
        )
