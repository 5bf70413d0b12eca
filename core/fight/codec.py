"""Fights, sheets, steps and events as JSON, and back."""

import json
from dataclasses import fields
from functools import cache, partial
from typing import Any

from core.fight.contract import AnyRuleset, Step
from core.fight.events import EVENTS, Event
from core.fight.groups import AllAttack, Group
from core.fight.roster import ROSTER_STEPS, Edit, Join
from core.fight.rulings import RULING_STEPS
from core.fight.state import AnyFight
from core.fight.turns import End, Expect, Next, NextRound
from core.refusal import Refusal, Why, require
from core.sheet.form import FOR_FILE
from core.sheet.sheet import Sheet
from core.value import adapter, read

Json = dict[str, Any]

# `with` is a keyword in Python.
_RENAMED = {"with": "with_"}


@cache
def step_types(rules: AnyRuleset) -> dict[str, type[Step]]:
    shared: tuple[type[Step], ...] = (Next, NextRound, Expect, End, Group, AllAttack, *ROSTER_STEPS, *RULING_STEPS)
    return {kind.do: kind for kind in (*shared, *rules.steps)}


@cache
def event_types(rules: AnyRuleset) -> dict[str, type[Event]]:
    return {kind.__name__: kind for kind in (*EVENTS, rules.notice, *rules.events)}


def read_json(data: bytes | str) -> Json:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        raise Refusal(Why.NOT_JSON) from None
    require(isinstance(document, dict), Why.NOT_JSON)
    return dict(document)


def dump_fight(rules: AnyRuleset, fight: AnyFight) -> str:
    return adapter(rules.fight_type).dump_json(fight).decode()


def load_fight(rules: AnyRuleset, stored: str) -> AnyFight:
    fight: AnyFight = adapter(rules.fight_type).validate_json(stored)
    return fight


def dump_sheet(sheet: Sheet) -> Json:
    return dict(adapter(type(sheet)).dump_python(sheet, mode="json"))


def load_sheet(rules: AnyRuleset, stored: Json) -> Any:
    return adapter(type(rules.form.blank)).validate_python(stored)


def write_sheet(sheet: Sheet) -> Json:
    """For a file: catalogue gear by id, and nothing empty that absence would say as well."""
    dump = partial(adapter(type(sheet)).dump_python, sheet, mode="json", context=FOR_FILE, exclude={"stance"})
    plain = {key: value for key, value in dump().items() if value and isinstance(value, int | str)}
    return plain | dict(dump(exclude_defaults=True))


def read_sheet(rules: AnyRuleset, given: Json) -> Any:
    require("stance" not in given, Why.BAD_FIELD, field="stance")
    sheet = read(type(rules.form.blank), given)
    rules.form.check(sheet)
    return sheet


def dump_event(event: Event) -> Json:
    return {"event": type(event).__name__, **adapter(type(event)).dump_python(event, mode="json")}


def load_event(rules: AnyRuleset, stored: Json) -> Event:
    own = dict(stored)
    event: Event = adapter(event_types(rules)[own.pop("event")]).validate_python(own)
    return event


def write_step(step: Step) -> Json:
    written = adapter(type(step)).dump_python(step, mode="json", exclude_defaults=True, exclude={"sheet"})
    if isinstance(step, Join):
        written |= write_sheet(step.sheet)
    elif isinstance(step, Edit):
        written["sheet"] = write_sheet(step.sheet)
    return {"do": step.do, **{key.removesuffix("_"): value for key, value in written.items()}}


def read_step(rules: AnyRuleset, given: Json) -> Step:
    own = {_RENAMED.get(key, key): value for key, value in given.items()}
    do = own.pop("do", None)
    kind = step_types(rules).get(do) if isinstance(do, str) else None
    if kind is None:
        raise Refusal(Why.BAD_FIELD, field=f"do = {do!r}"[:80])
    if kind is Join:
        names = {field.name for field in fields(kind)} - {"sheet"}
        sheet = read_sheet(rules, {key: value for key, value in own.items() if key not in names})
        own = {key: value for key, value in own.items() if key in names} | {"sheet": sheet}
    elif kind is Edit:
        require(isinstance(own.get("sheet"), dict), Why.BAD_FIELD, field="sheet")
        own["sheet"] = read_sheet(rules, own["sheet"])
    step: Step = read(kind, own)
    return step
