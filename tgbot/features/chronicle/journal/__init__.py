"""The journal: clues, the pages of entries, and the chronicle as a file."""

from tgbot.features.chronicle.journal import clues, export, pages
from tgbot.kit import Feature

feature = Feature(clues.feature, pages.feature, export.feature)
