"""A legal attack, worked out once for the preview, the odds and the roll."""

from dataclasses import dataclass
from functools import cached_property

from core.dark_heresy.checks.d100 import degrees, passes
from core.dark_heresy.combat import locations
from core.dark_heresy.combat.decisions import Blow
from core.dark_heresy.combat.firearms import jams_from, rounds_fired
from core.dark_heresy.combat.options import Mode, Options, Range, attack_number, blind
from core.dark_heresy.combat.turn import helpless
from core.dark_heresy.sheet.gear import Arms, Location, Quality, Weapon
from core.dark_heresy.sheet.sheet import Fighter
from core.fight.events import Who
from core.fight.revisions import Since
from core.fight.sums import Sum, bonus_terms, open_terms, total

MOST_ACCURATE_DICE = 2
# The degrees of success that each further hit of a burst takes.
DEGREES_A_HIT = {Mode.FULL_AUTO: 1, Mode.SEMI_AUTO: 2, Mode.SUPPRESS: 2}


@dataclass(frozen=True)
class Shot:
    """Any attack, melee too. The first target sets the target number."""

    by: Fighter
    targets: tuple[Fighter, ...]
    weapon: Weapon
    options: Options
    aim: int
    has_fury: bool
    revision: int
    # The metres that the attacker covers first.
    closes: int = 0
    # At someone who is leaving melee.
    free: bool = False

    @cached_property
    def terms(self) -> Sum:
        return attack_number(self.by, self.targets[0], self.weapon, self.options, self.aim, self.revision)

    @property
    def certain(self) -> bool:
        return self.weapon.melee and helpless(self.targets[0])

    @property
    def rolled(self) -> bool:
        return not self.certain and not self.weapon.has(Quality.FLAME)

    def jams(self, roll: int) -> bool:
        return roll >= jams_from(self.weapon, self.options.mode)

    def degrees(self, roll: int) -> int | None:
        """The degrees of success for this roll, or None for a miss."""
        blinded = blind(self.by) and not self.weapon.melee
        if self.jams(roll) or blinded or not passes(roll, total(self.terms)):
            return None
        return degrees(roll, total(self.terms)) + self.options.fate

    def hits(self, degrees: int) -> int:
        mode = self.options.mode
        further = degrees // DEGREES_A_HIT[mode] if mode in DEGREES_A_HIT else 0
        scatters = self.weapon.has(Quality.SCATTER) and self.options.range is Range.POINT_BLANK
        return min(1 + further, max(rounds_fired(self.by, self.weapon, mode), 1)) + scatters * (degrees // 2)

    def locations(self, roll: int, hits: int) -> tuple[Location, ...]:
        return locations.series(self.options.called or locations.of_attack(roll), hits)

    def blow(self, target: Fighter, hits: tuple[Location | None, ...], degrees: int = 0) -> Blow:
        sheet, weapon = self.by.sheet, self.weapon
        added = open_terms(
            ("strength_bonus", sheet.bonus("strength") * weapon.melee),
            *sheet.bonuses("melee_damage" if weapon.melee else "ranged_damage"),
            *(sheet.bonuses("charge_damage") if self.options.mode is Mode.CHARGE else ()),
        )
        feint_serves = self.options.mode is Mode.STANDARD or self.revision < Since.FEINT_ONLY_FOR_STANDARD_ATTACK
        feinted = feint_serves and not self.closes and sheet.stance.feinted == target.id
        sniping = weapon.has(Quality.ACCURATE) and weapon.kind is Arms.BASIC and self.options.mode is Mode.STANDARD
        flame = weapon.has(Quality.FLAME)
        return Blow(
            Who.of(self.by),
            self.by.id,
            weapon,
            hits,
            bonus=added + bonus_terms(self.by, "damage"),
            extra_dice=min(degrees // 2, MOST_ACCURATE_DICE) if sniping and self.aim else 0,
            fury=total(self.terms) if self.has_fury and not flame else None,
            far=self.options.far,
            unavoidable=flame or (weapon.melee and feinted),
            twice=self.certain,
            tiring=weapon.id == "unarmed" and self.revision >= Since.FISTS_TIRE,
            creature=tuple(sheet.creature_traits),
        )
