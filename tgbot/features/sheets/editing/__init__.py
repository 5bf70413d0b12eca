"""A person's characters: listing, making and editing them."""

from tgbot.features.sheets.editing import (
    creation,
    editor,
    gear,
    listing,
    lists,
    navigation,
    options,
    recovery,
    specialties,
)
from tgbot.kit import Feature

# Gear comes before the editor, which takes whatever else is typed.
feature = Feature(
    creation.feature,
    listing.feature,
    gear.feature,
    editor.feature,
    options.feature,
    recovery.feature,
    specialties.feature,
    lists.feature,
    navigation.feature,
)
