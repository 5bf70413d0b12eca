"""The one way to change a character. A step is stored, told to whoever may know, and drawn on every card that shows it.

`play` does all of that. A card that tells its own entries plays them with `Party.play`, and hands them to `keep`.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from core.chronicle import listing
from core.chronicle.rest import ClockMoved, TimePassed
from core.fight import codec
from core.fight.contract import Step
from core.fight.events import Event
from core.fight.roster import Edit
from core.refusal import Refusal, require
from core.rulesets import RULESETS
from core.sheet.sheet import Sheet
from tgbot.i18n.folding import folded
from tgbot.i18n.markup import Line, plain
from tgbot.i18n.word_forms import bare
from tgbot.kit import Request, cards, navigation
from tgbot.kit.cards import Card
from tgbot.services import chronicle, entry_kinds, secrets, tables, undoing
from tgbot.services.characters import Character
from tgbot.services.chronicle import Entry
from tgbot.services.denials import Denied
from tgbot.services.entries import EntryKind, SeenBy, is_quiet, new, seen_by_the_table
from tgbot.services.fights import StoredFight
from tgbot.services.party import Happening, Member, Party
from tgbot.services.sheets import approvals
from tgbot.table import entries, lookup, redrawing, secret_card, story
from tgbot.table.fight_card import publishing


def play(
    request: Request,
    party: Party,
    steps: Iterable[tuple[Member, Step]],
    *heading: Event,
    others: Sequence[Member] = (),
    narration: str = "",
    closing: bool = False,
    secretly: bool = False,
) -> Entry | None:
    """Play steps wherever their characters are. Returns their entry, or None if they are part of the fight's story.

    With `closing`, the result takes the place of the tapped card.
    """
    steps = list(steps)
    closing = closing and bool(request.card and not request.card.fight_id)
    if party.fight and party.fight.state.opened and all(_is_the_fights(*each) for each in steps):
        if closing and request.card:
            cards.withdraw(request.card)
        _take(request, party.fight, [step for _, step in steps], narration)
        return None
    happening = party.play(steps, *heading, others=others)
    kind = EntryKind.CHANGE if (happening.changed or heading) and not secretly else EntryKind.ROLL
    is_own = any(member in party.players and member.belongs_to(request.person) for member, _ in steps)
    seen_by = seen_by_the_table(party.table) if is_own else None
    if secretly:
        seen_by = in_secret(request, party)
    return record(request, party, happening, kind, narration=narration, closing=closing, seen_by=seen_by)


def _is_the_fights(member: Member, step: Step) -> bool:
    """Points, XP and the like are entries even in a fight, so that a player can take their own back."""
    return member.fighting and not isinstance(step, (*listing.STEPS, Edit))


def take(request: Request, step: Step, narration: str = "") -> None:
    """Play a step that exists only in a fight, such as an attack, in the request's fight."""
    _take(request, request.fight, [step], narration)


def _take(request: Request, fight: StoredFight, steps: Sequence[Step], narration: str) -> None:
    _ = request.words
    fight.take(steps, narration, request.sender)
    publishing.publish(request, fight)
    if request.private and not publishing.card_in(fight, request.chat_id):
        request.respond(_("Done. The result is in the group."))


def edit(request: Request, character: Character, changed: Sheet) -> None:
    """An edit by the sheet's owner, who is answered by the caller. The table is told only of points and wounds."""
    party, member = lookup.of_character(request, character, asking=False)
    changed = replace(changed, effects=(), stance=member.sheet.stance)
    quiet = _without_vitals(party, member, changed)
    if quiet != member.sheet:
        happening = party.play([(member, Edit(member.name, member.name, quiet))])
        keep(request, party, happening, EntryKind.CHANGE, seen_by=SeenBy.AUTHOR_AND_GM)
    if quiet != changed:
        party, member = lookup.of_character(request, character, asking=False)
        tell_the_table(request, party, member, Edit(member.name, member.name, changed))


def _without_vitals(party: Party, member: Member, changed: Sheet) -> Sheet:
    """The quiet part of an edit. There is none if the sheet would be illegal without the rest."""
    if party.table.private or member.who.npc:
        return changed
    form = party.rules.form
    quiet = replace(changed, **{name: getattr(member.sheet, name) for name in form.vitals})
    with suppress(Refusal):
        form.check(quiet)
        return quiet
    unchanged: Sheet = member.sheet
    return unchanged


def tell_the_table(request: Request, party: Party, member: Member, step: Step) -> None:
    """Play a step that was taken on the sheet's card, which shows the result to its owner."""
    entry = keep(request, party, party.play([(member, step)]), EntryKind.CHANGE)
    if not party.table.private and SeenBy(entry.seen_by).is_table:
        entries.post_at_the_table(entry)
        request.will_name(party.table)


def in_secret(request: Request, party: Party) -> SeenBy:
    if lookup.is_gm(request, party):
        return SeenBy.GM
    require(tables.gms(party.table), Denied.NO_GM)
    return SeenBy.AUTHOR_AND_GM


def _seen_by(request: Request, party: Party, happening: Happening, kind: EntryKind) -> SeenBy:
    """Of what is done in private, the table sees what changes its characters, except by a GM's roll."""
    changed = [member for member, _ in happening.changed]
    if request.chat_id == party.table.chat_id:
        is_told = True
    elif kind is EntryKind.ROLL:
        is_told = any(each.belongs_to(request.person) and not each.who.npc for each in changed)
    else:
        is_told = not changed or not all(each.who.npc for each in changed)
    if is_told:
        return seen_by_the_table(party.table)
    return SeenBy.GM if lookup.is_gm(request, party) else SeenBy.AUTHOR


def _lines(entry: Entry, events: list[Event]) -> list[Line]:
    """As the entry's own audience reads it."""
    return entries.told(entries.reader(entry, entry.table.language), entry, events)


def _words(lines: list[Line]) -> str:
    return bare(" ".join(map(plain, lines)))


def _new(
    request: Request, party: Party, happening: Happening, kind: EntryKind, seen_by: SeenBy | None, narration: str = ""
) -> Entry:
    seen_by = seen_by or _seen_by(request, party, happening, kind)
    players = (each.character.owner_id for each in happening.cast if each.character and not each.who.npc)
    # Time passes for everyone, so it belongs to the newest scene.
    is_about_time = any(isinstance(each, ClockMoved | TimePassed) for each in happening.events)
    player_id = None if is_about_time else next(players, request.person.id)
    return new(party.table, party.rules.id, kind, seen_by, player_id, author=request.person, narration=narration)


def _store(request: Request, party: Party, happening: Happening, entry: Entry) -> list[Line]:
    """Returns the entry's lines."""
    is_relayed = request.chat_id != party.table.chat_id and SeenBy(entry.seen_by).is_table
    if is_relayed and (aliases := secrets.aliases(party, happening.cast)):
        happening.events = [secrets.renamed(each, aliases) for each in happening.events]
    lines = _lines(entry, happening.events)
    entry.words = _words(lines)
    for member, _ in happening.changed:
        require(member.character or member.fighting, Denied.ONLY_A_TEMPLATE, name=member.name)
    for fight in chronicle.keep(party, happening, entry):
        publishing.refresh(request, fight)
    if happening.changed or entry.kind == EntryKind.CHANGE:
        changed = [member.character for member, _ in happening.changed if member.character]
        redrawing.characters(request, changed, party.table)
    return lines


def keep(
    request: Request,
    party: Party,
    happening: Happening,
    kind: EntryKind,
    *,
    seen_by: SeenBy | None = None,
    on: Card | None = None,
    amends: Entry | None = None,
) -> Entry:
    """Store an entry with all that it changes, and post nothing. An entry that is `on` a card is drawn by that card."""
    entry = _new(request, party, happening, kind, seen_by)
    entry.card_id = on.id if on else None
    entry.amends_id = amends.id if amends else None
    _store(request, party, happening, entry)
    return entry


def restate(entry: Entry, events: list[Event]) -> None:
    """Change what an entry tells, in events that follow from its dice and change no sheet."""
    if events != chronicle.events_of(entry):
        entry.words = _words(_lines(entry, events))
        chronicle.restate(entry, events)


def record(
    request: Request,
    party: Party,
    happening: Happening,
    kind: EntryKind,
    *,
    narration: str = "",
    closing: bool = False,
    seen_by: SeenBy | None = None,
) -> Entry:
    """Store an entry and post it: here, and wherever else it may be seen."""
    entry = _new(request, party, happening, kind, seen_by, narration)
    lines = _store(request, party, happening, entry)
    if request.private:
        reader = entries.reader(entry, request.words.language, gm=lookup.is_gm(request, party))
        lines = entries.told(reader, entry, happening.events)
    if request.private and lookup.is_gm(request, party) and secrets.hidden_on(entry, request.dice):
        if closing and request.card:
            cards.withdraw(request.card)
        secret_card.post(request, entry, request.chat_id)
    elif closing and request.card:
        request.card.message.entry = entry
        cards.close(request.card, folded(lines))
    else:
        entries.post(entry, request.chat_id, request.thread_id, lines, request.reply_to)
    if request.chat_id != party.table.chat_id and SeenBy(entry.seen_by).is_table:
        entries.post_at_the_table(entry, happening.events)
    elif entry.seen_by == SeenBy.AUTHOR_AND_GM:
        secret_card.post_to_the_gms(request, entry)
    return entry


def take_back(request: Request, entry: Entry) -> None:
    """Undo an entry. The table is told if it saw the entry, unless this is its chat: the caller answers here."""
    table = entry.table
    for fight in undoing.undo_entry(entry, request.dice):
        publishing.refresh(request, fight)
    entries.strike_through(entry)
    if entry.card_id and (card := cards.by_id(entry.card_id)):
        navigation.redraw_elsewhere(request, card)
    redrawing.characters(request, [each.character for each in chronicle.sheets_of(entry)], table)
    if table.chat_id != request.chat_id and SeenBy(entry.seen_by).is_table:
        undone = story.undone(entries.reader(entry, table.language), entry_kinds.events(entry))
        entries.post(entry, table.chat_id, table.thread_id, [undone])
    elif is_quiet(entry) and _changed_approved_ratings(entry):
        for gm in tables.gms(table):
            if gm.reachable and gm != request.person:
                undone = story.undone(entries.reader(entry, gm.language, gm=True), chronicle.events_of(entry))
                entries.post(entry, gm.id, 0, [undone])


def _changed_approved_ratings(entry: Entry) -> bool:
    """Taking such an edit back changes a rating too, and the GM is told of each."""
    rules = RULESETS[entry.ruleset]
    return any(
        approvals.is_approved(entry.table, each.character)
        and rules.form.rating_changes(codec.load_sheet(rules, each.before), codec.load_sheet(rules, each.after))
        for each in chronicle.sheets_of(entry)
    )
