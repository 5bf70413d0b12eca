"""Wounds, in full or as a word."""

from markupsafe import Markup

from core.dark_heresy.events import Health
from core.dark_heresy.sheet.sheet import Injury
from tgbot.i18n.language import Words
from tgbot.i18n.markup import dotted, spaced

_FALLEN = {"unconscious": "😵", "dead": "💀"}


def health(_: Words, shown: Health) -> Markup:
    word = spaced(_FALLEN.get(shown.looks), _.name(shown.looks))
    if shown.wounds is None or shown.looks == "dead":
        return word
    return dotted(
        word if shown.looks in _FALLEN else None,
        "❤️{}/{}".format(*shown.wounds),
        _("critical {n}", n=shown.critical) if shown.critical else None,
        f"{_.name('fatigue')} {shown.fatigue}" if shown.fatigue else None,
    )


def injury(_: Words, hurt: Injury) -> Markup:
    return spaced(_.name(hurt.kind), str(hurt.n) if hurt.n else None, f"({_.name(hurt.location)})")
