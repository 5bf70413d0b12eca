"""Building an attack before it is rolled: targets, weapons and options that are legal now."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from core.fight.contract import AnyRuleset, Attack
from core.fight.distance import NoWay, apart, is_too_far
from core.fight.state import AnyCombatant, AnyFight, Setting
from core.frozen import replace
from core.refusal import Refusal, Why, require


def is_legal(fight: AnyFight, attack: Attack) -> bool:
    try:
        attack.declared(fight)
    except Refusal:
        return False
    return True


def _likeliest_weapons(rules: AnyRuleset, by: AnyCombatant) -> Iterator[str]:
    if by.last_attack:
        yield by.last_attack.weapon
    weapons = rules.weapons(by)
    yield from weapons
    # A spent grenade ranks below bare hands, and its refusal must not be the last word.
    yield from (each for each in weapons[:-1] if each == "unarmed")


def setting_key(option: str, value: Setting) -> str:
    """One word for an option with its value: `aim`, `aim_none`, `full_auto`."""
    if not value:
        return f"{option}_none"
    return option if value is True else str(value)


def _settings(rules: AnyRuleset, fight: AnyFight, attack: Attack) -> dict[str, tuple[str, Setting]]:
    offered = rules.options(fight, attack)
    return {setting_key(option, value): (option, value) for option, values in offered.items() for value in values}


def _with_settings(rules: AnyRuleset, fight: AnyFight, attack: Attack, keys: Collection[str]) -> Attack:
    """Refuses two values of one option, and a setting that another one rules out."""
    offered = _settings(rules, fight, attack)
    given: dict[str, Setting] = {}
    for key in keys:
        require(key in offered and offered[key][0] not in given, Why.BAD_OPTION, key=key.removesuffix("_none"))
        option, value = offered[key]
        given[option] = value
    attack = attack.set(**given)
    left = _settings(rules, fight, attack)
    for key in keys:
        require(key in left or key.endswith("_none"), Why.BAD_OPTION, key=key)
    return attack


def declare(
    rules: AnyRuleset,
    fight: AnyFight,
    by: AnyCombatant,
    target: str,
    weapon: str | None = None,
    metres: int | None = None,
    settings: Collection[str] = (),
) -> Attack:
    """The likeliest legal attack: with the weapon named, or else the last one used, or else the best."""
    if metres is not None and fight.has_distances:
        actual = apart(by, fight.named(target))
        require(metres == actual, NoWay.ELSEWHERE, name=target, metres=actual)
        metres = None
    refusals = []
    for each in [weapon] if weapon else _likeliest_weapons(rules, by):
        for proposal in rules.proposals(fight, by, target, each):
            try:
                attack = _with_settings(rules, fight, proposal, settings) if settings else proposal
                if metres is not None:
                    measured = attack.at(fight, metres)
                    named = attack.distances(fight).keys() & settings
                    require(not named or measured.options == attack.options, Why.BAD_OPTION, key="metres")
                    attack = measured
                attack.declared(fight)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                return attack
    if weapon and not settings:
        refusals.sort(key=is_too_far)
    # Bare hands come last. They show what stops every attack, but never reach far, and have few options.
    raise refusals[-1 if metres is None and not settings else 0]


def again(rules: AnyRuleset, fight: AnyFight, by: AnyCombatant) -> Attack | None:
    last = by.last_attack
    target = last and fight.get(last.target)
    if not last or not target:
        return None
    proposal = next(iter(rules.proposals(fight, by, target.name, last.weapon)))
    attack = proposal.set(**last.options).repeated().afresh(fight)
    return attack if is_legal(fight, attack) else None


def chosen(rules: AnyRuleset, fight: AnyFight, attack: Attack) -> dict[str, Setting]:
    """The options that set an attack apart from the plainest one with its weapon, the modifier aside."""
    by = replace(fight.named(attack.by), last_attack=None)
    plainest = next(iter(rules.proposals(fight, by, attack.target, attack.weapon))).from_nowhere()
    return _differences(rules, fight, attack, plainest)


def _differences(rules: AnyRuleset, fight: AnyFight, attack: Attack, other: Attack) -> dict[str, Setting]:
    ours, theirs = vars(attack.options), vars(other.options)
    offered = (option for option, values in rules.options(fight, attack).items() if values)
    return {option: ours[option] for option in offered if ours[option] != theirs[option]}


def rearm(rules: AnyRuleset, fight: AnyFight, attack: Attack, weapon: str) -> Attack:
    """The attack with another weapon, and with every change made to it that this weapon allows."""
    by = fight.named(attack.by)
    changes = _differences(rules, fight, attack, declare(rules, fight, by, attack.target, attack.weapon))
    armed = declare(rules, fight, by, attack.target, weapon).set(modifier=attack.options.modifier)
    for option, value in changes.items():
        changed = armed.set(**{option: value})
        if value in rules.options(fight, armed).get(option, ()) and is_legal(fight, changed):
            armed = changed
    # With distances, who else is hit depends on the weapon.
    spread = armed if fight.has_distances else replace(armed, also=attack.also)
    return spread if is_legal(fight, spread) else armed


def _likeliest_first(rules: AnyRuleset, fight: AnyFight, by: AnyCombatant) -> list[AnyCombatant]:
    """Enemies before allies, and those on their feet before the fallen."""
    return sorted(fight.combatants, key=lambda who: (who.side == by.side, not rules.standing(who), who.id))


def targets(rules: AnyRuleset, fight: AnyFight, by: AnyCombatant) -> Iterator[AnyCombatant]:
    """Everyone who can be attacked."""
    for who in _likeliest_first(rules, fight, by):
        with suppress(Refusal):
            declare(rules, fight, by, who.name)
            yield who


def further_targets(rules: AnyRuleset, fight: AnyFight, attack: Attack) -> Iterator[AnyCombatant]:
    """Everyone else whom the attack could hit as well."""
    others = (who for who in _likeliest_first(rules, fight, fight.named(attack.by)) if who.name != attack.target)
    return (who for who in others if is_legal(fight, replace(attack, also=(who.name,))))


def weapons(rules: AnyRuleset, fight: AnyFight, attack: Attack) -> Iterator[Attack]:
    """The same attack with each weapon that could make it."""
    by = fight.named(attack.by)
    for weapon in rules.weapons(by):
        with suppress(Refusal):
            yield declare(rules, fight, by, attack.target, weapon).set(modifier=attack.options.modifier)


def options(rules: AnyRuleset, fight: AnyFight, attack: Attack) -> dict[str, list[Setting]]:
    """The options that offer a real choice, with their legal values."""
    legal = {
        option: [value for value in values if is_legal(fight, attack.set(**{option: value}))]
        for option, values in rules.options(fight, attack).items()
    }
    return {option: values for option, values in legal.items() if len(values) > 1}
