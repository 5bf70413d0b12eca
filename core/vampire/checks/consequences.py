"""What each named check does to the sheet."""

from collections.abc import Callable, Collection, Mapping

from core.chronicle.checks import INITIATIVE, UNCHANGED, Check, Checks, Prospect, Settings
from core.dice.odds import at_least
from core.dice.source import Dice
from core.fight.events import Event, Who
from core.fight.sums import total
from core.frozen import replace
from core.refusal import require
from core.sheet.form import MAX_ITEMS
from core.sheet.sheet import Effect, Lasts
from core.vampire.checks import beast, checks, named_checks
from core.vampire.checks.beast import follow
from core.vampire.checks.beast_events import Aftermath, Followed, Foregone
from core.vampire.checks.bonds import DEFIANT
from core.vampire.checks.checks import Checked
from core.vampire.checks.named_checks import DEFIANCE, DEGENERATION, FRENZY, RATED, NoNamedCheck
from core.vampire.checks.odds import old_odds
from core.vampire.combat.blood import MORTAL_BLOOD, SAFE_TO_LOSE
from core.vampire.combat.turn import Scene, less_willpower
from core.vampire.house_rules import BY_THE_BOOK
from core.vampire.sheet.health import Track
from core.vampire.sheet.sheet import UNNAMED_DERANGEMENT, Fighter, Sheet
from core.vampire.sheet.traits import TRAITS

TO_STAY_AWAKE = 5


def _as_rolled(who: Fighter, check: Check) -> Fighter:
    """The roller as the check sees them. Degeneration ignores wounds and effects; Defiance is paid for first."""
    if check.traits[0] == DEGENERATION:
        return replace(who, sheet=replace(who.sheet, damage=Track()), effects=())
    return replace(who, sheet=less_willpower(who.sheet)) if check.traits[0] == DEFIANCE else who


def _lower(scene: Scene, who: Fighter, trait: str) -> None:
    sheet = scene.now(who).sheet
    old = sheet.written(trait)
    scene.amend(who, traits={**sheet.traits, trait: old - 1})
    hidden = sheet.unrevealed_in(trait)
    scene.tell(Followed(Who.of(who), Aftermath.DEGENERATED, (old, old - 1), trait, unrevealed=hidden))


def _degenerate(scene: Scene, who: Fighter, check: Check) -> None:
    outcome = beast.roll(scene, _as_rolled(who, check), check)
    scene.write(who, who.sheet)
    if outcome.passed:
        return follow(scene, who, Aftermath.REMORSE)
    _lower(scene, who, "humanity")
    if outcome.botch:
        _lower(scene, who, named_checks.plain(who, check).traits[0])
        scene.amend(who, derangements=(*scene.now(who).sheet.derangements, UNNAMED_DERANGEMENT)[:MAX_ITEMS])
        follow(scene, who, Aftermath.DERANGED)
    if not scene.now(who).sheet["humanity"]:
        follow(scene, who, Aftermath.WIGHT)
    return None


def _gorges(scene: Scene, who: Fighter) -> bool:
    """Whether a hungry hunter frenzies while feeding. One success lasts the meal, and only a botch outlasts it."""
    if who.has(FRENZY) or not who.sheet.hungry:
        return who.has(FRENZY)
    follow(scene, who, Aftermath.TEMPTED)
    outcome = beast.resist(scene, who, beast.TASTE)
    if outcome.botch:
        beast.loose(scene, who, FRENZY, named_checks.difficulty(who, beast.TASTE), botch=True)
    elif not outcome.passed and who.sheet.of_clan("gangrel"):
        follow(scene, who, Aftermath.BEAST_MARK)
    return not outcome.passed


def _hunt(scene: Scene, who: Fighter, check: Check) -> None:
    require(scene.fight.in_lobby, NoNamedCheck.NOT_IN_A_FIGHT)
    outcome = beast.roll(scene, who, check)
    if not outcome.passed:
        return follow(scene, who, Aftermath.TROUBLE if outcome.botch else Aftermath.FOUND_NOBODY)
    gorges = _gorges(scene, scene.now(who))
    sheet = scene.now(who).sheet
    blood = min(sheet.blood + (MORTAL_BLOOD if gorges else SAFE_TO_LOSE * outcome.score), sheet.limits.pool)
    scene.amend(who, blood=blood)
    return follow(scene, who, Aftermath.GORGED if gorges else Aftermath.HUNTED, sheet.blood, blood)


def _wake(scene: Scene, who: Fighter, check: Check) -> None:
    turns = beast.roll(scene, who, check).score
    if 0 < turns < TO_STAY_AWAKE:
        follow(scene, who, Aftermath.STIRS, turns)
    else:
        follow(scene, who, Aftermath.AWAKE if turns else Aftermath.SLEEPS)


def _defy(scene: Scene, who: Fighter, check: Check) -> None:
    needed = named_checks.drinks(who.sheet, check) + 1
    won = beast.roll(scene, _as_rolled(who, check), check).score >= needed
    follow(scene, who, Aftermath.DEFIED if won else Aftermath.OBEYS, needed, scene.now(who).sheet.willpower_left)
    if won:
        scene.afflict(who, Effect(DEFIANT, lasts=Lasts.SCENE) if scene.fight.in_lobby else Effect(DEFIANT, rounds=1))


def _compel(scene: Scene, who: Fighter, check: Check) -> None:
    lapse = Aftermath.ENTRANCED if who.sheet.of_clan("toreador") else Aftermath.INDULGES
    follow(scene, who, Aftermath.RESISTED if beast.roll(scene, who, check).passed else lapse)


_CONSEQUENCES: dict[str, Callable[[Scene, Fighter, Check], None]] = {
    named_checks.FRENZY: beast.face,
    named_checks.ROTSCHRECK: beast.face,
    named_checks.HUNT: _hunt,
    named_checks.DEGENERATION: _degenerate,
    named_checks.WAKING: _wake,
    named_checks.DEFIANCE: _defy,
    named_checks.COMPULSION: _compel,
}


def _plain(who: Fighter, check: Check) -> tuple[Fighter, Check]:
    if not check.traits or check.traits[0] not in named_checks.ROWS:
        return who, check
    named_checks.require_possible(who, check)
    return _as_rolled(who, check), named_checks.plain(who, check)


class VampireChecks(Checks[Sheet]):
    """The plain checks, and the named ones on top of them."""

    pools = True
    named = tuple(named_checks.ROWS)
    rated = RATED

    def traits(self, sheet: Sheet) -> Collection[str]:
        return (*TRAITS, checks.SOAK, checks.PATH, *sheet.extras, *self.named)

    def numbers(self, sheet: Sheet, house_rules: Settings = UNCHANGED) -> Mapping[str, int]:
        initiative = total(checks.initiative_sum(sheet, {**BY_THE_BOOK, **house_rules}))
        return {trait: sheet.rolled(trait) for trait in (*TRAITS, *sheet.extras)} | {INITIATIVE: initiative}

    def _foregone(self, who: Fighter, check: Check) -> bool | None:
        return beast.by_instinct(who, check) if self.name_of(check) else None

    def variants(self, who: Fighter, check: Check, house_rules: Settings = UNCHANGED) -> list[Check]:
        name, found = self.name_of(check), checks.variants(*_plain(who, check), house_rules)
        if self._foregone(who, check) is not None:
            return [check]
        may_spend = not name or named_checks.takes_willpower(who.sheet, name)
        return [
            replace(check, willpower=each.willpower, expert=each.expert)
            for each in found
            if may_spend or not each.willpower
        ]

    def roll(self, who: Fighter, check: Check, dice: Dice, house_rules: Settings = UNCHANGED) -> tuple[Checked, Sheet]:
        return checks.roll(who, check, dice, house_rules)

    def make(self, scene: Scene, who: Fighter, check: Check) -> None:
        if name := self.name_of(check):
            named_checks.require_possible(who, check)
            _CONSEQUENCES[name](scene, who, check)
        else:
            super().make(scene, who, check)

    def odds(self, who: Fighter, check: Check, house_rules: Settings = UNCHANGED) -> Event:
        odds, calm = checks.odds(*_plain(who, check), house_rules), self._foregone(who, check)
        return odds if calm is None else Foregone(calm)

    def prospect(self, who: Fighter, check: Check, house_rules: Settings = UNCHANGED) -> Prospect:
        odds, calm = checks.odds(*_plain(who, check), house_rules), self._foregone(who, check)
        if calm is not None:
            return Prospect(0, float(calm))
        size, to_pass = total(odds.pool), odds.successes[0]
        if self.name_of(check) == DEFIANCE:
            to_pass = at_least(old_odds(max(size, 0), odds.difficulty), named_checks.drinks(who.sheet, check) + 1)
        return Prospect(size, to_pass, odds.botch)
