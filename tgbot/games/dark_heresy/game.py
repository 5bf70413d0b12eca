"""The words of Dark Heresy."""

from markupsafe import Markup

from core.dark_heresy.decisions import Asks, Decision, Fight
from core.dark_heresy.events import Health
from core.dark_heresy.gear import FULL
from core.dark_heresy.sheet import Fighter, Sheet, Status
from core.dark_heresy.upkeep import SECONDS_A_ROUND
from core.fight.events import Event
from tgbot.games.contract import Game
from tgbot.games.dark_heresy import events
from tgbot.games.dark_heresy.health import health
from tgbot.games.dark_heresy.notices import NOTICES, REFUSALS, WITHOUT_NUMBERS
from tgbot.games.dark_heresy.readers import custom
from tgbot.games.dark_heresy.readers.text import DarkHeresyReader
from tgbot.games.dark_heresy.reference import describe
from tgbot.games.dark_heresy.sheet import rounds_left, summary
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, dotted, spaced


def _question(_: Words, fight: Fight, decision: Decision) -> Markup:
    name, blow = fight[decision.who].name, decision.blow
    if blow is None:
        return _("{name} is dying. Burn a Fate point for good, and live?", name=name)
    if decision.asks is Asks.STRAY:
        return _("GM: tick whoever is caught by the stray grenade.")
    if decision.asks is Asks.FATE:
        return _("{name}: the reaction failed. Spend Fate to roll again?", name=name)
    hits = _.plural("{n} hit", "{n} hits", len(blow.hits))
    return _("{attacker} → {name}: {hits}. React?", attacker=blow.by.name, name=name, hits=hits)


def _left(_: Words, who: Fighter, *, in_full: bool) -> list[Line]:
    sheet, lines = who.sheet, list[Line]()
    if sheet.stance.attacks_left:
        count = _.plural("{n} more attack", "{n} more attacks", sheet.stance.attacks_left)
        lines.append(count if in_full else _("The attacks go on."))
    elif sheet.stance.halves < FULL:
        lines.append(_("A Half action is left."))
    guns = [spaced(_.name(each.id), rounds_left(_, sheet, each)) for each in sheet.arsenal.values() if each.clip]
    return [*lines, dotted(*guns)] if guns and in_full else lines


class DarkHeresy(Game):
    notices = NOTICES
    notices_without_numbers = WITHOUT_NUMBERS
    refusals = REFUSALS
    reader = DarkHeresyReader
    typing_hint = phrase("You can also type: weapon skill 40, wounds 12, lasgun")

    def tell(self, _: Words, event: Event) -> list[Line]:
        return events.tell(_, event)

    def state(self, _: Words, who: Fighter, *, in_full: bool) -> Markup:
        sheet, stance = who.sheet, who.sheet.stance
        shown = health(_, Health.of(sheet) if in_full else Health.of(sheet).public())
        if sheet.status is not Status.ACTIVE:
            return shown
        return dotted(
            spaced(shown, f"✨{sheet.fate_left}" if in_full and sheet.fate else None),
            "🎯" if stance.aim else None,
            _.name(stance.footing) if stance.footing else None,
            spaced(_.name("cover"), str(sheet.cover) if in_full else None) if sheet.cover else None,
            _("{n} m", n=stance.metres) if stance.metres and in_full else None,
        )

    def reference(self, _: Words, key: str) -> list[Line]:
        return describe(_, key)

    def sheet(self, _: Words, sheet: Sheet) -> list[Line]:
        return summary(_, sheet)

    def progress(self, _: Words, fight: Fight) -> Markup:
        minutes, seconds = divmod((fight.round - (not fight.ended)) * SECONDS_A_ROUND, 60)
        return spaced(f"⏱ {minutes}:{seconds:02}")

    def turn(self, _: Words, fight: Fight, *, in_full: bool) -> list[Line]:
        if fight.question:
            return [BLANK, bold(_question(_, fight, fight.question))]
        left = _left(_, fight.actor, in_full=in_full) if fight.actor else []
        return [BLANK, *left] if left else []

    def with_own_item(self, sheet: Sheet, rack: str, text: str) -> Sheet | None:
        return custom.add(sheet, rack, text)
