"""/use: a power that is typed is used at once, and whatever is missing gets buttons."""

import re
from dataclasses import replace

from core.refusal import Why, require
from core.value import MAX_NAME
from tgbot.features.actions.powers.draft import PowerDraft, PowerStage
from tgbot.features.actions.powers.using import DIFFICULTY, MODIFIER, NoUse, Using
from tgbot.features.actions.powers.wizard import LABEL, USING, declared
from tgbot.i18n.glossary import SHARED, spellings
from tgbot.i18n.language import phrase
from tgbot.i18n.matching import exactly, fold, vocabulary
from tgbot.kit import Feature, Request, Topic, View, navigation
from tgbot.kit.arguments import MAX_NARRATION, Everything
from tgbot.kit.guards import anyone
from tgbot.parsing.names import Unclear
from tgbot.parsing.powers import read_options, read_power
from tgbot.parsing.unreadable import Unreadable
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party
from tgbot.table import lookup
from tgbot.table.party_card import Row, offers_command
from tgbot.table.sheet_card import character_in_view

feature = Feature(topic=Topic.ROLLS)

_LONGEST_LINE = 300


def _for_the_gm(request: Request, party: Party) -> Member:
    """Whose turn it is, or else whom they choose."""
    _, reader = request.words, lookup.audience(request, party)
    acting = party.fight.state.actor if party.fight else None
    if acting:
        return next(each for each in party.fighters if each.who.id == acting.id)
    seen = (each for each in (*party.players, *party.npcs) if reader.sees(each.who))
    gifted = {each.name: each for each in seen if party.rules.powers.held(each.sheet)}
    require(gifted, NoUse.NOBODY_HAS_POWERS)
    return gifted[request.ask("who", _("Who uses a power?"), {name: name for name in gifted})]


def _user(request: Request, line: str) -> tuple[Party, Member, str]:
    if request.on_screen[:1] == [request.table]:
        request.find_fight(request.groups, or_ended=False)
    head, colon, rest = line.partition(":")
    if colon:
        party, members, left_over = lookup.named(request, head, roughly=True)
        if len(members) == 1 and not left_over:
            lookup.require_control(request, party, members[0])
            return party, members[0], rest.strip()
    party = lookup.party_of(request)
    plays = any(each.belongs_to(request.person) for each in party.players)
    npc_acts = party.fight and party.fight.state.actor and party.fight.state.actor.npc
    at_the_table = not request.private or party.table.private or request.on_screen or not character_in_view(request)
    if at_the_table and lookup.is_gm(request, party) and (npc_acts or not (plays or party.table.private)):
        return party, _for_the_gm(request, party), line
    party, member = lookup.own(request)
    require(member, Denied.NO_CHARACTER)
    assert member
    require(member.belongs_to(request.person), Denied.NOT_YOUR_SHEET, name=member.name)
    return party, member, line


def _power(using: Using, text: str) -> tuple[str, str]:
    """The power that the text begins with, and the rest. No reply may reveal which powers a secret NPC has."""
    _, user = using.reader.words, using.user
    held = using.powers.held(user.sheet)
    catalogue = [each for listed in using.powers.disciplines.values() for each in listed]
    if using.is_secret:
        known = vocabulary(_.game, (*catalogue, *(each for each in held if fold(text).startswith(fold(each)))))
        power, rest = read_power(text, known, (), _.title)
    else:
        power, rest = read_power(text, vocabulary(_.game, (*catalogue, *held)), held, _.title)
    with using.discreetly():
        require(power in held, NoUse.NOT_HELD, name=user.name, key=power)
    return power, rest


def _aimed(request: Request, using: Using, text: str) -> PowerDraft:
    """The draft with the text's targets and options. Between fights, an unknown name is someone with no sheet."""
    _, draft, party = using.reader.words, using.draft, using.party
    options, rest = read_options(draft.game, text, using.options)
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
        later, rest = read_options(draft.game, rest, Using(request, draft).options)
        draft = replace(draft, options=later | options)
    elif using.takes_targets and len(rest) <= MAX_NAME and not any(map(str.isdecimal, rest)):
        draft, rest = replace(draft, stranger=re.sub("[“”]", "", rest)), ""
    require(not rest, Unreadable.LEFT_OVER, text=rest, example=f"/use {_.example('use')}")
    return draft


def _require_in_range(using: Using) -> None:
    for key, value in using.draft.options.items():
        numbers = [each for each in using.options.get(key, ()) if type(each) is int]
        if numbers and isinstance(value, int):
            low, high = min(numbers), max(numbers)
            require(low <= value <= high, Why.OUT_OF_RANGE, key=key, low=low, high=high)


def _next_question(request: Request, using: Using) -> PowerDraft | None:
    draft = using.draft
    if using.is_secret:
        example = f"/use {using.reader.words.example('use')}"
        require(using.in_turns or not using.lacks_a_difficulty, Unreadable.INCOMPLETE, example=example)
        return None
    _require_in_range(using)
    if using.has_targets and not (draft.targets or draft.stranger or DIFFICULTY in draft.options):
        return replace(draft, stage=PowerStage.TARGET)
    using.declared()
    # An unknown name may be a slip, so it is shown before anything is paid. So is a choice that is more than a switch.
    choices = (values for key, values in using.options.items() if key != MODIFIER and values[1:])
    in_doubt = draft.stranger or any(not isinstance(values[0], bool) for values in choices)
    if using.lacks_a_difficulty or (in_doubt and not draft.options):
        return declared(request, draft)
    return replace(draft, stage=PowerStage.RISK) if using.risk else None


def _show(request: Request, draft: PowerDraft) -> None:
    navigation.show(request, USING(draft).at_the_bottom(), owner=request.person.id)


@feature.command("use", phrase("use a power: which, on whom, options"), who=anyone)
def use(request: Request, text: Everything) -> None:
    line, _, comment = f" {request.args} ".partition(" # ")
    narration = f"{comment.strip()}\n{request.below}".strip()
    require(len(line) <= _LONGEST_LINE, Unreadable.TOO_LONG, limit=_LONGEST_LINE)
    require(len(narration) <= MAX_NARRATION, Unreadable.TOO_LONG, limit=MAX_NARRATION)
    party, user, rest = _user(request, line.strip())
    draft = PowerDraft(party.rules.id, user.someone, narration=narration)
    using = Using(request, draft)
    with using.discreetly():
        require(using.powers.held(user.sheet), NoUse.NO_POWERS, name=user.name)
    disciplines = exactly(rest, vocabulary(draft.game, using.powers.disciplines))
    if not rest or (disciplines and not exactly(rest, vocabulary(draft.game, using.powers.held(user.sheet)))):
        return _show(request, replace(draft, discipline=next(iter(disciplines), "")))
    try:
        power, rest = _power(using, rest)
    except Unclear as unclear:
        raise unclear.after(line.strip().removesuffix(rest)) from None
    using = Using(request, _aimed(request, Using(request, replace(draft, power=power)), rest))
    if question := _next_question(request, using):
        return _show(request, question)
    return using.take(request, using.step)


def _someone_has_powers(view: View) -> bool:
    party = lookup.party_of(view)
    return any(party.rules.powers.held(each.sheet) for each in party.players)


offers_command(LABEL, "use", Row.PLAYERS, order=3, when=_someone_has_powers)
