"""An attack: one pool, built once for the preview, the odds and the roll."""

from dataclasses import field
from enum import Enum, auto
from typing import Self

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
from core.vampire.combat.soak import Blow, HouseRules, halves, left_after, soak, soak_difficulty, soak_pool
from core.vampire.combat.turn import (
    NoAction,
    Scene,
    helpless,
    less_willpower,
    require_nerve,
    require_touchable,
    take_action,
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
    firearm = weapon.skill is Arms.FIREARMS
    return {
        "point_blank": firearm,
        "thrown": not firearm and weapon.id not in (*PARTS_OF_THE_BODY, *BODY_WEAPONS),
        "heart": weapon.id == "stake",
        "all_out": not firearm and not options.thrown,
        "willpower": True,
    }


def own_dice(sheet: Sheet, weapon: Weapon, house_rules: HouseRules, *, thrown: bool = False) -> dict[str, int]:
    """The attacker's part of the pool."""
    ranged = thrown or weapon.skill is Arms.FIREARMS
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


def harm_to(target: Sheet, weapon: Weapon) -> Harm:
    gunshot = weapon.skill is Arms.FIREARMS and weapon.damage is Harm.LETHAL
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
        require(target.sheet.status is not Status.DEAD and not target.fled, Why.TARGET_GONE, name=target.name)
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
        if weapon.skill is Arms.FIREARMS and ranges.is_point_blank(by, target):
            return replace(declared, options=("point_blank", *declared.options))
        if weapon.skill is Arms.FIREARMS or self.options.thrown:
            return declared
        return replace(declared, closes=require_closable(fight, by, target))

    def _weapon(self, by: Fighter) -> Weapon:
        return strikes.coated(by, states.arsenal(by)[self.weapon])

    def _pool(self, fight: Fight, by: Fighter, target: Fighter, weapon: Weapon, *, unaware: bool = False) -> Sum:
        options, firearm = self.options, weapon.skill is Arms.FIREARMS
        traits = own_dice(by.sheet, weapon, fight.house_rules, thrown=options.thrown)
        if fight.round == 0 or unaware:
            protection = ("defense", 0)
        elif firearm and not (options.point_blank or ranges.is_point_blank(by, target)):
            protection = ("cover", -target.sheet.cover)
        else:
            protection = ("defense", -defense(target, by))
        ranged, worn = firearm or options.thrown, states.worn(target)
        armour = worn.ranged if ranged else worn.close
        brawling = ["brawl_damage"] * (weapon.skill is Arms.BRAWL and not ranged)
        far = ranges.penalty(by, target, weapon) if ranged else 0
        if far is None:
            raise ranges.beyond_range(by, target, weapon.id)
        hindered = ("wounds", -wound_penalty(by)), ("range", -far)
        return (
            *terms_of(by, "own", *traits.items(), (weapon.id, weapon.rating), *hindered),
            *effect_terms(by),
            *bonus_terms(by, *traits, "attack", "damage", "ranged" if ranged else "melee", *brawling),
            *open_terms(
                ("aim", by.sheet.stance.aim * (firearm or options.thrown)),
                ("all_out", ALL_OUT_DICE * options.all_out),
                ("willpower", WILLPOWER_DICE * (options.willpower and not on_old_dice(fight))),
                ("heart", -HEART_PENALTY * options.heart),
                ("modifier", options.modifier),
            ),
            *terms_of(target, "target", protection, ("armour", -armour)),
            *bonus_terms(target, "attacked", *["shot_at"] * ranged, hidden_in="target"),
        )

    def with_odds(self, fight: Fight) -> Declared:
        declared, house_rules = self.declared(fight), fight.house_rules
        own, target = fight.named(self.by).sheet, fight.named(self.target)
        blow = Blow(by := fight.named(self.by), self._weapon(by))
        harm = harm_to(target.sheet, blow.weapon)
        if on_old_dice(fight):
            successes = combine(old_odds(total(declared.pool)), {int(self.options.willpower): 1.0})
        else:
            successes = new_odds(total(declared.pool))
        soaked = soak_odds(max(total(soak_pool(target, harm, house_rules, blow)), 0), soak_difficulty(target))
        halved = halves(target.sheet, harm, house_rules)
        damage = combine(successes, soaked, lambda levels, less: left_after(levels, less, halved=halved))
        return replace(
            declared,
            to_hit=at_least(successes, 1),
            to_wound=at_least(damage, 1),
            mean_damage=mean(damage),
            willpower_left=own.willpower_left if own["willpower"] else None,
        )

    def repeated(self) -> Self:
        return self.set(willpower=False)

    def play(self, scene: Scene) -> None:
        declared = self.declared(before := scene.fight)
        by, target = scene.fight.named(self.by), scene.fight.named(self.target)
        weapon = self._weapon(by)
        if scene.fight.round:
            by = take_action(scene, self.by)
            scene.restance(target, attacked_by=(*target.sheet.stance.attacked_by, by.id))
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
        if by.sheet.cover and weapon.skill is not Arms.FIREARMS and not self.options.thrown:
            scene.amend(by, cover=0)
            scene.notice(Deed.LEFT_COVER, by)

    def _land(self, scene: Scene, target: Fighter, successes: int, blow: Blow) -> None:
        harm = harm_to(target.sheet, blow.weapon)
        if levels := soak(scene, target, successes, harm, blow=blow):
            stakeable = target.sheet.vampire and not states.marked(target, Mark.HEARTLESS)
            if self.options.heart and stakeable and levels >= LEVELS_TO_STAKE:
                scene.amend(target, staked=True)
                scene.notice(Deed.STAKED, target)
            wound(scene, target, harm, levels)
        close = blow.weapon.skill is not Arms.FIREARMS and not self.options.thrown
        strikes.after_hit(scene, blow.by, target, blow.weapon, close=close, wounded=levels > 0)
