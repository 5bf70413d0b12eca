"""/give: a belonging, a piece of gear or part of a counter changes hands. Buttons ask for whatever is left out."""

import re
from contextlib import suppress
from typing import Any

from core.chronicle.things import Counted, Given
from core.fight.events import Event, Who
from core.fight.roster import Edit
from core.refusal import Refusal, Why, require
from core.sheet import giving
from core.sheet.form import COUNTERS
from core.sheet.giving import BELONGINGS, Thing
from core.value import MAX_NAME
from tgbot.i18n.glossary import spellings
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import Line
from tgbot.i18n.matching import called, matches
from tgbot.i18n.word_forms import named
from tgbot.kit import Feature, Request, Topic
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.parsing import counters
from tgbot.parsing.names import Unclear
from tgbot.parsing.notes import NoteKind
from tgbot.parsing.unreadable import Unreadable
from tgbot.services.entries import EntryKind
from tgbot.services.party import Member, Party
from tgbot.services.story import counters as chronicle_counters
from tgbot.services.story import notes
from tgbot.table import counter_lines, lookup, play
from tgbot.table.journal_card import reader_of

feature = Feature(topic=Topic.STORY)

_LONGEST = 4 * MAX_NAME
_AMOUNTS = (1, 5, 10, 20, 50, 100)
_ARTICLE = re.compile(r"^(?:the|an?|my|(?:мо|сво)[йюёеи]) ", re.IGNORECASE)
_SIGNED = re.compile(r"(?<!\S)[+−–-] ?[0-9]")
_COUNTED = (re.compile(r"(?P<amount>[0-9]+) (?P<name>.+)"), re.compile(r"(?P<name>.+) [x×]?(?P<amount>[0-9]+)"))


class NoGift(Reason):
    NOT_CARRIED = phrase("{name} has nothing called “{thing}”.")
    EMPTY_HANDED = phrase("{name} has nothing to give.")
    NOBODY = phrase("There is nobody to give it to.")
    ONE_EACH = phrase("A gift has one giver and one receiver: {example}")
    TOO_FEW = phrase("{name} · {thing}: there is only {n}, so nothing has changed.")
    NO_SHEET = phrase(
        "{name} has no sheet at this table, so nothing has changed. "
        "To part with a thing, put a minus before it: /set -knife. To pay from your own counter, open /count."
    )
    THE_TABLES = phrase("“{name}” is the table's counter, and only the GM changes it. /give takes from a sheet.")
    ONE_ITEM = phrase(
        "“{thing}” is one belonging, and is given whole. To split it, make it a counter: first {drop}, then {make}"
    )
    ONLY_ONE = phrase("{key}: a sheet holds only one, so give it without a number.")
    NEW_WHAT = phrase("Name what is given: {example}")


def _example(request: Request, party: Party) -> str:
    return f"/give {request.words.about(party.rules.id).example('give')}"


def _names(party: Party, things: list[Thing]) -> dict[Thing, tuple[str, ...]]:
    gear = {each: spellings(party.rules.id, each.key) for each in things if each.kind not in (BELONGINGS, COUNTERS)}
    return {each: gear.get(each) or (each.key,) for each in things}


def _called(party: Party, name: str, things: list[Thing]) -> list[Thing]:
    names = _names(party, things)
    spelt_out = [each for spelt in names.values() for each in spelt]
    found = named(name, spelt_out) or named(_ARTICLE.sub("", name), spelt_out)
    return [thing for thing, spelt in names.items() if not set(spelt).isdisjoint(found)]


def _with_amount(party: Party, text: str, things: list[Thing]) -> tuple[str, int | None]:
    """A number may be part of the name: "locker key 12"."""
    typed = next((found for each in _COUNTED if (found := each.fullmatch(text))), None)
    if typed is None or _called(party, text, things):
        return text, None
    return typed["name"], counters.number(typed["amount"], 1)


def _choose(request: Request, party: Party, things: list[Thing]) -> Thing:
    _ = request.words.about(party.rules.id)
    keys = {f"{each.kind} {each.key}": each for each in things}
    labels = {key: counter_lines.thing(_, each.kind, each.key) for key, each in keys.items()}
    return keys[request.ask("thing", _("Give what?"), labels)]


def _refuse_what_is_no_counter(party: Party, giver: Member, name: str, amount: int | None, things: list[Thing]) -> None:
    """What looks like the giver's counter may be a belonging called "50 thrones", or the chronicle's."""
    for thing in things:
        held = _COUNTED[0].fullmatch(thing.key)
        if amount and thing.kind == BELONGINGS and held and named(name, [held["name"]]):
            drop, make = f"/set {giver.name} -{thing.key}", f"/count {giver.name} {held['name']} {held['amount']}"
            raise Refusal(NoGift.ONE_ITEM, thing=thing.key, drop=drop, make=make)
    shared = named(name, [each.name for each in chronicle_counters.of(party.table, with_hidden=False)])
    if shared and not named(name, giver.sheet.counters):
        raise Refusal(NoGift.THE_TABLES, name=shared[0])


def _from_the_sheet(request: Request, party: Party, giver: Member, text: str) -> tuple[Thing, int]:
    _, things = request.words, giving.carried(party.rules.form, giver.sheet)
    name, amount = _with_amount(party, text, things)
    found = _called(party, name, things)
    if len(found) == 1:
        [thing] = found
    else:
        lookup.audience(request, party).require_sees(giver.who)
        if not found:
            _refuse_what_is_no_counter(party, giver, name, amount, things)
        require(things, NoGift.EMPTY_HANDED, name=giver.name)
        bare, names = _ARTICLE.sub("", name), _names(party, things)
        offered = found or (matches(bare, names) or called(bare, names) if name else things)
        require(offered, NoGift.NOT_CARRIED, name=giver.name, thing=name)
        thing = _choose(request, party, offered)
    if thing.kind == COUNTERS and amount is None:
        lookup.audience(request, party).require_sees(giver.who)
        held = giver.sheet.counters[thing.key]
        amounts = [str(each) for each in (*(n for n in _AMOUNTS if n < held), held)]
        amount = int(request.ask("amount", _("How much?"), {each: each for each in amounts}))
    return thing, amount or 1


def _from_nowhere(request: Request, party: Party, text: str) -> tuple[Thing, int]:
    """Gear from the catalogue, else a counter if there is a number, else a belonging."""
    is_a_name = any(map(str.isalpha, text)) and not _SIGNED.search(text)
    require(is_a_name, NoGift.NEW_WHAT, example=_example(request, party))
    _, catalogue = request.words, giving.catalogue(party.rules.form)
    name, amount = _with_amount(party, text, catalogue)
    if found := _called(party, name, catalogue):
        gear = _choose(request, party, found) if found[1:] else found[0]
        require(amount in (None, 1) or gear.key in party.rules.form.stacking, NoGift.ONLY_ONE, key=gear.key)
        return gear, amount or 1
    if amount is None:
        return Thing(BELONGINGS, name), 1
    if known := named(name, [counter for each in party.players for counter in each.sheet.counters]):
        return Thing(COUNTERS, known[0]), amount
    question = _("There is no counter called “{name}” yet. Make it?", name=name)
    if request.ask("make", question, {"yes": _("Make it"), "no": _("No, it is a belonging")}) == "yes":
        return Thing(COUNTERS, name), amount
    return Thing(BELONGINGS, text), 1


def _gms_giver(request: Request, party: Party, taker: Member, text: str) -> Member | None:
    """The GM is asked if someone has such a thing, so that it is not doubled by mistake."""
    _, reader = request.words, lookup.audience(request, party)
    holders = {}
    for each in (*party.players, *party.npcs):
        things = giving.carried(party.rules.form, each.sheet)
        has_it = _called(party, _with_amount(party, text, things)[0], things) if text else things
        if has_it and each != taker and reader.sees(each.who):
            holders[f"from {each.name}"] = each
    if not holders:
        return None
    labels: dict[str, Line] = {key: each.name for key, each in holders.items()}
    if text:
        labels["nowhere"] = _("From nowhere")
    return holders.get(request.ask("giver", _("Who gives it?"), labels))


def _taker_first(roster: lookup.Roster, text: str) -> str:
    """The receiver may come last: "auspex to Brann"."""
    if roster.read(text, roughly=True)[0]:
        return text
    parts = text.split()
    for at in range(1, len(parts)):
        with suppress(Unclear):
            takers, rest = roster.read(" ".join(parts[at:]))
            if takers and not rest:
                return " ".join([*parts[at:], *parts[:at]]).removesuffix(" to")
    return text


def _refuse_a_note(request: Request, name: str) -> None:
    """Offering the party in their place would send a bribe to a friend."""
    people = [each for each in notes.index(reader_of(request)) if each.kind is NoteKind.PERSON]
    if name and (found := notes.called(people, name)):
        raise Refusal(NoGift.NO_SHEET, name=found[0].name)


def _after_a_thing(party: Party, text: str, unclear: Unclear) -> Unclear:
    """If the text begins with a thing, the unknown receiver is what follows it: "auspex to Alice", "ауспекс Алисе"."""
    form, parts = party.rules.form, text.split()
    things = [*giving.catalogue(form), *(thing for each in party.players for thing in giving.carried(form, each.sheet))]
    for at in range(len(parts) - 1, 0, -1):
        thing = " ".join(parts[:at])
        leads_a_name = parts[at] == "to" or (parts[at].istitle() and thing.islower() and parts[at - 1] != "to")
        if leads_a_name or _called(party, _with_amount(party, thing, things)[0], things):
            taker = " ".join(parts[at:]).removeprefix("to ")
            return Unclear(taker, unclear.options, fitting=False, around=("", thing))
    return unclear


def _taker(request: Request, party: Party, giver: Member | None, text: str) -> tuple[Member, str]:
    if not text:
        _, others = request.words, {each.name: each for each in (*party.players, *party.npcs) if each != giver}
        require(others, NoGift.NOBODY)
        return others[request.ask("taker", _("Give to whom?"), {name: name for name in others})], ""
    roster = lookup.Roster(request, party)
    try:
        takers, rest = roster.require(_taker_first(roster, text))
    except Unclear as unclear:
        doubt = unclear if unclear.fitting else _after_a_thing(party, text, unclear)
        if not doubt.fitting:
            _refuse_a_note(request, doubt.word)
        raise doubt.after(" ".join(request.args.split()).removesuffix(text)) from None
    require(len(takers) == 1, NoGift.ONE_EACH, example=_example(request, party))
    return takers[0], rest


def _moved(party: Party, giver: Member, taker: Member, thing: Thing, amount: int) -> tuple[Any, Any]:
    """Both sheets afterwards."""
    source, target = giver.sheet, taker.sheet
    if thing.kind != COUNTERS:
        for _ in range(amount):
            source, target = giving.hand_over(party.rules.form, source, target, thing)
        return source, target
    held = source.counters[thing.key]
    require(amount <= held, NoGift.TOO_FEW, name=giver.name, thing=thing.key, n=held)
    name = next(iter(named(thing.key, target.counters)), thing.key)
    total = target.counters.get(name, 0) + amount
    return giving.with_counter(source, thing.key, held - amount), giving.with_counter(target, name, total)


def _counted(member: Member, after: Any) -> list[Event]:
    old = member.sheet.counters
    changed = (name for name, number in after.counters.items() if number != old.get(name))
    return [Counted(Who.of(member.who), name, old.get(name), after.counters[name]) for name in changed]


def _hand_over(request: Request, party: Party, giver: Member | None, taker: Member, thing: Thing, amount: int) -> None:
    source = giver or party.stand_in("", giving.holding(party.rules.form, thing, amount))
    try:
        left, received = _moved(party, source, taker, thing, amount)
    except Refusal as refusal:
        # The reason must not tell of a secret NPC's sheet.
        for each in [source] if refusal.why is NoGift.TOO_FEW else [source, taker]:
            lookup.audience(request, party).require_sees(each.who)
        raise
    sheets = [(giver, left), (taker, received)] if giver else [(taker, received)]
    happening = party.play((member, Edit(member.name, member.name, sheet)) for member, sheet in sheets)
    given = Given(Who.of(giver.who) if giver else None, Who.of(taker.who), thing.kind, thing.key, amount)
    happening.events = [given, *(event for member, sheet in sheets for event in _counted(member, sheet))]
    play.record(request, party, happening, EntryKind.CHANGE)


def _own(request: Request, party: Party) -> tuple[Party, list[Member]]:
    """The character that the sender plays at the table, whichever of their sheets is open."""
    own = [each for each in party.players if each.belongs_to(request.person)]
    return (party, own[:1]) if own else lookup.named_or_own(request, "")[:2]


@feature.command("give", phrase("hand over a thing, or part of a counter"), who=anyone)
def give(request: Request, text: Everything) -> None:
    text = " ".join(text.split())
    require(len(text) <= _LONGEST, Unreadable.TOO_LONG, limit=_LONGEST)
    party, givers, rest = lookup.named(request, text, roughly=True)
    if not givers:
        party = lookup.party_of(request)
    has_a_colon = text.removesuffix(rest).rstrip().endswith(":")
    if not has_a_colon:
        givers, rest = [], text
    if not givers and (party.table.private or not lookup.is_gm(request, party)):
        party, givers = _own(request, party)
    require(len(givers) <= 1, NoGift.ONE_EACH, example=_example(request, party))
    giver = givers[0] if givers else None
    if giver:
        lookup.require_control(request, party, giver)
    taker, rest = _taker(request, party, giver, rest)
    giver = giver or _gms_giver(request, party, taker, rest)
    require(giver != taker, Why.SELF_TARGET)
    thing, amount = _from_the_sheet(request, party, giver, rest) if giver else _from_nowhere(request, party, rest)
    _hand_over(request, party, giver, taker, thing, amount)
