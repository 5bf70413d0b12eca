"""The words of Dark Heresy."""

from markupsafe import Markup

from core.dark_heresy.combat.decisions import Asks, Blow, Decision, Fight
from core.dark_heresy.combat.free_attacks import leaver
from core.dark_heresy.events import Deed, Health, Tested
from core.dark_heresy.powers.events import EVENTS as PSYCHIC_EVENTS
from core.dark_heresy.powers.events import PerilRolled, PhenomenaRolled, PowerRolled
from core.dark_heresy.sheet.downtime import SECONDS_A_ROUND
from core.dark_heresy.sheet.gear import FULL, Arms
from core.dark_heresy.sheet.sheet import Fighter, Sheet, Status
from core.fight.events import Event
from tgbot.games.contract import Game
from tgbot.games.dark_heresy import events, madness, paper, powers
from tgbot.games.dark_heresy.health import health
from tgbot.games.dark_heresy.notices import NOTICES, REFUSALS, WITHOUT_NUMBERS
from tgbot.games.dark_heresy.readers import custom, weapons
from tgbot.games.dark_heresy.readers.summary import DarkHeresySummary
from tgbot.games.dark_heresy.readers.text import DarkHeresyReader
from tgbot.games.dark_heresy.reference import describe, weapon_lines
from tgbot.games.dark_heresy.sheet import rounds_left, summary
from tgbot.games.dark_heresy.skills import Skills
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, dotted, spaced


def _volley(fight: Fight, decision: Decision) -> list[Blow]:
    """The blows that one answer serves for."""
    if decision.asks is not Asks.REACTION:
        return []
    asked = (each for each in fight.awaited if each.who == decision.who and each.asks is Asks.REACTION)
    return [each.blow for each in asked if each.blow]


def _question(_: Words, fight: Fight, decision: Decision) -> Markup:
    name, blow = fight[decision.who].name, decision.blow
    if decision.asks is Asks.FREE_ATTACK:
        return _("{name}: {other} is leaving melee. Make a free attack?", name=name, other=leaver(fight, decision).name)
    if blow is None:
        return _("{name} is dying. Burn a Fate point for good, and live?", name=name)
    if decision.asks is Asks.STRAY:
        return _("GM: tick whoever is caught by the stray grenade.")
    if decision.asks is Asks.FATE:
        return _("{name}: the reaction failed. Spend Fate to roll again?", name=name)
    if blow.grab:
        return _("{attacker} → {name}: a grab. React?", attacker=blow.by.name, name=name)
    blows = _volley(fight, decision)
    hits = _.plural("{n} hit", "{n} hits", sum(len(each.hits) for each in blows))
    if blows[1:]:
        return _("{name}: {hits} in this volley. React?", name=name, hits=hits)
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


class DarkHeresyGame(Game):
    notices = NOTICES
    notices_without_numbers = WITHOUT_NUMBERS
    headings = (Deed.BLOW_RECALLED,)
    outcomes = (PowerRolled, PhenomenaRolled, PerilRolled, Tested)
    refusals = REFUSALS | powers.REFUSALS
    rolls = Skills()
    reader = DarkHeresyReader
    summary_reader = DarkHeresySummary
    typing_hint = phrase("You can also type: weapon skill 40, wounds 12, lasgun")

    gist = staticmethod(events.gist)
    owed = staticmethod(madness.owed)
    paper = staticmethod(paper.page)
    reference = staticmethod(describe)
    sheet = staticmethod(summary)
    with_own_item = staticmethod(custom.add)
    words_at_fault = staticmethod(custom.at_fault)

    def tell(self, _: Words, event: Event) -> list[Line]:
        if isinstance(event, PSYCHIC_EVENTS):
            return powers.tell(_, event)
        return madness.tell(_, event) if isinstance(event, madness.MindEvent) else events.tell(_, event)

    def lasting_state(self, _: Words, who: Fighter, *, in_full: bool) -> Markup:
        sheet = who.sheet
        shown = health(_, Health.of(sheet) if in_full else Health.of(sheet).public())
        if not in_full or sheet.dead:
            return shown
        fate = f"✨{sheet.fate_left}" if sheet.fate and sheet.status is Status.ACTIVE else None
        return spaced(shown, madness.brief(sheet), fate)

    def state(self, _: Words, who: Fighter, *, in_full: bool) -> Markup:
        sheet, stance, shown = who.sheet, who.sheet.stance, self.lasting_state(_, who, in_full=in_full)
        if sheet.status is not Status.ACTIVE:
            return shown
        return dotted(
            shown,
            "⚔️" if stance.melee else None,
            "🎯" if stance.aim else None,
            _.name(stance.footing) if stance.footing else None,
            spaced(_.name("cover"), str(sheet.cover) if in_full else None) if sheet.cover else None,
            _("{n} m", n=stance.metres) if stance.metres and in_full and who.at is None else None,
        )

    def progress(self, _: Words, fight: Fight) -> Markup:
        minutes, seconds = divmod((fight.rounds_played if fight.ended else fight.round - 1) * SECONDS_A_ROUND, 60)
        return spaced(f"⏱ {minutes}:{seconds:02}")

    def turn(self, _: Words, fight: Fight, *, in_full: bool) -> list[Line]:
        if fight.question:
            lines: list[Line] = [BLANK, bold(_question(_, fight, fight.question))]
            if _volley(fight, fight.question)[1:]:
                lines.append(_("One answer covers them all, but a reaction meets only one attack."))
            return lines
        left = _left(_, fight.actor, in_full=in_full) if fight.actor else []
        return [BLANK, *left] if left else []

    def item_classes(self, rack: str, text: str) -> list[Arms]:
        return custom.classes(text) if rack == "weapons" else []

    def own_item_lines(self, _: Words, sheet: Sheet, rack: str, text: str) -> list[Line]:
        if rack == "psychic_powers":
            return [bold(_.name(sheet.powers[-1].id)), *powers.power_lines(_, sheet.powers[-1])]
        if rack != "weapons":
            return []
        weapon = sheet.weapons[-1]
        assumed = _(
            "The range or the clip was not given, so I took a usual one. "
            "To change it, type the weapon again with its numbers."
        )
        name, printed = weapons.parse(text)
        lines = [bold(weapon.id), *weapon_lines(_, weapon)]
        if printed.is_mono(name):
            lines.append(_("Mono is counted in: Pen {n}, and not Primitive.", n=weapon.pen))
        if printed.adds_strength and not weapon.melee:
            lines.append(_("The Strength Bonus is left out: only melee weapons add it to damage."))
        if custom.is_incomplete(text):
            lines.append(assumed)
        return lines
