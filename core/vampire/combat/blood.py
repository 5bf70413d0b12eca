"""Spending blood, taking it and giving it."""

from enum import Enum, auto
from typing import Literal

from core.fight.contract import Step
from core.fight.events import Who
from core.fight.revisions import Since
from core.fight.rulings import Amount
from core.frozen import replace
from core.refusal import Why, require
from core.vampire.checks import beast, bonds
from core.vampire.checks.beast_events import Aftermath
from core.vampire.checks.named_checks import FRENZY
from core.vampire.combat.movement import reach_for
from core.vampire.combat.turn import Scene, able, change_health, helpless, take_action, wound
from core.vampire.events import Deed, Wounded
from core.vampire.powers.states import under
from core.vampire.powers.table import LASHED
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import FULL_BOND, Fighter, Kind, Sheet

PHYSICAL: tuple[Literal["strength", "dexterity", "stamina"], ...] = ("strength", "dexterity", "stamina")
MOST_IN_A_DRAUGHT = 3
MORTAL_BLOOD = 10
SAFE_TO_LOSE = 2
GIOVANNI_BITE = 2


class NoBlood(Enum):
    NOT_ENOUGH = auto()
    NO_ROOM = auto()
    OVER_TURN_LIMIT = auto()
    RESISTS = auto()
    TOO_FEW_WOUNDS = auto()
    TOO_HIGH = auto()


def _spent(sheet: Sheet, points: int, *, limited: bool = True) -> Sheet:
    require(points <= sheet.blood, NoBlood.NOT_ENOUGH)
    this_turn = sheet.stance.blood_spent + points * limited
    require(this_turn <= sheet.limits.per_turn, NoBlood.OVER_TURN_LIMIT, limit=sheet.limits.per_turn)
    return replace(sheet, blood=sheet.blood - points, stance=replace(sheet.stance, blood_spent=this_turn))


def bleed(scene: Scene, who: Fighter, points: int, levels_a_point: int = 1) -> None:
    """The living lose a little safely, and then a lethal level a point."""
    sheet = who.sheet
    drained = sheet.drained + points
    if sheet.vampire:
        change_health(scene, who, replace(sheet, blood=sheet.blood - points))
    elif drained <= SAFE_TO_LOSE:
        change_health(scene, who, replace(sheet, drained=drained))
    else:
        scene.write(who, replace(sheet, drained=drained))
        wound(scene, who, Harm.LETHAL, levels_a_point * min(points, drained - SAFE_TO_LOSE))


def blood_in(sheet: Sheet) -> int:
    return sheet.blood if sheet.vampire else MORTAL_BLOOD - sheet.drained


def require_flow(giver: Fighter, taker: Fighter) -> int:
    """The most blood that could pass between them."""
    there = blood_in(giver.sheet)
    room = taker.sheet.limits.pool - taker.sheet.blood
    can_drink = taker.sheet.vampire or (taker.sheet.kind is Kind.GHOUL and giver.sheet.vampire)
    require(can_drink and room, NoBlood.NO_ROOM, name=taker.name)
    require(there > 0, NoBlood.NOT_ENOUGH)
    return min(there, room)


def _flow(scene: Scene, giver: Fighter, taker: Fighter, most: int, deed: Deed) -> None:
    revision, fed = scene.fight.revision, deed is Deed.FED
    require(revision >= Since.GHOULS_DRINK or taker.sheet.vampire, NoBlood.NO_ROOM, name=taker.name)
    possible = require_flow(giver, taker)
    if fed and revision >= Since.BEAST_AND_BONDS:
        beast.tempt(scene, scene.now(taker))
        taker = scene.now(taker)
        most = MOST_IN_A_DRAUGHT if beast.ruled_by(taker) == FRENZY else most
    points = min(most, possible)
    actor, other = (taker, giver) if fed else (giver, taker)
    scene.notice(deed, actor, points, other=other.name)
    painful = fed and revision >= Since.CLAN_WEAKNESSES and taker.sheet.of_clan("giovanni")
    bleed(scene, giver, points, GIOVANNI_BITE if painful else 1)
    change_health(scene, taker, replace(taker.sheet, blood=taker.sheet.blood + points))
    if giver.sheet.vampire and revision >= Since.BEAST_AND_BONDS:
        _deepen_bond(scene, scene.now(taker), giver.name)
    if giver.sheet.vampire and revision >= Since.CLAN_WEAKNESSES:
        suffer_vitae(scene, taker, points)


def drink(scene: Scene, who: Fighter, vessel: Fighter, most: int) -> None:
    _flow(scene, vessel, who, most, Deed.FED)


def _deepen_bond(scene: Scene, who: Fighter, donor: str) -> None:
    if (bound := bonds.deepened(who.sheet, donor)) != who.sheet:
        scene.write(who, bound)
        beast.follow(scene, who, Aftermath.BONDED, bonds.step(bound, donor), FULL_BOND, other=donor)


def suffer_vitae(scene: Scene, who: Fighter, points: int) -> None:
    """A vampire's blood is poison to an Assamite, however it was taken."""
    if who.sheet.of_clan("assamite"):
        beast.follow(scene, who, Aftermath.POISONED)
        scene.tell(Wounded(Who.of(who), points, Harm.LETHAL))
        wound(scene, who, Harm.LETHAL, points)


class Heal(Step):
    do = "heal"
    by: str
    levels: Amount

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, while_incapacitated=True)
        sheet = _spent(who.sheet, self.levels)
        require(self.levels <= sheet.damage.bashing + sheet.damage.lethal, NoBlood.TOO_FEW_WOUNDS)
        scene.notice(Deed.HEALED, who, self.levels)
        change_health(scene, who, replace(sheet, damage=sheet.damage.healed(self.levels)))


class Raise(Step):
    """Costs no action, and lasts until the fight ends."""

    do = "raise"
    by: str
    trait: Literal["strength", "dexterity", "stamina"]
    dots: Amount = 1

    def play(self, scene: Scene) -> None:
        who = able(scene, self.by)
        require(who.sheet[self.trait] + self.dots <= who.sheet.limits.highest_trait + 1, NoBlood.TOO_HIGH)
        paid = _spent(who.sheet, self.dots)
        raised = {**paid.stance.raised, self.trait: paid.stance.raised.get(self.trait, 0) + self.dots}
        scene.notice(Deed.RAISED, who, self.dots, self.trait)
        change_health(scene, who, replace(paid, stance=replace(paid.stance, raised=raised)))


class Celerity(Step):
    """Buys more actions, so it comes before the turn's last one."""

    do = "celerity"
    by: str
    dots: Amount = 1

    def play(self, scene: Scene) -> None:
        who = able(scene, self.by)
        stance = who.sheet.stance
        require(stance.celerity_spent + self.dots <= who.sheet["celerity"], NoBlood.TOO_HIGH)
        scene.notice(Deed.QUICKENED, who, self.dots)
        change_health(scene, who, _spent(who.sheet, self.dots, limited=False))
        scene.restance(who, actions=stance.actions + self.dots, celerity_spent=stance.celerity_spent + self.dots)


class Feed(Step):
    """Anyone on one's own side counts as willing."""

    do = "feed"
    by: str
    target: str
    points: Amount = MOST_IN_A_DRAUGHT

    def play(self, scene: Scene) -> None:
        who, vessel = reach_for(scene, take_action(scene, self.by, feeding_on=self.target), self.target)
        require(self.points <= MOST_IN_A_DRAUGHT, Why.OUT_OF_RANGE, key="blood", low=1, high=MOST_IN_A_DRAUGHT)
        yields = vessel.side == who.side or helpless(vessel) or under(vessel, who, LASHED)
        require(yields, NoBlood.RESISTS, name=vessel.name)
        drink(scene, who, vessel, self.points)


class GiveBlood(Step):
    """One point, which is enough to end a torpor of hunger."""

    do = "give_blood"
    by: str
    target: str

    def play(self, scene: Scene) -> None:
        who, taker = reach_for(scene, take_action(scene, self.by), self.target)
        _flow(scene, who, taker, 1, Deed.GAVE_BLOOD)
