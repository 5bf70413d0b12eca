"""A power's card kept its screen in the draft. Now each screen is a state, shared with attacks."""

import json
from typing import Any

_PREFIXES = {"power_in_a_fight": "", "power": "use_"}
_STATES = {
    "power": "powers",
    "target": "power_targets",
    "further_targets": "further_targets",
    "declaration": "declaring",
    "values": "option_values",
    "risk": "declaring",
}


def up(migrator: Any, db: Any) -> None:
    def run(sql: str, *values: object) -> Any:
        return db.execute_sql(sql.replace("?", db.param), values)

    for card, place, draft in run("SELECT id, place, draft FROM card WHERE place IN (?, ?)", *_PREFIXES).fetchall():
        stored = json.loads(draft)
        stage = stored.pop("stage", "power")
        # Secretly held only as far as the question of a risk.
        stored["secretly"] = stage == "risk" and stored.get("secretly", False)
        written = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
        run("UPDATE card SET place = ?, draft = ? WHERE id = ?", _PREFIXES[place] + _STATES[stage], written, card)
