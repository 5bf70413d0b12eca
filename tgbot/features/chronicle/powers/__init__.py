"""Powers, in a fight and between fights: the wizard and /use."""

from tgbot.features.chronicle.powers import command, wizard
from tgbot.kit import Feature

feature = Feature(wizard.feature, command.feature)
