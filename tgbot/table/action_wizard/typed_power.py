"""A power as it is typed after /use or /plan."""

import re
from dataclasses import replace

from core.refusal import Why, require
from core.value import MAX_NAME
from tgbot.i18n.glossary import SHARED, spellings
from tgbot.i18n.matching import exactly, fold, vocabulary
from tgbot.kit import Go, Request
from tgbot.kit.arguments import MAX_NARRATION
from tgbot.parsing.names import Unclear
from tgbot.parsing.powers import read_options, read_power
from tgbot.parsing.unreadable import Unreadable
from tgbot.services.party import Member
from tgbot.table import lookup
from tgbot.table.action_wizard.using import DIFFICULTY, NoUse, Using
from tgbot.table.action_wizard.wizard import Wizard

_LONGEST_LINE = 300


def line_and_narration(request: Request, args: str) -> tuple[str, str]:
    line, _, comment = f" {args} ".partition(" # ")
    narration = f"{comment.strip()}\n{request.below}".strip()
    require(len(line) <= _LONGEST_LINE, Unreadable.TOO_LONG, limit=_LONGEST_LINE)
    require(len(narration) <= MAX_NARRATION, Unreadable.TOO_LONG, limit=MAX_NARRATION)
    return line.strip(), narration


def _example(using: Using) -> str:
    return f"/use {using.reader.words.example('use')}"


def _of_a_discipline(using: Using, discipline: str, own: list[str], rest: str) -> tuple[str, str]:
    """A discipline is named first. Its power is asked for, unless that comes next."""
    _ = using.reader.words
    if any(fold(rest).startswith(fold(name)) for each in own for name in spellings(_.game, each)):
        return _power(using, rest)
    raise Unclear(_.title(discipline), [_.title(each) for each in own], fitting=True, around=("", rest))


def _power(using: Using, text: str) -> tuple[str, str]:
    """The power that the text begins with, and the rest. No reply may reveal which powers a secret NPC has."""
    _, user = using.reader.words, using.user
    held = using.powers.held(user.sheet)
    catalogue = [each for listed in using.powers.disciplines.values() for each in listed]
    if using.is_secret:
        known = vocabulary(_.game, (*catalogue, *(each for each in held if fold(text).startswith(fold(each)))))
        power, rest = read_power(text, known, (), _.title)
    else:
        disciplines = using.powers.disciplines
        power, rest = read_power(text, vocabulary(_.game, (*catalogue, *held, *disciplines)), held, _.title)
        if power not in held and (own := [each for each in disciplines.get(power, ()) if each in held]):
            return _of_a_discipline(using, power, own, rest)
    with using.discreetly():
        require(power in held, NoUse.NOT_HELD, name=user.name, key=power)
    return power, rest


def _aimed(request: Request, using: Using, text: str) -> Using:
    """The draft with the text's targets and options. Between fights, an unknown name is someone with no sheet."""
    draft, party = using.draft, using.party
    options, rest = read_options(draft.game, text, using.settable)
    first, space, after = rest.partition(" ")
    rest = after if space and fold(first) in map(fold, spellings(SHARED, "on_whom")) else rest
    everyone, members = lookup.Roster(request, party), list[Member]()
    if rest and using.takes_targets:
        try:
            members, rest = everyone.require(rest) if using.in_turns else everyone.read(rest, roughly=True)
        except Unclear as unclear:
            meant = list(unclear.options)
            if not using.in_turns and unclear.around and not unclear.around[0]:
                meant.append(f"“{unclear.word}”")
            # Its place is found anew, since the text was read without the power and the options.
            raise Unclear(unclear.word, meant, fitting=unclear.fitting) from None
    draft = replace(draft, targets=tuple(each.someone for each in members), options=options)
    if members:
        later, rest = read_options(draft.game, rest, Using(using.view, draft).settable)
        draft = replace(draft, options=later | options)
    elif using.takes_targets and len(rest) <= MAX_NAME and not any(map(str.isdecimal, rest)):
        draft, rest = replace(draft, stranger=re.sub("[“”]", "", rest)), ""
    require(not rest, Unreadable.LEFT_OVER, text=rest, example=_example(using))
    return Using(using.view, draft)


def _require_in_range(using: Using) -> None:
    for key, value in using.draft.options.items():
        numbers = [each for each in using.settable.get(key, ()) if type(each) is int]
        if numbers and isinstance(value, int):
            low, high = min(numbers), max(numbers)
            require(low <= value <= high, Why.OUT_OF_RANGE, key=key, low=low, high=high)


def read(request: Request, using: Using, text: str) -> Using:
    """The draft with what the text gives, which may be no more than a discipline."""
    game, held = using.draft.game, using.powers.held(using.user.sheet)
    with using.discreetly():
        require(held, NoUse.NO_POWERS, name=using.user.name)
    disciplines = exactly(text, vocabulary(game, using.powers.disciplines))
    if not text or (disciplines and not exactly(text, vocabulary(game, held))):
        return using.but(discipline=next(iter(disciplines), ""))
    power, rest = _power(using, text)
    return _aimed(request, using.but(power=power), rest)


def next_question(wizard: Wizard, using: Using) -> Go | None:
    """The wizard's state that asks for what is missing, if anything is."""
    draft = using.draft
    if not draft.power:
        return wizard.powers(draft)
    if using.is_secret:
        require(using.in_turns or not using.lacks_a_difficulty, Unreadable.INCOMPLETE, example=_example(using))
        return None
    _require_in_range(using)
    if using.has_targets and not (draft.targets or draft.stranger or DIFFICULTY in draft.options):
        return wizard.power_targets(draft)
    using.declared()
    # An unknown name may be a slip, so it is shown before anything is paid. So is a choice that is more than a switch.
    in_doubt = draft.stranger or any(not isinstance(values[0], bool) for values in using.options.values())
    if using.lacks_a_difficulty or using.warning or (in_doubt and not draft.options):
        return wizard.declared(using)
    return None
