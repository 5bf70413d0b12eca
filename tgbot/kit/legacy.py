"""Cards and buttons that release 0.1 left in chats."""

from collections import Counter

from markupsafe import Markup

from tgbot.kit.buttons import Button, Tap
from tgbot.kit.screens import Screen
from tgbot.storage.models import Card


def _shown(card: Card) -> list[tuple[str, Tap]]:
    taps = ((each["text"], Tap.read(each.get("callback_data"))) for row in card.message.keyboard for each in row)
    return [(label, tap) for label, tap in taps if tap]


def upgraded(card: Card) -> Card:
    """0.1 kept several screens in one state, and only their buttons tell them apart."""
    if card.place == "resting":
        card.kind = "table_menu"
    if card.place not in ("adjusting", "choice", "settings", "volley"):
        return card
    shown, draft = _shown(card), card.draft
    verbs = {tap.verb for _, tap in shown}
    options = {tap.args[0] for _, tap in shown if tap.verb in ("set", "option")}
    match card.place:
        case "adjusting" if verbs == {"set", "back"} and len(options) == 1:
            card.place, card.draft = "option_values", draft | {"option": options.pop()}
        case "adjusting":
            card.place = "rare_options" if options else "further_targets" if "roll" in verbs else "weapons"
        case "choice":
            choices = [(label, draft["alternatives"][int(tap.args[0])]) for label, tap in shown]
            card.place, card.draft = (
                "which",
                draft | {"question": Markup(card.message.text).unescape(), "choices": choices},
            )
        case "settings" if "house_rule" in verbs:
            card.place = "house_rules"
        case "volley" if draft["volley"]:
            card.place, card.draft = "declaring", {"attack": draft["volley"]}
        case "volley":
            card.place, card.draft = "targets", {"group": True}
    return card


def meaning(card: Card, tap: Tap, screen: Screen) -> Button | None:
    """Some of 0.1's buttons carry a position in a list. One is certain only if that list still reads the same."""
    listed = {each: label for label, each in _shown(card) if each.verb == tap.verb}
    now = [each for row in screen.rows for each in row]
    labels = Counter(each.label for each in now)
    if tap not in listed or any(labels[label] != 1 for label in listed.values()):
        return None
    return next((each.action for each in now if each.label == listed[tap] and isinstance(each.action, Button)), None)
