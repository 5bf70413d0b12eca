"""The tables of the database. Each change to them needs a script in `migrations`."""

from typing import Any

from peewee import BigIntegerField, BlobField, BooleanField, ForeignKeyField, IntegerField, TextField

from tgbot.storage.rows import Model, PackedJson, PackedText, json_field
from tgbot.storage.rows import db as db

# The version of the JSON in a row that has a `format`.
FORMAT = 1


class Person(Model):
    id = BigIntegerField(primary_key=True)
    name = TextField()
    language = TextField()
    # Telegram has not said, and they have not chosen, so `language` is only the default.
    language_unknown = BooleanField(default=False)
    # Whether the bot may write to them in private.
    reachable = BooleanField(default=False)
    # Ruleset -> the character that they are making step by step.
    drafts = json_field(null=True)


class Table(Model):
    """A group, a forum topic or a private chat, as a place to play."""

    chat_id = BigIntegerField()
    thread_id = BigIntegerField(default=0)
    language = TextField()
    language_unknown = BooleanField(default=False)
    ruleset = TextField()
    # Ruleset -> rule -> value.
    house_rules = json_field(default=dict)
    open_npcs = BooleanField(default=False)
    night = IntegerField(default=1)
    # The time of day in the story, in seconds since midnight, once a GM has set it.
    clock = IntegerField(null=True)
    # Once it has had a GM, only a chat's administrator can take it over.
    had_gm = BooleanField(default=False)
    # The first table of the chronicle that this topic has joined. As a foreign key it would need rows copied in order.
    chronicle_id = BigIntegerField(null=True)
    # Nothing has been played here yet, so it may still join a chronicle of another topic.
    undecided = BooleanField(default=False)
    # The seconds for which it waits before a reminder. With none, reminders are off.
    remind_after = IntegerField(null=True)

    class Meta:
        table_name = "game_table"

    @property
    def hides_npcs(self) -> bool:
        """Whether NPCs' numbers are kept from its chat. A private one has nobody to keep them from."""
        return not (self.open_npcs or self.private)

    @property
    def private(self) -> bool:
        return self.chat_id > 0

    @property
    def chronicle(self) -> "Table":
        """The chronicle's first table, to which belongs all that its tables share."""
        return self if self.chronicle_id is None else Table.get_by_id(self.chronicle_id)

    @property
    def first_id(self) -> int:
        """The id of `chronicle`, without loading it."""
        return int(self.chronicle_id or self.id)


class FightRow(Model):
    table = ForeignKeyField(Table)
    table_id: int
    ruleset = TextField()
    format = IntegerField(default=FORMAT)
    # As the lobby opened; later changes are steps.
    house_rules = json_field()
    state = TextField()
    ended = BooleanField(default=False)
    # Moves with every step and every undo, never back. Buttons carry it.
    version = IntegerField(default=0)
    # How many taps stand, not counting the undone.
    depth = IntegerField(default=0)
    # The result that the card is gathering now.
    story = IntegerField(default=1)
    # The table's game and who played whom as the lobby opened, in case it is cancelled.
    party_before = json_field(null=True)
    # The channel's post in whose comments it is played. Only a reply to that message lands there.
    post_id = BigIntegerField(null=True)
    # The table's newest entry as the lobby opened. While the fight runs, Undo does not reach it.
    last_entry = BigIntegerField(default=0)
    # Plans and Auto.
    orders = TextField(null=True)

    class Meta:
        table_name = "fight"


class Character(Model):
    owner = ForeignKeyField(Person)
    owner_id: int
    ruleset = TextField()
    name = TextField()
    format = IntegerField(default=FORMAT)
    sheet = json_field()
    is_template = BooleanField(default=False)
    # A template that goes into a fight itself, and so keeps its wounds. Any other is copied.
    recurring = BooleanField(default=False)
    # While this is set, the sheet lives in that fight.
    fight = ForeignKeyField(FightRow, null=True)
    fight_id: int | None


class Portrait(Model):
    character = ForeignKeyField(Character, primary_key=True)
    image = BlobField()


class Encounter(Model):
    owner = ForeignKeyField(Person)
    owner_id: int
    ruleset = TextField()
    name = TextField()
    format = IntegerField(default=FORMAT)
    squads = json_field(default=list)
    # The side that is caught unawares.
    unaware = TextField(null=True)


class Seat(Model):
    table = ForeignKeyField(Table)
    person = ForeignKeyField(Person)
    person_id: int
    gm = BooleanField(default=False)
    character = ForeignKeyField(Character, null=True)
    character_id: int | None
    # The fight that they asked to join before they had a character for it.
    expected_in = ForeignKeyField(FightRow, null=True)
    # They asked to sit here before they had a character.
    awaits_character = BooleanField(default=False)
    # They have left the chat. The seat only remembers their character, for when they come back.
    gone = BooleanField(default=False)
    # The bot is out of the chat. Until it is back the seat is `gone`, and `was_gm` holds what `gm` did.
    suspended = BooleanField(default=False)
    was_gm = BooleanField(default=False)
    # The newest entry when they last had a recap.
    recap_entry = BigIntegerField(default=0)


class Absence(Model):
    """A character is away from a chronicle."""

    table = ForeignKeyField(Table)
    character = ForeignKeyField(Character)
    # The newest tap and entry as it began. A later act of their player ends it.
    last_tap = BigIntegerField()
    last_entry = BigIntegerField()


class Approval(Model):
    """A table's GM has approved a sheet."""

    table = ForeignKeyField(Table)
    character = ForeignKeyField(Character)


class Reserve(Model):
    """A seat's character for another game than that of `Seat.character`."""

    seat = ForeignKeyField(Seat)
    seat_id: int
    character = ForeignKeyField(Character)
    character_id: int


class Participant(Model):
    """Who plays a combatant, and from which sheet. It outlasts their leaving, which may be undone."""

    fight = ForeignKeyField(FightRow)
    combatant = IntegerField()
    person = ForeignKeyField(Person)
    person_id: int
    character = ForeignKeyField(Character, null=True)
    character_id: int | None
    # As the fight took it or gave it back. When Undo brings a character in again, later changes are carried over.
    sheet = json_field()
    # Coming back would bring a fresh turn and shed every effect, so that is for the GM to allow.
    left_in_play = BooleanField(default=False)

    class Meta:
        table_name = "casting"


class Entry(Model):
    """One thing that happened at a table. The journal and the ledger are views of these."""

    table = ForeignKeyField(Table)
    table_id: int
    night = IntegerField()
    # Unknown for a fight from release 0.1.
    made_at = BigIntegerField(null=True)
    ruleset = TextField()
    kind = TextField()
    seen_by = TextField()
    author = ForeignKeyField(Person, null=True)
    author_id: int | None
    format = IntegerField(default=FORMAT)
    steps = json_field(default=list)
    events = json_field(default=list)
    narration = TextField(default="")
    # The bare words that its audience was told, for the search.
    words = TextField(default="")
    undone = BooleanField(default=False)
    # The fight whose ending this is.
    fight = ForeignKeyField(FightRow, null=True)
    fight_id: int | None
    # The card that tells it, in place of a message of its own. That card may be gone.
    card_id = BigIntegerField(null=True)
    # The roll that it changes, by Fate. That entry may be gone.
    amends_id = BigIntegerField(null=True)
    # The newest tap of any fight when it was made, which puts entries and taps in one order.
    last_tap = BigIntegerField(default=0)
    # The scene in which it happened. A scene refers to its entry, so this is no foreign key.
    scene_id = BigIntegerField(null=True)


class EntrySheet(Model):
    """A sheet that an entry changed, with its effects. Undo takes back the fields in which the two differ."""

    entry = ForeignKeyField(Entry)
    character = ForeignKeyField(Character)
    character_id: int
    before = json_field()
    after = json_field()


class SceneRow(Model):
    """A scene of the story. Undoing the entry that opened it deletes it."""

    table = ForeignKeyField(Table)
    table_id: int
    # The entry that opened it, which tells its heading.
    entry = ForeignKeyField(Entry)
    entry_id: int
    title = TextField()
    # The title's words, for links from notes.
    words = TextField()
    # The night and the clock as it opened.
    night = IntegerField()
    clock = IntegerField(null=True)
    # The id of the entry that ended it.
    ended_in = BigIntegerField(null=True)

    class Meta:
        table_name = "scene"


class Presence(Model):
    """A character is, or was, in a scene."""

    scene = ForeignKeyField(SceneRow)
    scene_id: int
    character = ForeignKeyField(Character)
    character_id: int
    # The id of the entry that ended the scene, or took them to another.
    left_in = BigIntegerField(null=True)


class NoteLine(Model):
    """A line or a picture of a note. There is no row for the note itself, so a reader's is made of what they know."""

    table = ForeignKeyField(Table)
    table_id: int
    # The entry in which it was written.
    entry = ForeignKeyField(Entry)
    entry_id: int
    # The same for all the lines of a note: its name's words, or a number for one with no name.
    note = TextField()
    name = TextField()
    kind = TextField()
    text = TextField(default="")
    # The words of the name and the text, for the search.
    words = TextField()
    # In place of a text: that the person is dead, or missing.
    mark = TextField(default="")
    gm_part = BooleanField(default=False)
    has_picture = BooleanField(default=False)
    # Whose words these are, which may be someone who has never used the bot.
    author_id = BigIntegerField(null=True)
    author = TextField(default="")
    # The address of the message that it comes from.
    link = TextField(default="")
    # It stays stored, for Undo.
    deleted = BooleanField(default=False)


class NotePicture(Model):
    line = ForeignKeyField(NoteLine, primary_key=True)
    image = BlobField()


class NoteReader(Model):
    """Who knows a line besides the GMs, for as long as the entry that told them stands."""

    line = ForeignKeyField(NoteLine)
    line_id: int
    entry = ForeignKeyField(Entry)
    entry_id: int
    # With none, everyone.
    character = ForeignKeyField(Character, null=True)
    character_id: int | None
    # The bot could not write to their player, who gets it on starting the bot.
    waiting = BooleanField(default=False)


class Counter(Model):
    """One of the chronicle's counters. A character's are on the sheet."""

    table = ForeignKeyField(Table)
    name = TextField()
    value = BigIntegerField()
    top = BigIntegerField(null=True)
    hidden = BooleanField()


class Tap(Model):
    """All that one tap or command did to a fight: the unit of undo."""

    fight = ForeignKeyField(FightRow)
    fight_id: int
    depth = IntegerField()
    story = IntegerField()
    format = IntegerField(default=FORMAT)
    steps: Any = PackedJson()
    events: Any = PackedJson()
    narration = TextField(default="")
    undone = BooleanField(default=False)
    # How many of the last events a re-roll has taken back.
    rewound = IntegerField(default=0)
    # For a step that is told as an entry of the table, and not on the fight's card.
    entry = ForeignKeyField(Entry, null=True)
    entry_id: int | None
    # The turns of a chain.
    links = TextField(null=True)
    # Who played it by hand. A foreign key would need an index, which every tap would have to write.
    author_id = BigIntegerField(null=True)


class UndoState(Model):
    """The fight before a tap, while Undo can reach it. Blanking a column of the tap would leave its page half empty."""

    tap = ForeignKeyField(Tap, primary_key=True)
    state: Any = PackedText()
    # The plans that the tap changed, before and after.
    plans = TextField(null=True)


class Timer(Model):
    """A table with reminders is waiting for this person."""

    table = ForeignKeyField(Table)
    person = ForeignKeyField(Person)
    person_id: int
    # The key of the wait.
    wait = TextField()
    # How many times it has rung: first for the person, then for the GM.
    rung = IntegerField(default=0)
    # None once it has nothing more to say.
    due_at: Any = BigIntegerField(null=True)


class Message(Model):
    """What a message should say. It is sent if it has no `telegram_id`, and edited if it has."""

    chat_id = BigIntegerField()
    thread_id = BigIntegerField(default=0)
    telegram_id = BigIntegerField(null=True)
    text = TextField()
    keyboard = json_field(default=list)
    reply_to = BigIntegerField(null=True)
    file_name = TextField(null=True)
    file = BlobField(null=True)
    # In place of a `file`: the name of a large one, which waits on disk.
    spooled = TextField(null=True)
    to_delete = BooleanField(default=False)
    pending = BooleanField(default=True)
    revision = IntegerField(default=0)
    # Cards and results may be edited later. Any other row goes once it is delivered.
    kept = BooleanField(default=False)
    fight = ForeignKeyField(FightRow, null=True)
    fight_id: int | None
    story = IntegerField(null=True)
    # The entry that it tells. The newest of these rows stay, so that Undo can strike them through.
    entry = ForeignKeyField(Entry, null=True)
    entry_id: int | None
    # For a card: the later messages that the bot knows of in its chat or topic.
    # They are counted, since only a supergroup without topics numbers its messages in a row.
    posts_below = IntegerField(default=0)
    # When Telegram first refused it for a reason that passes. While it is not pending, it is held for another try.
    refused_at = BigIntegerField(null=True)
    # The timer that it rings for. It goes with that timer.
    timer = ForeignKeyField(Timer, null=True)
    timer_id: int | None


class Card(Model):
    """A message with buttons, and the conversation that it holds. `place` is the name of its state."""

    message = ForeignKeyField(Message)
    message_id: int
    kind = TextField()
    place = TextField()
    draft = json_field(default=dict)
    version = IntegerField(default=0)
    # From this time on, the card is taken to have scrolled out of sight.
    buried_at = BigIntegerField()
    owner = ForeignKeyField(Person, null=True)
    owner_id: int | None
    fight = ForeignKeyField(FightRow, null=True)
    fight_id: int | None
    # The table that it is about, which in a private chat may be a group's.
    table = ForeignKeyField(Table, null=True)
    table_id: int | None


class SeenUpdate(Model):
    """Telegram's ids may start anew at random, so all the recent ones are remembered."""

    id = BigIntegerField(primary_key=True)
    seen_at = BigIntegerField()


class Job(Model):
    """An update that waits for slow work, such as an answer from Telegram."""

    telegram_update = json_field()

    class Meta:
        table_name = "errand"
