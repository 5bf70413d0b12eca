"""Greetings, help and the command menu."""

from core.rulesets import RULESETS
from tgbot.i18n.glossary import LANGUAGES
from tgbot.i18n.language import Phrase, Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold
from tgbot.kit.screens import Button, Rows, Screen, Verb, button, link

COMMANDS: dict[str, Phrase] = {
    "roll": phrase("roll dice or traits: 2d10+3, dex+brawl"),
    "fight": phrase("open a fight"),
    "join": phrase("join the fight"),
    "attack": phrase("attack: target, weapon, +N"),
    "next": phrase("end the turn"),
    "status": phrase("show the fight's card again"),
    "new": phrase("make a character"),
    "sheets": phrase("your characters"),
    "sheet": phrase("show your character"),
    "import": phrase("bring in a sheet that you already have"),
    "export": phrase("get the open sheet as a file"),
    "odds": phrase("the chances of a roll"),
    "rules": phrase("look up a weapon or a rule"),
    "npc": phrase("add NPCs: template, count"),
    "begin": phrase("roll initiative"),
    "undo": phrase("take back the last step"),
    "damage": phrase("deal damage: who, how much, type"),
    "heal": phrase("heal: who, how much"),
    "effect": phrase("set an effect: who, what, turns, ±N"),
    "rest": phrase("let time pass between fights"),
    "log": phrase("the story of the fight, and its record"),
    "settings": phrase("game, language, house rules"),
    "end": phrase("end the fight"),
    "gm": phrase("take the GM's seat, or add a co-GM"),
    "cancel": phrase("drop what you were entering"),
    "language": phrase("change the language"),
    "help": phrase("how it works"),
    "forget": phrase("delete all your data"),
    "start": phrase("start here"),
}
PRIVATE_ONLY = ("new", "sheets", "import", "export", "start", "forget")
GROUP_ONLY = ("gm",)


def command_menu(_: Words, *, private: bool) -> list[tuple[str, str]]:
    shown = [command for command in COMMANDS if command not in (GROUP_ONLY if private else PRIVATE_ONLY)]
    if private:
        shown.sort(key=lambda command: command not in PRIVATE_ONLY[:4])
    return [(command, str(_.say(COMMANDS[command]))) for command in shown]


def _fights(_: Words) -> Rows:
    return [[button(f"⚔️ {_.about(game).menu('game')}", Verb.FIGHT, game)] for game in RULESETS]


def _other_languages(_: Words) -> list[Button]:
    return [button(f"🌐 {name}", Verb.LANGUAGE, code) for code, name in LANGUAGES.items() if code != _.language]


def greeting(_: Words) -> Screen:
    return Screen(
        [
            _("I run your fights: the order of turns, every sum and every die."),
            _("An attack takes two taps, and the GM can undo anything."),
            _("Choose a game to open a fight. Whoever does so first is the GM."),
        ],
        [*_fights(_), _other_languages(_)],
    )


def private_greeting(_: Words, bot: str) -> Screen:
    return Screen(
        [
            _("I run tabletop fights in group chats, and here I keep your character sheets."),
            BLANK,
            _("Make a character, add me to your group, or try a fight right here, playing both sides."),
        ],
        [
            [button(_("📜 New character"), Verb.NEW, style="primary")],
            [link(_("👥 Add to a group"), f"https://t.me/{bot}?startgroup=table")],
            *_fights(_),
            _other_languages(_),
        ],
    )


def languages(_: Words) -> Screen:
    return Screen([_("Choose a language.")], [[button(name, Verb.LANGUAGE, code) for code, name in LANGUAGES.items()]])


def player_help(_: Words) -> Screen:
    lines: list[Line] = [
        bold(_("For players")),
        _("On your turn tap a target, then Roll. Everything else is under More…"),
        BLANK,
        _("/join — enter the fight"),
        _("/attack {example} — attack at once", example=_.menu("attack_example")),
        _("/next — end your turn"),
        _("/status — show the fight's card again"),
        _("/roll {example}, /roll 2d10+3 — any roll", example=_.menu("roll_example")),
        _("/odds — its chances; /rules — look something up"),
        BLANK,
        _("In private: /new makes a character and /sheets lists yours. Or just paste a sheet."),
    ]
    return Screen(lines, [[button(_("For the GM ›"), Verb.GM)]])


def gm_help(_: Words) -> Screen:
    lines: list[Line] = [
        bold(_("For the GM")),
        _("You can tap anyone's buttons. Rulings are under ⚙️ GM on the card."),
        BLANK,
        _("/fight — open the lobby"),
        _("/npc {example} — add NPCs; four alike can act as one group", example=_.menu("npc_example")),
        _("/begin, /next, /undo, /end — run the rounds"),
        _("/damage Anna 2, /heal Anna 1 — with no roll"),
        _("/effect Anna blessed 2 +1 — for two turns"),
        _("/rest, /log, /settings — between fights"),
        _("/gm, as a reply — add a co-GM"),
    ]
    return Screen(lines, [[button(_("‹ For players"), Verb.BACK)]])
