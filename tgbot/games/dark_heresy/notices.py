"""The one-line happenings and refusals of Dark Heresy."""

from enum import Enum
from typing import Any

from core.dark_heresy.combat.firearms import NoShot
from core.dark_heresy.combat.melee import NoRoom
from core.dark_heresy.combat.ranges import NoReach
from core.dark_heresy.combat.turn import NoAction, NoAnswer
from core.dark_heresy.creation.parts import NoAdvance
from core.dark_heresy.events import Deed
from tgbot.i18n.language import Phrase, counted, phrase

NOTICES: dict[Any, Phrase] = {
    Deed.AIMED: phrase("🎯 {who} takes aim: +{n}."),
    Deed.ARMOUR_DAMAGED: phrase("{who}: the armour loses a point ({key})."),
    Deed.ARMOUR_GONE: phrase("{who}: the armour is gone ({key})."),
    Deed.AUTO_REACT_OFF: phrase("{who}: I will ask about each reaction again."),
    Deed.AUTO_REACT_ON: phrase("{who}: from now on I choose the best reaction myself."),
    Deed.BANISHED: phrase("🌀 {who} is cast back into the warp."),
    Deed.BLEEDS: phrase("🩸 {who} is bleeding out: death on {n} or less."),
    Deed.BLOW_RECALLED: phrase("↪️ Outcome: {other} → {who}"),
    Deed.BRACED: phrase("{who} braces a heavy weapon."),
    Deed.BURNS: phrase("🔥 {who} burns."),
    Deed.BURNT_FATE: phrase("🔥 {who} burns a Fate point for good, and lives."),
    Deed.CAME_ROUND: phrase("{who} comes round."),
    Deed.CLEARED_JAM: phrase("🔧 {who} clears the jam ({key}). It needs reloading."),
    Deed.COVER_WORN: phrase("{who}: the cover is down to {n}."),
    Deed.DELAYED: phrase("⏳ {who} waits, keeping a Half action for later."),
    Deed.DISENGAGED: phrase("👣 {who} disengages: {n} m."),
    Deed.DROPPED: phrase("{who} drops a weapon: {key}."),
    Deed.DUD: phrase("A dud! {who} throws, and nothing explodes."),
    Deed.FATE_RESTORED: phrase("✨ {who} has every Fate point back."),
    Deed.FATE_SPENT: phrase("✨ {who} spends a Fate point."),
    Deed.FATED_INITIATIVE: phrase("✨ {who} will spend Fate to count the initiative die as 10."),
    Deed.FATIGUED: phrase("{who}: Fatigue +{n}."),
    Deed.FEINTED: phrase("{who} feints, and {other} will have no answer to the next blow."),
    Deed.HEALED: counted("💚 {who} recovers up to {n} wound.", "💚 {who} recovers up to {n} wounds."),
    Deed.HELD_BACK: phrase("{who} makes no free attack."),
    Deed.HOLD_STANDS: phrase("🤼 Nothing comes of it. {who} keeps the hold."),
    Deed.HURLED: phrase("{who} is thrown {n} m."),
    Deed.INTERRUPTED: phrase("⏳ {who} steps in with the delayed Half action."),
    Deed.JAMMED: phrase("🔧 <b>Jam!</b> {who}: {key} will not fire until it is cleared."),
    Deed.LEFT_COVER: phrase("{who} is out of cover."),
    Deed.MISFIRED: phrase("{who}: {key} nearly jams, but holds."),
    Deed.MOVED: phrase("👣 {who} moves {n} m."),
    Deed.OTHER: phrase("{who} does something else ({key}). The GM rules on it."),
    Deed.NURSED: phrase("🩹 {who} is in good hands, and will heal faster in the next rest."),
    Deed.OVERHEATED: counted("♨️ {who}: {key} overheats for {n} round.", "♨️ {who}: {key} overheats for {n} rounds."),
    Deed.PASSED_THROUGH: phrase("👻 {who}: the attack passes through and does no harm."),
    Deed.RAN: phrase("🏃 {who} runs {n} m."),
    Deed.READIED: phrase("{who} takes in hand: {key}."),
    Deed.REGENERATED: phrase("💚 {who}: the wounds knit by themselves."),
    Deed.RELOADED: phrase("🔄 {who} reloads: {key}."),
    Deed.RELOADING: counted(
        "🔄 {who} is reloading ({key}): {n} Half action to go.",
        "🔄 {who} is reloading ({key}): {n} Half actions to go.",
    ),
    Deed.RESTED: phrase("{who}: Fatigue −{n}."),
    Deed.SHRUGGED_OFF: phrase("{who} takes no notice of a wound that would cripple a mortal."),
    Deed.STOPPED: phrase("{who} does not get away."),
    Deed.STRAINS: phrase("{who} acts despite broken ribs: death on {n} or less."),
    Deed.STRAYED: phrase("The grenade lands {n} m off."),
    Deed.SUCCUMBED: phrase("💀 {who} accepts death."),
    Deed.SURPRISED: phrase("❗ <b>Surprised:</b> {other}."),
    Deed.TOOK_COVER: phrase("🧱 {who} is in cover {n}."),
    Deed.TOOK_HIT: phrase("{who} takes the hit."),
    Deed.TOOK_STANCE: phrase("🛡 {who} takes a defensive stance."),
    Deed.TURNED_AWAY: phrase("👣 {who} breaks from melee, open to a free attack."),
    Deed.VENOM: phrase("🐍 {who}: the hit is venomous."),
    Deed.WAVERED: counted("🌀 {who} flickers and fades: {n} wound.", "🌀 {who} flickers and fades: {n} wounds."),
    Deed.WEAPON_DESTROYED: phrase("{who} loses a weapon for good: {key}."),
}

WITHOUT_NUMBERS: dict[Any, Phrase] = {
    Deed.DISENGAGED: phrase("👣 {who} disengages."),
    Deed.MOVED: phrase("👣 {who} moves."),
    Deed.RAN: phrase("🏃 {who} runs."),
    Deed.RELOADING: phrase("🔄 {who} is reloading ({key})."),
    Deed.TOOK_COVER: phrase("🧱 {who} is in cover."),
    Deed.WAVERED: phrase("🌀 {who} flickers and fades."),
}

REFUSALS: dict[Enum, Phrase] = {
    NoAdvance.TOO_DEAR: phrase("That takes {needed} XP, with {left} left to spend."),
    NoAction.ALREADY_TAKEN: phrase(
        "The two Half actions of a turn must differ, and so must the weapons of a two-weapon attack."
    ),
    NoAction.NO_FATE: phrase("There is no Fate point left."),
    NoAction.NO_TIME: phrase("There is not enough of the turn left for that."),
    NoAction.PANICKED: phrase("{name} is in a panic: run, or take a single Half action if there is no way out."),
    NoAction.PRONE: phrase("{name} has to stand up first."),
    NoAction.UNTRAINED: phrase("{key} is an advanced skill, and is not rolled untrained."),
    NoAnswer.NOT_ASKED: phrase("Nobody is being asked that now."),
    NoReach.TOO_FAR: phrase("{key}: {metres} m is out of reach."),
    NoReach.TOO_SCATTERED: phrase(
        "{name} and {other} are {metres} m apart, and this attack spreads only {limit} m. Leave one of them out."
    ),
    NoReach.UNKNOWN: phrase(
        "{key}: the sheet gives no range for it. Attack by the buttons, or type it in with its range."
    ),
    NoRoom.IN_MELEE: phrase(
        "{name} is in melee, and {other} is {metres} m away. Attack someone within reach, or Disengage first."
    ),
    NoRoom.NOT_IN_MELEE: phrase("{key}: no use in melee. Take a melee weapon or a pistol, or Disengage first."),
    NoRoom.TOO_NEAR: phrase("{name} is {metres} m away: too near for a Charge. Make a standard attack."),
    NoShot.COOLING: phrase("{key}: not ready to fire again yet."),
    NoShot.DROPPED: phrase("{key}: it is on the ground. Pick it up under More…"),
    NoShot.EMPTY: phrase("{key}: no rounds left."),
    NoShot.JAMMED: phrase("{key}: jammed. Clear it under More…"),
}
