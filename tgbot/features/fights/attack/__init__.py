"""Attacking, alone or as a group: the wizard, Again and /attack."""

from tgbot.features.fights.attack import shortcuts, wizard
from tgbot.kit import Feature

feature = Feature(wizard.feature, shortcuts.feature)
