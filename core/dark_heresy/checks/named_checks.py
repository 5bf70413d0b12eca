"""The named checks, each with its consequence, and the Fear test that a fight offers."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from core.dark_heresy.checks import fear, madness
from core.dark_heresy.checks.d100 import roll_test
from core.dark_heresy.checks.insanity_scales import Mind, Reprieve
from core.dark_heresy.checks.madness_events import FearFaced, TakenBack
from core.dark_heresy.combat.decisions import Fight
from core.dark_heresy.combat.turn import Scene, spend_fate
from core.dark_heresy.combat.wounds import steady
from core.dark_heresy.events import Tested
from core.dark_heresy.sheet.sheet import Fighter, Status
from core.fight.contract import Choice, Step
from core.fight.events import Who
from core.fight.revisions import Since
from core.fight.sums import Sum
from core.frozen import replace
from core.refusal import Refusal, Why, require

Modifiers = tuple[tuple[str, int], ...]


class NamedCheck(NamedTuple):
    # Given the rating, and the modifiers that were asked for.
    terms: Callable[[Fighter, int, Modifiers], Sum]
    # Given the rating and the degrees of failure. Mutation has none, since its second test decides.
    failure: Callable[[Scene, Fighter, int, int], None] | None = None
    is_fear: bool = False


NAMED_CHECKS = {
    "fear": NamedCheck(
        lambda who, rating, modifiers: fear.fear_terms(who, rating, *modifiers),
        lambda scene, who, rating, degrees: fear.give_way(scene, who, degrees),
        is_fear=True,
    ),
    "warp_fear": NamedCheck(
        lambda who, rating, modifiers: fear.fear_terms(who, rating, *modifiers),
        lambda scene, who, rating, degrees: fear.give_way(scene, who, degrees, warp=rating),
        is_fear=True,
    ),
    "trauma": NamedCheck(
        lambda who, rating, modifiers: madness.trauma_terms(who, *modifiers),
        lambda scene, who, rating, degrees: madness.suffer_trauma(scene, who, degrees),
    ),
    "malignancy": NamedCheck(
        lambda who, rating, modifiers: madness.malignancy_terms(who, *modifiers),
        lambda scene, who, rating, degrees: madness.suffer_malignancy(scene, who),
    ),
    "mutation": NamedCheck(lambda who, rating, modifiers: madness.mutation_terms(who, *modifiers)),
}
_OF_THE_WARP = ("daemonic", "warp_instability")


def _mind(who: Fighter) -> Mind:
    sheet, stance = who.sheet, who.sheet.stance
    return Mind(
        sheet.insanity, sheet.corruption, sheet.traits, sheet.malignancies, sheet.mutation_tests,
        tuple(replace(each, fresh=False) for each in who.effects), stance.traumas, stance.dropped,
    )  # fmt: skip


def stands(who: Fighter, reprieve: Reprieve | None) -> bool:
    return reprieve is not None and _mind(who) == reprieve.after


def take_back(scene: Scene, who: Fighter, reprieve: Reprieve) -> None:
    require(stands(scene.now(who), reprieve), Why.NO_RETRY)
    was = reprieve.before
    scene.put(replace(scene.now(who), effects=was.effects))
    scene.restance(who, traumas=was.traumas, dropped=was.dropped, fear_test=None)
    scene.amend(
        who, insanity=was.insanity, corruption=was.corruption, traits=was.traits,
        malignancies=was.malignancies, mutation_tests=was.mutation_tests,
    )  # fmt: skip
    scene.tell(TakenBack(Who.of(who)))


def has_faith(who: Fighter, check: str) -> bool:
    """Whether Unshakeable Faith gives a free re-roll of this test. Fate then cannot roll it a third time."""
    return NAMED_CHECKS[check].is_fear and "unshakeable_faith" in who.sheet.talents


def conclude(scene: Scene, who: Fighter, check: str, rating: int, result: Tested) -> Reprieve | None:
    """Apply the result. Returns what Fate would need to take it back, where it may."""
    row, before = NAMED_CHECKS[check], _mind(scene.now(who))
    if row.is_fear and scene.fight.round:
        scene.restance(who, fear_faced=max(rating, scene.now(who).sheet.stance.fear_faced))
    if result.passed or row.failure is None:
        return None
    row.failure(scene, scene.now(who), rating, result.degrees or 0)
    if who.npc or has_faith(who, check):
        return None
    return Reprieve(check, rating, result.terms, before, _mind(scene.now(who)))


def face_fear(scene: Scene, who: Fighter, rating: int, *, warp: bool) -> None:
    """Test at once, unless they are immune."""
    who, check = scene.now(who), "warp_fear" if warp else "fear"
    if fear.immunity(who, rating):
        return
    result = roll_test(scene, who, f"fear:{who.name}", "fear", fear.fear_terms(who, rating))
    if not result.passed and has_faith(who, check):
        result = roll_test(scene, who, f"fear:{who.name}", "unshakeable_faith", result.terms)
    reprieve = conclude(scene, who, check, rating, result)
    if scene.fight.round and who.sheet.fate_left:
        scene.restance(who, fear_test=reprieve)


def _still_to_face(fight: Fight, source: Fighter) -> list[Fighter]:
    rating = fear.fear_rating(source)
    if fight.revision < Since.FEAR_IN_FIGHTS or not fight.round or not rating or source.sheet.dead or source.fled:
        return []
    awake = (who for who in fight.combatants if who.sheet.status is Status.ACTIVE and not who.has("helpless"))
    foes = (who for who in awake if who.side != source.side and not who.fled)
    return [who for who in foes if who.sheet.stance.fear_faced < rating and not fear.immunity(who, rating)]


def _of_the_warp(who: Fighter) -> bool:
    return any(trait in who.sheet.creature_traits for trait in _OF_THE_WARP)


class Frighten(Step):
    """Make each enemy test Fear who has not yet faced so high a rating in this fight."""

    do = "frighten"
    by: str

    def play(self, scene: Scene) -> None:
        source = scene.fight.named(self.by)
        foes = _still_to_face(scene.fight, source)
        require(foes, Why.NOTHING_TO_CHANGE)
        scene.tell(FearFaced(Who.of(source)))
        for who in foes:
            face_fear(scene, who, fear.fear_rating(source), warp=_of_the_warp(source))
            if scene.now(who).sheet.insanity > who.sheet.insanity:
                steady(scene, source)


class FateOnFear(Step):
    """Re-roll a failed Fear test with Fate. It is allowed until one's own turn next begins or ends."""

    do = "fate_on_fear"
    by: str

    def play(self, scene: Scene) -> None:
        who = scene.fight.named(self.by)
        reprieve = who.sheet.stance.fear_test
        if reprieve is None or who.sheet.dead:
            raise Refusal(Why.NO_RETRY)
        spend_fate(scene, who)
        take_back(scene, who, reprieve)
        result = roll_test(scene, who, f"fear:{who.name}", "fear", reprieve.terms)
        conclude(scene, who, reprieve.check, reprieve.rating, result)


def may_reroll(who: Fighter) -> bool:
    return bool(who.sheet.fate_left) and stands(who, who.sheet.stance.fear_test)


def _fearsome(fight: Fight) -> list[Fighter]:
    """Those whom somebody has yet to face, the most fearsome last."""
    sources = (who for who in fight.combatants if _still_to_face(fight, who))
    return sorted(sources, key=lambda who: (fear.fear_rating(who), _of_the_warp(who), -who.id))


def worst_fright(fight: Fight) -> Frighten | None:
    sources = _fearsome(fight)
    return Frighten(sources[-1].name) if sources else None


def interjections(fight: Fight) -> Iterator[Choice]:
    """A Fear test from each side's most fearsome member, and Fate re-rolls of failed tests."""
    for source in {who.side: who for who in _fearsome(fight)}.values():
        yield Choice("frighten", Frighten(source.name), about=Who.of(source))
    for who in filter(may_reroll, fight.combatants):
        yield Choice("fate_on_fear", FateOnFear(who.name), about=Who.of(who))
