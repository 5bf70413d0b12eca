"""Powers, in a fight and between fights: the wizard and /use."""

from tgbot.features.actions.powers import command, wizard
from tgbot.kit import Feature

feature = Feature(wizard.feature, command.feature)
