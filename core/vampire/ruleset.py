"""Vampire: The Masquerade, with old World of Darkness health and the new one's order of combat."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from core.fight import contract
from core.fight.contract import Move, Ruleset, Step
from core.fight.events import Who
from core.fight.rulings import Damage, Mend
from core.fight.state import Setting
from core.fight.sums import Sum, open_terms, total
from core.fight.turns import Start
from core.vampire.ambush import Ambush, can_be_made
from core.vampire.attack import Attack, fitting, own_dice
from core.vampire.blood import Heal
from core.vampire.checks import VampireChecks
from core.vampire.cover import SetCover, TakeCover
from core.vampire.events import EVENTS, Deed, DeedNotice, Wounded
from core.vampire.form import VampireForm
from core.vampire.health import BOXES, Harm
from core.vampire.sheet import MAX_COVER, Fight, Fighter, FreeAttack, Sheet, Stance, Status
from core.vampire.soak import HouseRules
from core.vampire.turn import Scene, change_health, restance

HOUSE_RULES: dict[str, tuple[Setting, ...]] = {
    "attack_dice": ("new", "old"),
    "halve_bashing": (False, True),
    "wounds_on_soak": (True, False),
    "mortals_soak_lethal": (False, True),
    "physical_disciplines": (False, True),
}
BY_THE_BOOK = {rule: values[0] for rule, values in HOUSE_RULES.items()}


def initiative_sum(sheet: Sheet, house_rules: HouseRules) -> Sum:
    celerity = sheet["celerity"] if house_rules["physical_disciplines"] else 0
    return open_terms(("dexterity", sheet["dexterity"]), ("courage", sheet["courage"]), ("celerity", celerity))


def weapon_pools(sheet: Sheet, house_rules: HouseRules) -> dict[str, int]:
    """Each weapon's dice, before wounds and the target."""
    return {
        key: sum(own_dice(sheet, weapon, house_rules).values()) + weapon.rating for key, weapon in sheet.arsenal.items()
    }


class Vampire(Ruleset[Sheet, FreeAttack]):
    id = "vampire"
    form = VampireForm()
    checks = VampireChecks()
    fight_type = Fight
    steps = (Start, Ambush, Attack, Heal, TakeCover, SetCover)
    events = EVENTS
    notice = DeedNotice
    house_rules = HOUSE_RULES
    conditions = ("stunned", "bound", "immobilised")
    damage_types = (Harm.LETHAL.value, Harm.BASHING.value, Harm.AGGRAVATED.value)
    modifier_step = 1

    def start(self) -> Step:
        return Start()

    def catch_unawares(self, by: tuple[str, ...], caught: tuple[str, ...]) -> Step:
        return Ambush(by, caught)

    def suggested_rules(self, fight: Fight) -> Iterator[str]:
        # An NPC's Disciplines are a secret that the offer would give away.
        if any(not who.npc and (who.sheet["potence"] or who.sheet["celerity"]) for who in fight.combatants):
            yield "physical_disciplines"

    def initiative(self, scene: Scene, who: Fighter) -> tuple[Sum, int]:
        own = initiative_sum(who.sheet, scene.fight.house_rules)
        return open_terms(("d10", scene.dice.roll(f"initiative:{who.name}", 10))) + own, total(own)

    def standing(self, who: Fighter) -> bool:
        sheet = who.sheet
        awake = sheet.status is Status.ACTIVE or (sheet.status is Status.INCAPACITATED and sheet.vampire)
        return awake and not any(each.name == "stunned" and each.rounds is None for each in who.effects)

    def alive(self, sheet: Sheet) -> bool:
        return sheet.status is not Status.DEAD

    def may_act(self, fight: Fight, who: Fighter) -> bool:
        return who.sheet.stance.actions > 0 and not who.has("stunned")

    def begin_round(self, scene: Scene) -> None:
        for who in scene.fight.combatants:
            if who.sheet.stance.times_attacked:
                restance(scene, who, times_attacked=0)

    def begin_turn(self, scene: Scene, who: Fighter) -> None:
        restance(scene, who, actions=1)

    def review(self, scene: Scene) -> None:
        while scene.fight.awaited and not can_be_made(scene.fight, scene.fight.awaited[0]):
            scene.answered()

    def automatic(self, fight: Fight) -> Step | None:
        ambush_over = fight.opened and fight.round == 0 and not fight.awaited
        return Start() if ambush_over and fight.combatants else None

    def weapons(self, who: Fighter) -> Sequence[str]:
        pools = weapon_pools(who.sheet, BY_THE_BOOK)
        return sorted(pools, key=lambda key: -pools[key])

    def proposals(self, fight: Fight, by: Fighter, target: str, weapon: str) -> Iterator[Attack]:
        yield Attack(by.name, target, weapon)

    def options(self, fight: Fight, attack: contract.Attack) -> Mapping[str, Sequence[Setting]]:
        return dict.fromkeys(fitting(fight.named(attack.by).sheet.arsenal[attack.weapon]), (False, True))

    def moves(self, fight: Fight, who: Fighter) -> Iterator[Move]:
        sheet = who.sheet
        for levels in range(1, sheet.limits.per_turn + 1):
            risk = "last_blood" if sheet.vampire and levels == sheet.blood else None
            yield Move(("heal", levels), Heal(who.name, levels), telling=True, risk=risk)
        for cover in range(1, MAX_COVER + 1):
            yield Move(("take_cover", cover), TakeCover(who.name, cover))

    def rulings(self, fight: Fight, who: Fighter) -> Iterator[Move]:
        for harm in self.damage_types:
            for levels in range(1, BOXES + 1):
                yield Move(("damage", harm, levels), Damage(who.name, levels, harm))
        for levels in range(1, BOXES + 1):
            yield Move(("mend", levels), Mend(who.name, levels))
        for cover in range(MAX_COVER + 1):
            yield Move(("set_cover", cover), SetCover(who.name, cover))

    def damage(self, scene: Scene, who: Fighter, amount: int, kind: str) -> None:
        scene.tell(Wounded(Who.of(who), amount, who.sheet.marks(Harm(kind))))
        change_health(scene, who, who.sheet.wounded(Harm(kind), amount))

    def mend(self, scene: Scene, who: Fighter, amount: int) -> None:
        scene.notice(Deed.MENDED, who, amount)
        change_health(scene, who, replace(who.sheet, damage=who.sheet.damage.healed(amount)))

    def after_fight(self, sheet: Sheet) -> Sheet:
        return replace(sheet, cover=0, stance=Stance())

    def outcome(self, who: Fighter) -> dict[str, Any]:
        return {
            "status": who.sheet.status.value,
            "damage": asdict(who.sheet.damage),
            "blood": who.sheet.blood,
        }
