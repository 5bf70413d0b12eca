"""Store the cards that release 0.1 left open as later ones are stored, and drop two columns that only it used."""

import html
import json
from typing import Any

Draft = dict[str, Any]


def _buttons(keyboard: str) -> list[tuple[str, str, list[str]]]:
    """The label, verb and arguments of each. A button's data is `format:card:version:verb:arguments`."""
    found = []
    for row in json.loads(keyboard):
        for button in row:
            if "callback_data" in button:
                verb, *args = button["callback_data"].split(":")[3:]
                found.append((button["text"], verb, args))
    return found


def _screen(place: str, draft: Draft, text: str, keyboard: str) -> tuple[str, Draft]:
    """0.1 kept several screens in one state, and only their buttons tell them apart."""
    buttons = _buttons(keyboard)
    verbs = {verb for _, verb, _ in buttons}
    match place:
        case "adjusting":
            options = {args[0] for _, verb, args in buttons if verb in ("set", "option")}
            if verbs == {"set", "back"} and len(options) == 1:
                return "option_values", draft | {"option": options.pop()}
            if options:
                return "rare_options", draft
            return "further_targets" if "roll" in verbs else "weapons", draft
        case "choice":
            choices = [(label, draft["alternatives"][int(args[0])]) for label, _, args in buttons]
            return "which", draft | {"question": html.unescape(text), "choices": choices}
        case "settings" if "house_rule" in verbs:
            return "house_rules", draft
        case "volley" if draft["volley"]:
            return "declaring", {"attack": draft["volley"]}
        case "volley":
            return "targets", {"group": True}
    return place, draft


def _ambush(draft: Draft, fight: str) -> Draft:
    """0.1 stored who was unticked. Now the draft lists who is ticked."""
    spared = draft.pop("spared", [])
    listed = draft.get("listed")
    if listed is None:
        listed = [who["id"] for who in json.loads(fight).get("combatants", [])]
    return draft | {"listed": [who for who in listed if who not in spared]}


def up(migrator: Any, db: Any) -> None:
    def run(sql: str, *values: object) -> Any:
        return db.execute_sql(sql.replace("?", db.param), values)

    def store(card: int, place: str, draft: Draft) -> None:
        written = json.dumps(draft, ensure_ascii=False, separators=(",", ":"))
        run("UPDATE card SET place = ?, draft = ? WHERE id = ?", place, written, card)

    shared = """SELECT card.id, place, draft, text, keyboard FROM card JOIN message ON message.id = message_id
        WHERE place IN ('adjusting', 'choice', 'settings', 'volley')"""
    for card, place, draft, text, keyboard in run(shared).fetchall():
        store(card, *_screen(place, json.loads(draft), text, keyboard))

    ambushes = "SELECT card.id, draft, state FROM card JOIN fight ON fight.id = card.fight_id WHERE place = 'catching'"
    for card, draft, fight in run(ambushes).fetchall():
        store(card, "catching", _ambush(json.loads(draft), fight))

    run("UPDATE card SET kind = 'table_menu' WHERE place = 'resting'")
    # Migration 0004 has emptied the first. A waiting update is handled from its start, and asks its question again.
    run('ALTER TABLE tap DROP COLUMN "before"')
    run("ALTER TABLE errand DROP COLUMN question")
