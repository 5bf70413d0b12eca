"""The words of the Vampire game."""

from enum import Enum
from typing import Any

from markupsafe import Markup

from core.fight.codec import Json
from core.vampire.checks.checks import NoCheck
from core.vampire.combat.ambush import NoAmbush
from core.vampire.combat.attack import NoAttack
from core.vampire.combat.blood import NoBlood
from core.vampire.combat.movement import NoMove
from core.vampire.combat.turn import NoAction, feels_no_wounds
from core.vampire.events import Deed, Health
from core.vampire.powers.events import PowerNoted, PowerResolved
from core.vampire.sheet.sheet import Fight, Fighter, Pursuit, Sheet
from tgbot.games.contract import Game
from tgbot.games.vampire import beast, creation, events, grappling, paper, powers
from tgbot.games.vampire.health import health
from tgbot.games.vampire.readers import foundry, gear
from tgbot.games.vampire.readers import powers as own_powers
from tgbot.games.vampire.readers.summary import VampireSummary
from tgbot.games.vampire.readers.text import VampireReader
from tgbot.games.vampire.reference import describe
from tgbot.games.vampire.rolls import Pools
from tgbot.games.vampire.sheet import hunger_and_willpower, summary
from tgbot.i18n.language import Phrase, Words, counted, phrase
from tgbot.i18n.markup import BLANK, Line, dotted, spaced
from tgbot.parsing.imported import Imported

_NOTICES: dict[Any, Phrase] = {
    **grappling.NOTICES,
    Deed.AMBUSHED: phrase("🌒 <b>Ambush!</b> Lying in wait: {other}."),
    Deed.AIMED: phrase("🎯 {who} takes aim: +{n}."),
    Deed.DODGED: phrase("🤸 {who} dodges: Defense is doubled until the next turn."),
    Deed.EXPOSED: phrase("🔥 {who}: {key}, {n} a round, soaked at difficulty {other}."),
    Deed.FED: phrase("🩸 {who} feeds. {other} loses blood: {n}."),
    Deed.GAVE_BLOOD: phrase("🩸 {who} gives a blood point, and {other} drinks it."),
    Deed.OTHER: phrase("{who} does something else. The GM rules on it."),
    Deed.PULLED_STAKE: phrase("🪵 {who} pulls out the stake. {other} is free of it."),
    Deed.QUICKENED: counted("⚡ {who} uses Celerity: {n} more action.", "⚡ {who} uses Celerity: {n} more actions."),
    Deed.RAISED: phrase("🩸 {who} spends blood: {key} +{n}."),
    Deed.SCORCHED: phrase("🔥 {who} burns ({key}): {n}."),
    Deed.SHELTERED: phrase("{who}: “{key}” ends."),
    Deed.WOKE: phrase("{who} rises from torpor."),
    Deed.HEALED: counted("🩸 {who} heals {n} level with blood.", "🩸 {who} heals {n} levels with blood."),
    Deed.LEFT_COVER: phrase("{who} is out of cover."),
    Deed.MENDED: counted("💚 {who} is healed of up to {n} level.", "💚 {who} is healed of up to {n} levels."),
    Deed.STAKED: phrase("🪵 {who} takes a stake through the heart!"),
    Deed.TOOK_COVER: phrase("🧱 {who} is in cover {n}."),
}

_WITHOUT_NUMBERS: dict[Any, Phrase] = {
    Deed.FED: phrase("🩸 {who} feeds. {other} loses blood."),
    Deed.HEALED: phrase("🩸 {who} heals with blood."),
    Deed.MENDED: phrase("💚 {who} is healed."),
    Deed.QUICKENED: phrase("⚡ {who} uses Celerity."),
    Deed.TOOK_COVER: phrase("🧱 {who} is in cover."),
}

_REFUSALS: dict[Enum, Phrase] = {
    **beast.REFUSALS,
    **creation.REFUSALS,
    NoAction.NO_WILLPOWER: phrase("There is no Willpower left to spend."),
    NoCheck.NO_SPECIALTY: phrase("{name} has no specialty for this roll. One can be added on the sheet."),
    NoCheck.TOO_LOW: phrase("{key}: a specialty needs a rating of {dots} or more."),
    **grappling.REFUSALS,
    **powers.REFUSALS,
    NoAction.NOT_LATER: phrase("Only an unspent turn can be delayed, and only to later in this round."),
    NoAction.NOT_STAKEABLE: phrase(
        "Staking with no roll takes a helpless vampire, not yet staked, with a heart to pierce."
    ),
    NoAction.WILLED: phrase("Willpower can be spent once a turn."),
    NoMove.ENGAGED: phrase(
        "{name} has an enemy within reach, and {other} is {metres} m away. Attack that enemy, or /move away."
    ),
    NoBlood.NO_ROOM: phrase("{name} has no room for more blood, or cannot drink this kind."),
    NoBlood.RESISTS: phrase("{name} is neither willing nor helpless."),
    NoBlood.TOO_HIGH: phrase("The sheet does not allow that much."),
    NoAmbush.NEEDS_TWO_SIDES: phrase("An ambush needs someone to lay it and someone else to walk into it."),
    NoAttack.BOUND: phrase("{name} is bound and cannot attack."),
    NoAttack.NOTICED: phrase("{name} is on guard. A free attack goes to someone who noticed nothing."),
    NoBlood.NOT_ENOUGH: phrase("There is not enough blood."),
    NoBlood.OVER_TURN_LIMIT: phrase("That is over the limit of blood for one turn: {limit}."),
    NoBlood.TOO_FEW_WOUNDS: phrase("There are not that many wounds that blood can heal."),
}

_OUTCOME_NAMES = {"heal": "power_heals", "drain": "power_drains"}


class VampireGame(Game):
    notices = _NOTICES
    notices_without_numbers = _WITHOUT_NUMBERS
    refusals = _REFUSALS
    outcomes = (PowerResolved, PowerNoted)
    rolls = Pools()
    reader = VampireReader
    summary_reader = VampireSummary
    typing_hint = phrase("You can also type: strength 3, dexterity 4, pistol")

    tell = staticmethod(events.tell)
    gist = staticmethod(events.gist)
    paper = staticmethod(paper.page)
    reference = staticmethod(describe)
    sheet = staticmethod(summary)
    words_at_fault = staticmethod(gear.at_fault)

    def lasting_state(self, _: Words, who: Fighter, *, in_full: bool) -> Markup:
        shown = Health.of(who.sheet, frenzied=feels_no_wounds(who))
        return dotted(health(_, shown if in_full else shown.public(), briefly=True), "🪵" if who.sheet.staked else None)

    def state(self, _: Words, who: Fighter, *, in_full: bool) -> Markup:
        sheet, stance = who.sheet, who.sheet.stance
        return dotted(
            self.lasting_state(_, who, in_full=in_full),
            spaced(_.name("cover"), str(sheet.cover) if in_full else None) if sheet.cover else None,
            f"🎯+{stance.aim}" if stance.aim else None,
            grappling.state(_, who),
            _.name("dodging") if stance.dodging else None,
            _.name("all_out") if stance.all_out else None,
            *(f"{_.name(trait)} +{dots}" for trait, dots in stance.raised.items() if in_full),
            *(f"{_.name(bane.source)} {bane.levels}" for bane in stance.banes),
        )

    def resources(self, _: Words, sheet: Sheet) -> Markup:
        return dotted(hunger_and_willpower(_, sheet), super().resources(_, sheet))

    def turn(self, _: Words, fight: Fight, *, in_full: bool) -> list[Line]:
        if isinstance(fight.question, Pursuit):
            return grappling.question(_, fight, fight.question)
        actions = fight.actor.sheet.stance.actions if fight.actor and in_full else 0
        return [BLANK, _.plural("{n} action left", "{n} actions left", actions)] if actions > 1 else []

    def read_json(self, document: Json) -> Imported | None:
        return foundry.read(document) if foundry.is_actor(document) else None

    def with_own_item(self, sheet: Sheet, rack: str, text: str) -> Sheet | None:
        return own_powers.add(sheet, text) if rack == "powers" else gear.add(sheet, rack, text)

    def own_item_lines(self, _: Words, sheet: Sheet, rack: str, text: str) -> list[Line]:
        if rack != "powers":
            return []
        power = sheet.powers[-1]
        outcome = power.outcome and _.name(_OUTCOME_NAMES.get(power.outcome, power.outcome))
        return [dotted(power.id, powers.figures(_, power.row), outcome)]
