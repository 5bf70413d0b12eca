"""Fear tests, Shock, and snapping out of it."""

from typing import NamedTuple

from core.chronicle.secrets import as_secret_as
from core.dark_heresy.checks.d100 import named_test, target_number
from core.dark_heresy.checks.madness import PER_DEGREE, gain_corruption, gain_insanity, wither
from core.dark_heresy.checks.madness_events import LashedOut, TableRolled
from core.dark_heresy.combat.turn import Scene, roll, suffer
from core.dark_heresy.combat.wounds import drop_weapon
from core.dark_heresy.sheet.creatures import Hazard
from core.dark_heresy.sheet.sheet import Fighter, Status
from core.dice.source import pick
from core.fight.events import Who
from core.fight.revisions import Since
from core.fight.sums import Sum
from core.frozen import replace
from core.sheet.sheet import Effect, Lasts

HIGHEST_FEAR = 4
PER_RATING = -10
RESISTANCE = 10
UNNERVED = -10
# Outside a fight, a failure by this many degrees brings Insanity.
MADDENING = 3

# How many dice, their sides, and what is added.
Amount = tuple[int, int, int]
_ONE: Amount = (0, 0, 1)
_D5: Amount = (1, 5, 0)


class Shock(NamedTuple):
    begins: int
    key: str
    effect: str
    modifier: int = 0
    rounds: Amount | None = None
    hours: Amount | None = None
    # The penalty for the rest of the encounter, once the effect is over.
    then: int = 0
    # Conditions that come with it.
    also: tuple[str, ...] = ()
    drops: bool = False
    insanity: Amount | None = None
    withers: str = ""


SHOCKS = (
    Shock(1, "startled", "half_action", rounds=_ONE),
    Shock(21, "trembling", "trembling", -10),
    Shock(41, "recoiling", "recoiling", -10, insanity=_ONE),
    Shock(61, "frozen", "frozen", then=-10, insanity=_D5),
    Shock(81, "panicked", "panicked", -20, insanity=_D5),
    Shock(101, "fainting", "helpless", rounds=_D5, then=-10, insanity=_D5),
    Shock(121, "retching", "helpless", rounds=_D5, also=("half_action",), drops=True, insanity=_D5),
    Shock(131, "raving", "raving", insanity=_D5),
    Shock(141, "sobbing", "sobbing", rounds=(1, 5, 1), then=-20, also=("prone",), insanity=(1, 5, 1)),
    Shock(161, "catatonic", "helpless", hours=_D5, insanity=(1, 10, 0)),
    Shock(171, "hallucinating", "hallucinating", rounds=(2, 10, 0), then=-20, insanity=(2, 10, 0), withers="willpower"),
)
SNAPPED_OUT_OF = ("trembling", "frozen", "panicked", "raving")
# A condition such as helpless has other causes too, so its end cannot bring a penalty. That is laid at once.
_AFTERMATH = {row.effect: row.then for row in SHOCKS if row.effect == row.key}


def fear_rating(who: Fighter) -> int:
    """The combatant's Fear rating: their own or an effect's, whichever is higher."""
    lent = (effect.bonuses.get("fear", 0) for effect in who.effects)
    return min(max([who.sheet.creature_traits.get("fear", 0), *lent]), HIGHEST_FEAR)


def immunity(who: Fighter, rating: int) -> str:
    """What makes the combatant immune to the Fear test, if anything does."""
    spared = {
        "fearless": "fearless" in who.sheet.talents,
        "from_beyond": who.sheet.ignores(Hazard.FEAR),
        "insanity": who.sheet.insanity // 10 >= 2 * rating,
    }
    return next((why for why, applies in spared.items() if applies), "")


def fear_terms(who: Fighter, rating: int, *modifiers: tuple[str, int]) -> Sum:
    resistance = ("resistance_fear", RESISTANCE * ("resistance_fear" in who.sheet.talents))
    return target_number(who, "willpower", ("fear", PER_RATING * (rating - 1)), resistance, *modifiers)


def give_way(scene: Scene, who: Fighter, degrees: int, warp: int = 0) -> None:
    """Apply a failed Fear test. `warp` is the rating of a source that is a warp entity."""
    if scene.fight.round:
        shock(scene, who, PER_DEGREE * degrees, warp=warp, mundane=not warp)
    else:
        scene.afflict(who, Effect("unnerved", modifier=UNNERVED, lasts=Lasts.SCENE))
        _madden(scene, who, _D5 if degrees >= MADDENING else None, warp, mundane=not warp)


def _amount(scene: Scene, who: Fighter, amount: Amount, what: str) -> int:
    dice, sides, plus = amount
    return plus + (roll(scene, f"shock:{who.name}", what, dice, sides) if dice else 0)


def _madden(scene: Scene, who: Fighter, amount: Amount | None, warp: int, *, mundane: bool) -> None:
    if amount and not (mundane and "jaded" in who.sheet.talents):
        gain_insanity(scene, who, _amount(scene, who, amount, "insanity"))
        gain_corruption(scene, who, warp)


def shock(scene: Scene, who: Fighter, added: int, *, warp: int = 0, mundane: bool = False) -> None:
    """Roll on the table, with `added` on top of the d100. Between fights, what it brings lasts for the scene."""
    purpose = f"shock:{who.name}"
    face = scene.dice.roll(purpose, 100)
    row = next(each for each in reversed(SHOCKS) if each.begins <= face + added)
    scene.tell(TableRolled(Who.of(who), "shock", f"shock_{row.key}", face, added))
    rounds = row.rounds and _amount(scene, who, row.rounds, "rounds_it_lasts")
    hours = row.hours and _amount(scene, who, row.hours, "hours_it_lasts")
    _lay(scene, who, Effect(row.effect, rounds, row.modifier, hours=hours))
    for condition in row.also:
        _lay(scene, who, Effect(condition))
    if row.effect not in _AFTERMATH:
        _leave_shaken(scene, who, row.then)
    if row.drops and scene.fight.round:
        drop_weapon(scene, scene.now(who))
    if row.withers:
        wither(scene, who, row.withers, purpose)
    _madden(scene, who, row.insanity, warp, mundane=mundane)


def _lay(scene: Scene, who: Fighter, effect: Effect) -> None:
    if effect.hours:
        scene.afflict(who, replace(effect, lasts=Lasts.UNTIL_ENDED))
    elif not scene.fight.round:
        rounds = effect.rounds if scene.fight.revision >= Since.SHOCK_KEEPS_ITS_ROUNDS else None
        scene.afflict(who, replace(effect, rounds=rounds, lasts=Lasts.SCENE))
    elif effect.modifier:
        scene.afflict(who, effect)
    else:
        suffer(scene, who, effect.name, effect.rounds)


def _leave_shaken(scene: Scene, who: Fighter, penalty: int) -> None:
    """Give a Shock penalty. Of two such penalties, the worse stands."""
    if penalty < min((each.modifier for each in scene.now(who).effects if each.name == "in_shock"), default=0):
        _lay(scene, who, Effect("in_shock", modifier=penalty))


def begin_turn(scene: Scene, who: Fighter) -> None:
    """Fear's upkeep. It runs before the last turn's actions are cleared, to see whether the panicked ran."""
    if who.sheet.stance.fear_test:
        who = scene.restance(who, fear_test=None)
    if not scene.now(who).effects:
        return
    if who.sheet.status is not Status.ACTIVE or who.has("helpless"):
        scene.relieve(who, "raving")
        return
    away = "move" in who.sheet.stance.taken
    gripping = [name for name in SNAPPED_OUT_OF if who.has(name) and (away or name != "panicked")]
    if gripping:
        with as_secret_as(scene, who, *gripping):
            # The penalty for panic is for those who cannot get away.
            terms = target_number(who.without("panicked") if away else who, "willpower")
            if named_test(scene, who, "snap_out", terms).passed:
                for name in gripping:
                    scene.relieve(who, name)
                    _leave_shaken(scene, who, _AFTERMATH[name])
    others = [each for each in scene.fight.combatants if each.id != who.id and not each.sheet.dead and not each.fled]
    if scene.now(who).has("raving") and others:
        victim = pick(scene.dice, f"raving:{who.name}", others)
        scene.tell(LashedOut(Who.of(who), Who.of(victim)))


def end_turn(scene: Scene, who: Fighter) -> None:
    if who.sheet.stance.fear_test:
        scene.restance(who, fear_test=None)
    for effect in who.effects:
        if effect.rounds == 1 and not effect.fresh:
            with as_secret_as(scene, who, effect.name):
                _leave_shaken(scene, who, _AFTERMATH.get(effect.name, 0))
