"""The fight record: combatants, then steps with their dice. It replays through the same rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from core.dice.source import Faces, ListedDice
from core.fight.codec import Json, read_step, write_step
from core.fight.contract import AnyRuleset, Attack
from core.fight.distance import NoWay
from core.fight.engine import Played, apply, new_fight
from core.fight.groups import Group
from core.fight.revisions import REVISION
from core.fight.roster import ROSTER_STEPS, HouseRule, Join, Unaware
from core.fight.state import AnyFight, Setting
from core.refusal import Refusal, Why, require
from core.value import Value, read

VERSION = 1


class _Record(Value):
    format: Literal["roundkeeper-fight"]
    version: Literal[1]
    ruleset: str
    revision: Annotated[int, Field(ge=1)] = 1
    house_rules: dict[str, Setting] = field(default_factory=dict)
    combatants: tuple[Json, ...] = ()
    steps: tuple[Any, ...] = ()
    about: Any = None
    expect: Any = None


class BrokenRecord(Exception):
    """`step` counts from 1, and is 0 for a fault outside the steps."""

    def __init__(self, step: int, refusal: Refusal) -> None:
        super().__init__(step, refusal)
        self.step = step
        self.refusal = refusal


@dataclass(frozen=True)
class Replay:
    rules: AnyRuleset
    played: list[Played]
    fight: AnyFight

    def outcome(self) -> Json:
        fight = self.fight
        return {
            "round": fight.round,
            "turn": fight.actor.name if fight.actor else None,
            "order": [who.name for who in fight.combatants] if fight.round else [],
            "combatants": {
                who.name: self.rules.outcome(who) | self.rules.relations(fight, who) | {"at": who.at}
                for who in fight.combatants
            },
        }


def require_known_version(document: Json, known: int) -> None:
    version = document.get("version")
    require(not isinstance(version, int) or version <= known, Why.NEWER_FORMAT)


def write_played(played: Played) -> Json:
    return write_step(played.step) | ({"dice": played.dice} if played.dice else {})


def _replay_step(rules: AnyRuleset, fight: AnyFight, written: Any) -> Played:
    require(isinstance(written, dict), Why.BAD_FIELD, field="steps")
    own = dict(written)
    dice = ListedDice(read(dict[str, Faces], {"dice": own.pop("dice", {})})["dice"])
    step = read_step(rules, own)
    if isinstance(step, Attack) and fight.has_distances:
        for option in step.worked_out:
            require(option not in own.get("options", ()), NoWay.WORKED_OUT, key=option)
    played = apply(rules, fight, step, dice)
    dice.require_spent()
    return played


def replay(rulesets: Mapping[str, AnyRuleset], document: Json) -> Replay:
    number = 0
    try:
        require_known_version(document, VERSION)
        record: _Record = read(_Record, document)
        require(record.ruleset in rulesets, Why.BAD_FIELD, field=f"ruleset = {record.ruleset[:40]!r}")
        require(record.revision <= REVISION, Why.NEWER_FORMAT)
        rules = rulesets[record.ruleset]
        fight = new_fight(rules, {}, record.revision)
        for rule, value in record.house_rules.items():
            fight = apply(rules, fight, HouseRule(rule, value), ListedDice({})).fight
        for combatant in record.combatants:
            fight = _replay_step(rules, fight, {**combatant, "do": Join.do}).fight
        played = []
        for written in record.steps:
            number += 1
            played.append(_replay_step(rules, fight, written))
            fight = played[-1].fight
    except Refusal as refusal:
        raise BrokenRecord(number, refusal) from None
    return Replay(rules, played, fight)


def write_record(
    rules: AnyRuleset, house_rules: Mapping[str, Setting], steps: Sequence[Json], revision: int = REVISION
) -> Json:
    """The comings and goings of the lobby are folded into the list of combatants."""
    fight = new_fight(rules, house_rules, revision)
    folded = 0
    while folded < len(steps) and any(steps[folded]["do"] == kind.do for kind in (*ROSTER_STEPS, Group)):
        fight = _replay_step(rules, fight, steps[folded]).fight
        folded += 1
    joins = (
        write_step(Join(who.name, who.lasting_sheet(), who.side, who.npc, group=who.group, at=who.at))
        for who in fight.combatants
    )
    return {
        "format": "roundkeeper-fight",
        "version": VERSION,
        "ruleset": rules.id,
        "revision": revision,
        "house_rules": fight.house_rules,
        "combatants": [{key: value for key, value in join.items() if key != "do"} for join in joins],
        "steps": [*([write_step(Unaware(fight.unaware))] if fight.unaware else []), *steps[folded:]],
    }
