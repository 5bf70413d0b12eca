"""A person's characters: listing, making and editing them."""

from tgbot.features.sheets import creation, editor, gear, listing, options, recovery
from tgbot.kit import Feature

feature = Feature(creation.feature, listing.feature, editor.feature, gear.feature, options.feature, recovery.feature)
