"""The tables of the Vampire pages."""

from core.vampire.gear import ARMOUR
from tests.manual.tables import heading
from tgbot.i18n.language import minus


def armour(_):
    yield heading(_, "Armour | Id | Close | Ranged | Defense", "Броня | Id | От ближних атак | От дальних | Защита")
    for key, row in ARMOUR.items():
        yield _.title(key), f"`{key}`", row.close, row.ranged, minus(-row.penalty)
