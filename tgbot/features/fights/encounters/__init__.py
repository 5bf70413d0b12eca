"""Saved encounters. Their names are the GM's secret, so every screen of them is in private."""

from tgbot.features.fights.encounters import in_a_lobby, keeping, squads
from tgbot.kit import Feature

feature = Feature(keeping.feature, squads.feature, in_a_lobby.feature)
