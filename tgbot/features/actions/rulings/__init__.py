"""The GM's word on a character: damage, healing, effects and each game's own rulings."""

from tgbot.features.actions.rulings import commands, in_a_fight, on_the_party
from tgbot.kit import Feature

feature = Feature(commands.feature, in_a_fight.feature, on_the_party.feature)
