"""What each kind of outcome does."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.chronicle.checks import Check
from core.dice.source import pick
from core.fight.distance import arrival
from core.fight.events import Who
from core.fight.roster import Join, numbered
from core.fight.state import MAX_COMBATANTS
from core.frozen import replace
from core.sheet.sheet import Effect, Lasts
from core.value import MAX_MODIFIER
from core.vampire.checks import beast
from core.vampire.combat import banes, blood
from core.vampire.combat.soak import soak
from core.vampire.combat.turn import Scene, change_health, wound
from core.vampire.events import Deed, Wounded
from core.vampire.powers import rows, states
from core.vampire.powers.casting import Casting
from core.vampire.powers.events import PowerNote, PowerNoted, Purpose
from core.vampire.powers.rolls import roll
from core.vampire.powers.table import SEES_UNSEEN
from core.vampire.sheet.health import BOXES, Track
from core.vampire.sheet.sheet import Bane, Fighter, Focus, Kind, Sheet, Status

_PROGRESS = "progress"


def note(scene: Scene, what: PowerNote, who: Fighter, n: int = 0, key: str = "") -> None:
    scene.tell(PowerNoted(what, Who.of(who), n, key))


def let_go(scene: Scene, who: Fighter) -> None:
    """End what they hold by gaze or by mind."""
    if grip := scene.now(who).sheet.stance.focus:
        scene.restance(who, focus=None)
        if (held := scene.fight.get(grip.target)) and states.under(held, who, grip.condition):
            scene.relieve(held, grip.condition)


def amount(cast: Casting, given: rows.Amount, successes: int = 0) -> int:
    if isinstance(given, int):
        return given
    units = {"successes": successes, "blood": cast.blood}.get(given.unit, cast.by.sheet[given.unit])
    return max(min(given.times * units, MAX_MODIFIER), -MAX_MODIFIER)


@dataclass(frozen=True)
class Result:
    """A use that has come to so many successes."""

    scene: Scene
    cast: Casting
    successes: int

    def befall(self, outcomes: Iterable[rows.PowerOutcome], targets: Sequence[Fighter]) -> None:
        for outcome in outcomes:
            if not outcome.least <= self.successes <= (outcome.most or self.successes):
                continue
            if not outcome.on_user and not self.cast.targets:
                self._in_the_story(outcome)
            for who in map(self.scene.now, [self.cast.by] if outcome.on_user else targets):
                kind = "vampires" if who.sheet.vampire else "living"
                if who.sheet.status is not Status.DEAD and outcome.only in (None, kind):
                    self._apply(outcome, who)

    def _in_the_story(self, outcome: rows.PowerOutcome) -> None:
        """The user's share of what is done to someone with no sheet."""
        match outcome:
            case rows.Drain(drunk=True):
                self._drink(self.successes)
            case rows.PassFrenzy():
                self.scene.relieve(self.cast.by, "frenzy")

    def _amount(self, given: rows.Amount) -> int:
        return amount(self.cast, given, self.successes)

    def _apply(self, outcome: rows.PowerOutcome, who: Fighter) -> None:
        scene, sheet = self.scene, who.sheet
        match outcome:
            case rows.Wound():
                self._wound(outcome, who)
            case rows.Healing():
                scene.rules.mend(scene, who, self.successes)
            case rows.Kill():
                kill(scene, who)
            case rows.Drain():
                self._drain(who, self.successes, drunk=outcome.drunk)
            case rows.HalveBlood():
                self._drain(who, sheet.blood // 2, drunk=False)
            case rows.Lay():
                self._lay(outcome, who)
            case rows.Sap():
                self._sap(outcome, who)
            case rows.Lower(trait):
                left = max(sheet.written(trait) - self.successes, 0)
                scene.write(who, replace(sheet, traits={**sheet.traits, trait: left}))
                note(scene, PowerNote.LOWERED, who, left, trait)
            case rows.Wear():
                self._wear(outcome, who)
            case rows.Hold():
                self._hold(outcome, who)
            case rows.Ignite():
                self._ignite(outcome, who)
            case rows.Provoke():
                self._provoke(outcome, who)
            case rows.PassFrenzy():
                self._pass_frenzy(outcome, who)
            case rows.Startle():
                check = Check(("wits", "courage"), 0, outcome.vampires if sheet.vampire else outcome.living)
                if not roll(scene, who, Purpose.WITNESS, check).successes:
                    self._lay(outcome.then, who)
            case rows.Summon():
                self._summon(outcome, who)
            case rows.Reveal() if states.marked(who, rows.Mark.HIDDEN):
                scene.afflict(self.cast.by, Effect(SEES_UNSEEN, lasts=Lasts.SCENE, source=who.name))
                note(scene, PowerNote.SEEN, who)

    def _wound(self, outcome: rows.Wound, who: Fighter) -> None:
        levels = self._amount(outcome.levels)
        if outcome.spares:
            # One level past a full track is a vampire's torpor, and anyone else's death.
            levels = min(levels, BOXES - who.sheet.damage.marked + who.sheet.vampire)
        if outcome.soaked:
            levels = soak(self.scene, who, levels, outcome.harm)
        else:
            self.scene.tell(Wounded(Who.of(who), levels, who.sheet.marks(outcome.harm)))
        if levels:
            wound(self.scene, who, outcome.harm, levels)

    def _drain(self, who: Fighter, most: int, *, drunk: bool) -> None:
        if points := min(most, blood.blood_in(who.sheet)):
            note(self.scene, PowerNote.BLOOD_LOST, who, points)
            blood.bleed(self.scene, who, points)
        if drunk:
            self._drink(points, vitae=who.sheet.vampire)

    def _drink(self, most: int, *, vitae: bool = False) -> None:
        by = self.scene.now(self.cast.by)
        if (points := min(most, by.sheet.limits.pool - by.sheet.blood)) > 0:
            note(self.scene, PowerNote.BLOOD_TAKEN, by, points)
            change_health(self.scene, by, replace(by.sheet, blood=by.sheet.blood + points))
            if vitae:
                blood.suffer_vitae(self.scene, self.scene.now(by), points)

    def _lay(self, laid: rows.Lay, who: Fighter) -> None:
        if rows.Mark.SHAPE in laid.marks:
            for other in states.marked(who, rows.Mark.SHAPE):
                self.scene.relieve(who, other)
        span = laid.span[min(self.successes, len(laid.span)) - 1]
        rounds, lasts = (span, None) if isinstance(span, int) else (None, span)
        bonuses = {name: self._amount(each) for name, each in laid.bonuses.items()}
        bonuses |= {trait: dots - who.sheet[trait] for trait, dots in laid.ratings.items()}
        row, by = self.cast.row, self.cast.by
        secret = by.npc and row.subtle and not laid.evident
        modifier = self._amount(laid.modifier)
        effect = Effect(laid.name, rounds, modifier, lasts=lasts, source=by.name, bonuses=bonuses, secret=secret)
        told_already = laid.on_user and laid.name == row.id and lasts is Lasts.SCENE
        if secret or told_already:
            beast.mark(self.scene, who, effect)
        else:
            self.scene.afflict(who, effect)

    def _sap(self, outcome: rows.Sap, who: Fighter) -> None:
        if points := min(self._amount(outcome.points), who.sheet.willpower_left):
            who = self.scene.write(who, replace(who.sheet, willpower_spent=who.sheet.willpower_spent + points))
            note(self.scene, PowerNote.WILLPOWER_LOST, who, points)
        if outcome.then and not who.sheet.willpower_left:
            self._lay(outcome.then, who)

    def _wear(self, outcome: rows.Wear, who: Fighter) -> None:
        """The successes so far are kept in an effect that has the power's name."""
        name, by = self.cast.row.id, self.cast.by
        held = (each for each in who.effects if (each.name, each.source) == (name, by.name))
        so_far = self.successes + sum(each.bonuses.get(_PROGRESS, 0) for each in held)
        if so_far >= max(who.sheet[outcome.goal], 1) * self.cast.multiple:
            self._lay(outcome.then, self.scene.put(who.without(name)))
        else:
            lasts = outcome.then.span[0]
            assert isinstance(lasts, Lasts)
            self.scene.afflict(who, Effect(name, lasts=lasts, source=by.name, bonuses={_PROGRESS: so_far}))
            note(self.scene, PowerNote.PROGRESS, by, so_far)

    def _hold(self, outcome: rows.Hold, who: Fighter) -> None:
        if self.scene.fight.opened:
            let_go(self.scene, self.cast.by)
            turns = None if self.successes >= outcome.endless_from else self.successes - 1
            grip(self.scene, self.cast.by, Focus(self.cast.row.id, who.id, outcome.condition, turns))

    def _ignite(self, outcome: rows.Ignite, who: Fighter) -> None:
        """Set the target on fire. Between fights there are no turns, so the fire burns once."""
        scene, before = self.scene, who.sheet.stance.banes
        fire = Bane("fire", outcome.levels, outcome.difficulty)
        if scene.fight.opened:
            scene.restance(who, banes=(*(each for each in before if each.source != fire.source), fire))
            scene.notice(Deed.EXPOSED, who, fire.levels, fire.source, str(fire.difficulty))
        else:
            banes.burn(scene, scene.restance(who, banes=(fire,)))
            scene.restance(who, banes=before)

    def _provoke(self, outcome: rows.Provoke, who: Fighter) -> None:
        if outcome.difficulty:
            beast.provoke(self.scene, who, outcome.check, outcome.difficulty)
        else:
            beast.loose(self.scene, who, outcome.check)

    def _pass_frenzy(self, outcome: rows.PassFrenzy, who: Fighter) -> None:
        scene, by = self.scene, self.cast.by
        if self.successes < outcome.chosen_from:
            near = (each for each in scene.fight.combatants if each.id != by.id and not each.fled)
            awake = [each for each in near if each.sheet.status is Status.ACTIVE] or [who]
            who = pick(scene.dice, "victim", awake)
        scene.relieve(by, "frenzy")
        beast.loose(scene, who, "frenzy")

    def _summon(self, outcome: rows.Summon, by: Fighter) -> None:
        fight, dots = self.scene.fight, by.sheet[outcome.trait]
        stamina, fortitude = by.sheet.written("stamina"), by.sheet.written("fortitude")
        traits = {"strength": dots, "dexterity": dots, "stamina": stamina, "fortitude": fortitude}
        # A ghoul soaks as a vampire does, and needs no blood to stay up.
        sheet = Sheet(kind=Kind.GHOUL, blood=0, traits=traits, weapons=(outcome.weapon,), boxes=outcome.boxes)
        count = min(self.successes, MAX_COMBATANTS - len(fight.combatants)) if fight.round else 0
        for name in numbered(fight, f"{outcome.sign} {by.name}", count):
            Join(name, sheet, by.side, npc=True, at=arrival(self.scene.rules, fight, by.side)).play(self.scene)


def kill(scene: Scene, who: Fighter) -> None:
    sheet = scene.now(who).sheet
    change_health(scene, who, replace(sheet, dead=True, damage=Track(lethal=BOXES)))


def grip(scene: Scene, by: Fighter, held: Focus) -> None:
    """Two of the victim's turns outlast the user's next, at whose end it is let go unless kept up."""
    scene.restance(by, focus=held)
    scene.afflict(scene.fight[held.target], Effect(held.condition, 2, source=by.name))
