"""Auto for release 0.1, which had none. `fights.py` runs this with that release's `core`, so it uses nothing newer."""

from contextlib import suppress
from functools import cache
from math import inf
from random import Random

from core.dark_heresy.firearms import ClearJam, Reload
from core.dark_heresy.options import Mode
from core.dice.source import RandomDice
from core.fight import declaring
from core.fight.engine import apply, is_legal
from core.fight.turns import Next
from core.refusal import Refusal

MODES = {
    "vampire": [{}],
    "dark_heresy": [{"mode": each} for each in (Mode.STANDARD, Mode.SEMI_AUTO, Mode.FULL_AUTO, Mode.MULTIPLE)],
}


def _mending(by, key):
    weapon = by.sheet.arsenal.get(key)
    if key in by.sheet.jammed:
        return ClearJam(by.name, key)
    return Reload(by.name, key) if weapon and weapon.clip and not by.sheet.rounds(weapon) else None


def player(rules, lobby):
    """Plays a fight out as Auto does, and returns its rounds. Weapons are ranked once for all fights."""
    started = apply(rules, lobby, rules.start(), RandomDice(Random(0))).fight

    @cache
    def ranked(name, target):
        fight = started
        while fight.actor.name != name:
            fight = apply(rules, fight, Next(), None).fight
        attacks = {}
        for weapon in rules.weapons(fight.actor):
            for mode in MODES[rules.id]:
                with suppress(Refusal):
                    attack = next(iter(rules.proposals(fight, fight.actor, target, weapon))).set(**mode)
                    odds = attack.with_odds(fight)
                    # The release has no mean for flame, which Auto prefers, nor for a grenade, which it does not.
                    attacks[attack] = inf if odds.to_hit is None else odds.mean_damage or 0
        return sorted(attacks, key=attacks.get, reverse=True)

    def choose(fight, able, random):
        if fight.question:
            choices = rules.choices(fight)
            reacting = choices[0].step.do == "react"
            return (max(choices, key=lambda choice: choice.chance or 0) if reacting else choices[-1]).step
        by = fight.actor
        enemies = [who for who in able if who.side != by.side]
        kept = [who for who in enemies if by.last_attack and by.last_attack.target == who.id]
        for attack in ranked(by.name, random.choice(kept or enemies).name):
            if declaring.is_legal(fight, attack):
                return attack
            if rules.id == "dark_heresy" and (step := _mending(by, attack.weapon)) and is_legal(rules, fight, step):
                return step
        return Next()

    def play(random):
        dice = RandomDice(random)
        fight = apply(rules, lobby, rules.start(), dice).fight
        while True:
            able = [who for who in fight.combatants if who.sheet.status == "active" and rules.standing(who)]
            if not fight.question and (len({who.side for who in able}) < 2 or fight.round > 50):
                return fight.round
            fight = apply(rules, fight, rules.automatic(fight) or choose(fight, able, random), dice).fight

    return play
