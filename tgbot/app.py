"""The features. Their order is that of the commands within a topic, and of the claims on what is typed in private."""

from importlib import import_module

from tgbot.kit import Feature, choices
from tgbot.table import greeting, party_card, roll_builder, sheet_card
from tgbot.table.fight_card import states as fight_card

_FEATURES = (
    "rolls.fate",
    "sheets.edits",
    "sheets.approval_notice",
    "fights.encounters.card",
    "fights.other_question",
    "rolls.roll",
    "rolls.asking",
    "rolls.secret",
    "sheets.saved_rolls",
    "rolls.contests",
    "chronicle.party",
    "chronicle.ledger",
    "sheets.set_command",
    "chronicle.awards",
    "sheets.improving",
    "sheets.approving",
    "chronicle.fate",
    "chronicle.journal",
    "fights.lobby",
    "fights.joining",
    "fights.attack",
    "fights.plans",
    "fights.moves",
    "fights.other",
    "actions.powers",
    "fights.reactions",
    "fights.npcs",
    "fights.encounters",
    "fights.ambush",
    "fights.rounds",
    "fights.auto",
    "actions.undo",
    "actions.rulings",
    "fights.private_screen",
    "fights.forecast",
    "sheets.importing",
    "sheets.step_by_step",
    "sheets.editing",
    "sheets.pictures",
    "sheets.exporting",
    "general.rules",
    "chronicle.rest",
    "chronicle.aid",
    "chronicle.log",
    "general.settings",
    "general.gm_seat",
    "general.membership",
    "general.language",
    "general.help",
    "general.forget",
    "general.welcome",
)

FEATURES = Feature(
    *(shared.feature for shared in (choices, greeting, fight_card, party_card, sheet_card, roll_builder)),
    *(import_module(f"tgbot.features.{name}").feature for name in _FEATURES),
)
