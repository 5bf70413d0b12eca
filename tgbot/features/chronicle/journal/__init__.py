"""The journal: the pages of entries, and the chronicle as a file."""

from tgbot.features.chronicle.journal import export, pages
from tgbot.kit import Feature

feature = Feature(pages.feature, export.feature)
