"""The words of the Vampire game."""

from enum import Enum
from typing import Any

from markupsafe import Markup

from core.fight.events import Event
from core.vampire.ambush import NoAmbush
from core.vampire.attack import NoAttack
from core.vampire.blood import NoBlood
from core.vampire.events import Deed, Health
from core.vampire.sheet import Fighter, Sheet
from core.vampire.turn import NoAction
from tgbot.views.game import GameView
from tgbot.views.markup import Line, dotted
from tgbot.views.vampire import events
from tgbot.views.vampire.health import health
from tgbot.views.vampire.reference import describe
from tgbot.views.vampire.sheet import summary
from tgbot.words.language import Phrase, Words, counted, phrase

_NOTICES: dict[Any, Phrase] = {
    Deed.AMBUSHED: phrase("🌒 <b>Ambush!</b> Lying in wait: {other}."),
    Deed.HEALED: counted("🩸 {who} heals {n} level with blood.", "🩸 {who} heals {n} levels with blood."),
    Deed.LEFT_COVER: phrase("{who} is out of cover."),
    Deed.MENDED: counted("💚 {who} is healed of up to {n} level.", "💚 {who} is healed of up to {n} levels."),
    Deed.STAKED: phrase("🪵 {who} takes a stake through the heart!"),
    Deed.TOOK_COVER: phrase("🧱 {who} is in cover {n}."),
}

_REFUSALS: dict[Enum, Phrase] = {
    NoAction.NO_WILLPOWER: phrase("There is no Willpower left to spend."),
    NoAmbush.NEEDS_TWO_SIDES: phrase("An ambush needs someone to lay it and someone else to walk into it."),
    NoAttack.BOUND: phrase("{name} is bound and cannot attack."),
    NoAttack.NOTICED: phrase("{name} is on guard. A free attack goes to someone who noticed nothing."),
    NoBlood.NOT_ENOUGH: phrase("There is not enough blood."),
    NoBlood.OVER_TURN_LIMIT: phrase("That is over the limit of blood for one turn: {limit}."),
    NoBlood.TOO_FEW_WOUNDS: phrase("There are not that many wounds that blood can heal."),
}


class VampireView(GameView):
    notices = _NOTICES
    refusals = _REFUSALS
    typing_hint = phrase("You can also type: strength 3, dexterity 4, pistol")

    def tell(self, _: Words, event: Event) -> list[Line]:
        return events.tell(_, event)

    def state(self, _: Words, who: Fighter, *, in_full: bool) -> Markup:
        shown = Health.of(who.sheet)
        cover = f"{_.name('cover')} {who.sheet.cover}" if who.sheet.cover else None
        return dotted(health(_, shown if in_full else shown.public(), briefly=True), cover)

    def reference(self, _: Words, key: str) -> list[Line]:
        return describe(_, key)

    def sheet(self, _: Words, sheet: Sheet) -> list[Line]:
        return summary(_, sheet)
