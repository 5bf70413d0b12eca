"""Our own export: one combatant of a fight record, under a heading."""

import json
from typing import Any

from core.fight.codec import Json, read_sheet, write_sheet
from core.fight.contract import AnyRuleset
from core.fight.record import require_known_version
from core.refusal import Why, require
from core.rulesets import RULESETS
from core.value import MAX_NAME
from tgbot.parsing.imported import Imported

FORMAT = "roundkeeper-sheet"
VERSION = 1
_NOT_ON_THE_SHEET = ("format", "version", "ruleset", "name", "side", "npc", "group", "conditions")


def write(rules: AnyRuleset, name: str, sheet: Any) -> bytes:
    document = {"format": FORMAT, "version": VERSION, "ruleset": rules.id, "name": name, **write_sheet(sheet)}
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()


def read(document: Json) -> Imported:
    require_known_version(document, VERSION)
    require(document.get("version") == VERSION, Why.BAD_FIELD, field="version")
    ruleset, name = document.get("ruleset", ""), document.get("name", "")
    require(isinstance(ruleset, str) and ruleset in RULESETS, Why.BAD_FIELD, field="ruleset")
    require(isinstance(name, str) and len(name) <= MAX_NAME, Why.BAD_NAME, limit=MAX_NAME)
    fields = {key: value for key, value in document.items() if key not in _NOT_ON_THE_SHEET}
    return Imported(ruleset, name.strip(), read_sheet(RULESETS[ruleset], fields))
