"""Saying beforehand what a turn will be: /plan, and Plan with its private card."""

from tgbot.features.fights.plans import card, command
from tgbot.kit import Feature

feature = Feature(card.feature, command.feature)
