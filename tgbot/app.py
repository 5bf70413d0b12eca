"""The features. Their order is that of the commands within a topic, and of the claims on what is typed in private."""

from importlib import import_module

from tgbot.cards import greeting
from tgbot.cards.characters import approval, edits, sheet
from tgbot.cards.chronicle import party
from tgbot.cards.fights import encounter, fight, improvising
from tgbot.cards.rolling import fate, roll_builder
from tgbot.kit import Feature, choices

_FEATURES = (
    "rolling.rolls",
    "rolling.asking",
    "rolling.secret",
    "rolling.saved_rolls",
    "rolling.contests",
    "chronicle.party",
    "chronicle.ledger",
    "chronicle.editing",
    "chronicle.awards",
    "characters.improving",
    "characters.approving",
    "chronicle.fate",
    "chronicle.journal",
    "fights.lobby",
    "fights.joining",
    "fights.attack",
    "fights.plans",
    "fights.moves",
    "fights.other",
    "chronicle.powers",
    "fights.reactions",
    "fights.npcs",
    "fights.encounters",
    "fights.ambush",
    "fights.rounds",
    "fights.auto",
    "chronicle.undo",
    "chronicle.rulings",
    "fights.private_screen",
    "fights.forecast",
    "characters.importing",
    "characters.step_by_step",
    "characters.sheets",
    "characters.pictures",
    "characters.exporting",
    "general.rules",
    "chronicle.rest",
    "chronicle.aid",
    "fights.log",
    "general.settings",
    "general.gm_seat",
    "general.membership",
    "general.language",
    "general.help",
    "general.forget",
    "general.welcome",
)

FEATURES = Feature(
    *(shared.feature for shared in (choices, fate, greeting, fight, party, sheet, edits, approval, roll_builder)),
    encounter.feature,
    improvising.feature,
    *(import_module(f"tgbot.features.{name}").feature for name in _FEATURES),
)
