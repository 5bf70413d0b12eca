"""Bringing a sheet in, pasted or as a file. Nothing is stored until Save."""

from tgbot.features.sheets.importing import arrival, preview
from tgbot.kit import Feature

feature = Feature(preview.feature, arrival.feature)
