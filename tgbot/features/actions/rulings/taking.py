"""Taking a ruling. Outside a fight, no turn will come to finish what it starts."""

from collections.abc import Iterator, Sequence

from core.fight.contract import Step
from core.fight.events import EffectGained
from core.refusal import require
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import Line, plain
from tgbot.kit import Request
from tgbot.services import chronicle
from tgbot.services.chronicle import Entry
from tgbot.services.denials import Denied
from tgbot.services.entries import SeenBy
from tgbot.services.party import Member, Party
from tgbot.table import entries, play
from tgbot.table.fight_card.paths import path_label

Steps = Sequence[tuple[Member, Step]]


class NoRuling(Reason):
    DEAD = phrase("{name} is dead.")
    NO_TURNS = phrase("{name} is not in a fight, so no turns are counted. Write “scene”, “night” or “until ended”.")


def require_in_reach(party: Party, member: Member) -> None:
    require(not member.fights_elsewhere, Denied.IN_ANOTHER_FIGHT, name=member.name)
    require(member.fighting or party.rules.alive(member.sheet), NoRuling.DEAD, name=member.name)


def death_warning(_: Words, party: Party, steps: Steps) -> Line | None:
    doomed = [member.name for member, step in steps if not member.fighting and party.could_kill(member, step)]
    return _("⚠️ This can be fatal: {names}.", names=", ".join(doomed)) if doomed else None


def _left_open(_: Words, party: Party, entry: Entry, outside: Sequence[Member]) -> Iterator[Line]:
    """What a fight would have gone on to count, or to ask."""
    gained = [each for each in chronicle.events_of(entry) if isinstance(each, EffectGained) and each.lasts is None]
    for member in outside:
        if untimed := [_.name(each.name) for each in gained if each.who.name == member.name]:
            yield _(
                "⏳ {name}: {effects}. With no turns to count, this stays until the scene ends. /fight plays it out.",
                name=member.name,
                effects=", ".join(dict.fromkeys(untimed)),
            )
        for care in () if party.rules.alive(member.sheet) else party.rules.downtime.care(member.sheet):
            way = path_label(_, care.path)
            yield _("{name} has a way out, under Recover on the sheet: {way}.", name=member.name, way=way)


def record(request: Request, party: Party, steps: Steps, narration: str = "", *, closing: bool = False) -> None:
    # A fight's result is rewritten as it grows, so a line above it would not last.
    left_out = request.take_left_out(Words(party.table.language))
    narration = f"{narration}\n{plain(left_out)}".strip()
    entry, table = play.play(request, party, steps, narration=narration, closing=closing), party.table
    if entry is None:
        return
    now = Party(table, request.dice)
    outside = [now.find(member.someone) for member, _ in steps if not member.fighting]
    chats = {(request.chat_id, request.thread_id): request.words.language}
    if SeenBy(entry.seen_by).is_table:
        chats = {(table.chat_id, table.thread_id): table.language} | chats
    for (chat_id, thread_id), language in chats.items():
        if lines := list(_left_open(Words(language, party.rules.id), party, entry, outside)):
            entries.post(entry, chat_id, thread_id, lines)
