"""The Beast, the hunt and blood bonds in words."""

from enum import Enum

from core.vampire.checks.beast import NoControl
from core.vampire.checks.beast_events import Aftermath, DifficultyAdjusted, Followed, Foregone
from core.vampire.checks.bonds import Bonded
from core.vampire.checks.named_checks import NoNamedCheck
from tgbot.games.sums import terms
from tgbot.i18n.language import Phrase, Words, phrase
from tgbot.i18n.markup import Line, spaced

Told = Followed | DifficultyAdjusted | Foregone

REFUSALS: dict[Enum, Phrase] = {
    Bonded.CANNOT_HARM: phrase("{name} is held back by a blood bond: {other}. Defy it first, under More…"),
    NoControl.FRENZIED: phrase("{name} is in frenzy and must attack or feed. Willpower buys a turn's control."),
    NoControl.PANICKED: phrase("{name} is in Rötschreck and must flee. Willpower buys a turn's control."),
    NoNamedCheck.ALREADY: phrase("{name} · {key}: the Beast is loose already."),
    NoNamedCheck.FEARLESS: phrase("{name} is in frenzy and fears nothing."),
    NoNamedCheck.NO_BOND: phrase("{name}: the sheet has no blood bond. Add one, or give the drinks taken: defiance 3."),
    NoNamedCheck.NO_RATING: phrase("{name} · {key}: this check needs it, and it is not on the sheet."),
    NoNamedCheck.NO_SIN: phrase("{name}: Humanity is too low for this sin to matter. There is no roll."),
    NoNamedCheck.NO_WILLPOWER_ON_IT: phrase("{name} · {key}: Willpower buys no success on this check."),
    NoNamedCheck.NOT_IN_A_FIGHT: phrase("A hunt takes an hour, so it waits until the fight is over."),
    NoNamedCheck.NOT_THEIRS: phrase("{name} · {key}: this check is not for such a character."),
}

_SENTENCES: dict[Aftermath, Phrase] = {
    Aftermath.HELD: phrase("😬 {who} holds the Beast back."),
    Aftermath.CALMED: phrase("😌 {who} masters the Beast. The danger is over."),
    Aftermath.FRENZIED: phrase("👹 {who} is in <b>frenzy</b>: must attack or feed, and ignores wounds."),
    Aftermath.PANICKED: phrase("😱 {who} is in <b>Rötschreck</b>: must flee, and ignores wounds."),
    Aftermath.LOST_TO_THE_BEAST: phrase("It lasts until the GM ends it."),
    Aftermath.BEAST_MARK: phrase("🐾 The frenzy leaves an animal feature for a while. The GM says which."),
    Aftermath.ABOVE_INSTINCT: phrase("Instinct is not above the difficulty: the Beast wins with no roll."),
    Aftermath.WITHIN_INSTINCT: phrase("Instinct is above the difficulty: no roll is needed."),
    Aftermath.IN_CONTROL: phrase("✊ {who} is in control for this turn ({key})."),
    Aftermath.OUT_OF_CONTROL: phrase("👹 {who} cannot steer the Beast this turn."),
    Aftermath.TEMPTED: phrase("🩸 {who} is hungry and tastes blood: a frenzy check."),
    Aftermath.REMORSE: phrase("🕯 {who} feels remorse and keeps their Humanity."),
    Aftermath.DEGENERATED: phrase("🥀 {who} · {key}"),
    Aftermath.DERANGED: phrase("A derangement goes on the sheet. The GM says which."),
    Aftermath.WIGHT: phrase("Only the Beast is left. The character passes to the GM."),
    Aftermath.FOUND_NOBODY: phrase("An hour passes with no prey. The hunt may go on."),
    Aftermath.TROUBLE: phrase("⚠️ The hunt runs into trouble. The GM says what happens."),
    Aftermath.HUNTED: phrase("🩸 {who} feeds and harms nobody."),
    Aftermath.GORGED: phrase(
        "👹 {who} cannot stop and drinks it all from one victim. The GM says what becomes of them."
    ),
    Aftermath.SLEEPS: phrase("💤 {who} sleeps on."),
    Aftermath.STIRS: phrase("☀️ {who} wakes, but not for long."),
    Aftermath.AWAKE: phrase("☀️ {who} is awake for the scene."),
    Aftermath.DEFIED: phrase("⛓ {who} defies the bond."),
    Aftermath.OBEYS: phrase("⛓ {who} obeys the bond."),
    Aftermath.RESISTED: phrase("{who} resists the urge."),
    Aftermath.INDULGES: phrase("{who} gives in to the vice."),
    Aftermath.ENTRANCED: phrase("{who} stands entranced for the scene, or until the beauty is gone."),
    Aftermath.BONDED: phrase("⛓ {who} · blood bond: {other}."),
    Aftermath.POISONED: phrase("☠️ {who}: a vampire's blood burns like poison."),
}
_BLOOD = phrase("Blood {a} → {b}.")
_DEFIANCE = phrase("Successes needed: {a}. Willpower left: {b}.")
_NUMBERS: dict[Aftermath, Phrase] = {
    Aftermath.HELD: phrase("Successes: {b} of {c}. Turns until the next roll: {a}."),
    Aftermath.DEGENERATED: phrase("{a} → <b>{b}</b>"),
    Aftermath.HUNTED: _BLOOD,
    Aftermath.GORGED: _BLOOD,
    Aftermath.STIRS: phrase("Turns awake: {a}."),
    Aftermath.DEFIED: _DEFIANCE,
    Aftermath.OBEYS: _DEFIANCE,
    Aftermath.BONDED: phrase("Step {a} of {b}."),
}


def tell(_: Words, event: Told) -> list[Line]:
    match event:
        case Foregone():
            return [_.say(_SENTENCES[Aftermath.WITHIN_INSTINCT if event.calm else Aftermath.ABOVE_INSTINCT])]
        case DifficultyAdjusted():
            added = terms(_, event.terms, continued=True)
            return [f"{_.title('difficulty')} {event.base} {added} → {event.difficulty}"]
    said = _.say(_SENTENCES[event.what], who=event.who.name, key=_.name(event.key), other=event.other)
    numbers = dict(zip("abc", event.numbers, strict=False))
    return [spaced(said, _.say(_NUMBERS[event.what], **numbers) if numbers else None)]
