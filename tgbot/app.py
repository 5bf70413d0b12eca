"""The features. Their order is that of the commands within a topic, and of the claims on what is typed in private."""

from importlib import import_module

from tgbot.kit import Feature, choices
from tgbot.table import greeting, party_card, revealing, roll_builder, sheet_card
from tgbot.table.action_wizard import wizard as action_wizard
from tgbot.table.fight_card import states as fight_card

_SHARED = choices, greeting, fight_card, action_wizard, party_card, sheet_card, roll_builder, revealing
_FEATURES = (
    "rolls.roll_card.result",
    "rolls.roll",
    "rolls.asking",
    "rolls.secret",
    "sheets.saved_rolls",
    "rolls.contests",
    "chronicle.party",
    "chronicle.away",
    "chronicle.ledger",
    "story.counting",
    "story.giving",
    "sheets.setting",
    "chronicle.awards",
    "sheets.improving",
    "sheets.approving",
    "chronicle.fate",
    "story.writing",
    "story.preparing",
    "story.note_card",
    "story.npc_sheets",
    "story.telling",
    "story.revealing",
    "story.correcting",
    "story.topics",
    "story.scenes",
    "chronicle.journal",
    "fights.lobby",
    "fights.joining",
    "fights.attack",
    "fights.plans",
    "fights.moves",
    "fights.moving",
    "fights.other",
    "actions.powers",
    "fights.reactions",
    "fights.npcs",
    "fights.distances",
    "fights.encounters",
    "fights.squads",
    "fights.rounds",
    "fights.auto",
    "actions.undo",
    "actions.rulings",
    "fights.forecast",
    # Pictures come before importing, which takes any other file.
    "sheets.pictures",
    "sheets.importing",
    "sheets.step_by_step",
    "sheets.characters",
    # Gear comes before the editor, which takes whatever else is typed.
    "sheets.gear",
    "sheets.editor",
    "sheets.edits",
    "sheets.lists",
    "sheets.specialties",
    "sheets.options",
    "sheets.recovery",
    "sheets.navigation",
    "sheets.exporting",
    "general.rules",
    "chronicle.rest",
    "story.passing_time",
    "chronicle.aid",
    "chronicle.log",
    "general.settings",
    "general.waiting",
    "general.reminders",
    "general.seats",
    "general.language",
    "general.help",
    "general.forget",
    "general.welcome",
)

FEATURES = Feature(
    *(shared.feature for shared in _SHARED),
    *(import_module(f"tgbot.features.{name}").feature for name in _FEATURES),
)
