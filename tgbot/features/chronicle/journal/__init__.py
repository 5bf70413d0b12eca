"""The journal: the pages of entries, the recap, and the chronicle as a file."""

from tgbot.features.chronicle.journal import export, pages, recap
from tgbot.kit import Feature

feature = Feature(pages.feature, export.feature, recap.feature)
