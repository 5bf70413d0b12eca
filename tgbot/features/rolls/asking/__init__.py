"""/ask: one card on which each player makes the same roll."""

from tgbot.features.rolls.asking import command, taps
from tgbot.kit import Feature

feature = Feature(command.feature, taps.feature)
