"""The features. Their order is that of the command menu, and of the claims on what is typed in private."""

from importlib import import_module

from tgbot.cards import approval, edits, encounter, fate, fight, greeting, improvising, party, roll_builder, sheet
from tgbot.kit import Feature, choices

_FEATURES = (
    "rolls",
    "asking",
    "secret",
    "saved_rolls",
    "contests",
    "party",
    "ledger",
    "setting",
    "awards",
    "improving",
    "approving",
    "fate",
    "journal",
    "lobby",
    "joining",
    "attack",
    "plans",
    "moves",
    "other",
    "powers",
    "reactions",
    "npcs",
    "encounters",
    "ambush",
    "rounds",
    "auto",
    "undo",
    "rulings",
    "private_screen",
    "forecast",
    "importing",
    "steps",
    "sheets",
    "pictures",
    "exporting",
    "rules",
    "rest",
    "aid",
    "log",
    "settings",
    "gm_seat",
    "membership",
    "language",
    "help",
    "forget",
    "welcome",
)

FEATURES = Feature(
    *(shared.feature for shared in (choices, fate, greeting, fight, party, sheet, edits, approval, roll_builder)),
    encounter.feature,
    improvising.feature,
    *(import_module(f"tgbot.features.{name}").feature for name in _FEATURES),
)
