"""How a game describes its sheet, so that one editor serves every game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, Protocol

from pydantic import BeforeValidator, SerializationInfo, SerializerFunctionWrapHandler, WrapSerializer

from core.frozen import replace
from core.refusal import Refusal, Why, require
from core.sheet.sheet import S, Sheet
from core.value import MAX_NAME, MAX_PHRASE, Value

MAX_ITEMS = 20
FOR_FILE = "for a file"
SPECIALTIES = "specialties"
# The key of a change to one of the counters that a player has named.
COUNTERS = "counters"
# The key of a change between being active, out cold, in torpor and dead.
STATE = "vital_state"
XP_FIELDS = ("xp", "xp_spent")

Rating = int | str


class Change(Value):
    """A field's old and new value; for an item, how many were and are held."""

    key: str
    old: Rating
    new: Rating
    item: bool = False

    def less(self, hidden: int) -> "Change":
        """The same change of a number that is known to be so much lower."""
        if not hidden:
            return self
        return Change(self.key, max(int(self.old) - hidden, 0), max(int(self.new) - hidden, 0))


def _counter(sheet: Sheet, name: str) -> str:
    return f"{name} {sheet.counters[name]}" if name in sheet.counters else ""


class Form(ABC, Generic[S]):
    # Section -> the fields in it. A field holds one number, or one word of a few.
    sections: Mapping[str, tuple[str, ...]]
    # Rack -> what can be put on it: weapons, armour and the like.
    racks: Mapping[str, tuple[str, ...]]
    # What the summary has a button for -> the sections, racks and lists that lie side by side behind it.
    groups: Mapping[str, tuple[str, ...]]
    # Fields that take any short text besides their choices.
    free_text: tuple[str, ...]
    # Those of them that may be longer than a name.
    phrases: tuple[str, ...]
    # Items of which several can be carried.
    stacking: tuple[str, ...] = ()
    # Fields that say whether a thing is carried.
    kit: tuple[str, ...] = ()
    # Fields that go up and down in play, unlike ratings.
    counters: tuple[str, ...]
    # The sheet's attributes that the table follows: its points and wounds.
    vitals: tuple[str, ...]
    # The sheet's lists that a failed check adds to.
    scars: tuple[str, ...]
    # Fields, racks and lists that say nothing of what a character is able to do.
    unrated: tuple[str, ...]
    # Fields that decide how high others may be.
    limiting: tuple[str, ...]
    # Skills whose every speciality is a trait of its own.
    specialised: tuple[str, ...] = ()
    # A rating whose points are spent -> the field that counts them.
    spent: Mapping[str, str]
    # What is spent and regained in play: a counter, or one of `spent`.
    points: tuple[str, ...]
    # Where a trait of one's own has a rank and not dots: each rank from the lowest, and its number for `set_own_trait`.
    own_ranks: Mapping[str, int | None] = MappingProxyType({})
    # The traits that can have a specialty, and the rating that each needs for it.
    specialty_from: Mapping[str, int] = MappingProxyType({})
    # Lists of free names, such as blood bonds, and the ratings that an entry can have. Where there are none, it is 1.
    lists: Mapping[str, range]
    blank: S
    ready_made: Mapping[str, S]
    templates: Mapping[str, S]

    @abstractmethod
    def value(self, sheet: S, key: str) -> Rating: ...

    @abstractmethod
    def state(self, sheet: S) -> str:
        """The glossary's key for whether the character is active, fallen or dead."""

    @abstractmethod
    def choices(self, sheet: S, key: str) -> Sequence[Rating]:
        """Every value that the field may take now."""

    @abstractmethod
    def usual(self, sheet: S, key: str) -> Sequence[Rating]:
        """The choices that deserve a button; the rest can be typed."""

    def implied(self, key: str) -> Rating | None:
        """The value that is meant when the field is named with none."""
        return None

    @abstractmethod
    def assign(self, sheet: S, key: str, value: Any) -> S: ...

    @abstractmethod
    def held(self, sheet: S, rack: str) -> tuple[str, ...]: ...

    @abstractmethod
    def add(self, sheet: S, rack: str, key: str) -> S: ...

    @abstractmethod
    def drop(self, sheet: S, rack: str, key: str) -> S: ...

    @abstractmethod
    def check(self, sheet: S) -> None:
        """Refuse a sheet from a file whose fields contradict each other."""

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for keys in self.sections.values() for key in keys))

    def left(self, sheet: S, key: str) -> int:
        """The unspent points of one of `spent`."""
        return max(int(self.value(sheet, key)) - int(self.value(sheet, self.spent[key])), 0)

    def points_left(self, sheet: S, key: str) -> tuple[int, int]:
        """How many of one of `points` there are, and how many there can be."""
        if key in self.spent:
            return self.left(sheet, key), int(self.value(sheet, key))
        return int(self.value(sheet, key)), int(max(self.choices(sheet, key)))

    def with_points(self, sheet: S, key: str, left: int) -> S:
        if key in self.spent:
            return self.set(sheet, self.spent[key], int(self.value(sheet, key)) - left)
        return self.set(sheet, key, left)

    @abstractmethod
    def own_traits(self, sheet: S) -> Mapping[str, Rating]: ...

    def specialties(self, sheet: S) -> Mapping[str, str]:
        return {}

    def set_specialty(self, sheet: S, trait: str, name: str) -> S:
        """An empty name removes it."""
        raise Refusal(Why.BAD_OPTION, key="specialty")

    def listed(self, sheet: S, key: str) -> Mapping[str, int]:
        """The entries of one of `lists`."""
        entries = getattr(sheet, key)
        return dict(entries) if self.lists[key] else dict.fromkeys(entries, 1)

    def with_list(self, sheet: S, key: str, entries: Mapping[str, int]) -> S:
        held: Any = dict(entries) if self.lists[key] else tuple(entries)
        return replace(sheet, **{key: held})

    def set_listed(self, sheet: S, key: str, name: str, rating: int) -> S:
        """0 removes it. Names that differ only in case are one entry."""
        held, highest = self.listed(sheet, key), max(self.lists[key], default=1)
        require(0 < len(name) <= MAX_NAME, Why.BAD_NAME, limit=MAX_NAME)
        require(0 <= rating <= highest, Why.OUT_OF_RANGE, key=key, low=1, high=highest)
        name = next((each for each in held if each.casefold() == name.casefold()), name)
        require(rating or name in held, Why.NOTHING_TO_CHANGE)
        entries = {each: n for each, n in {**held, name: rating}.items() if n}
        require(len(entries) <= MAX_ITEMS, Why.TOO_MANY_ITEMS, limit=MAX_ITEMS)
        return self.with_list(sheet, key, entries)

    def _entry(self, sheet: S, key: str, name: str) -> str:
        rating = self.listed(sheet, key).get(name)
        if not rating:
            return ""
        return f"{name} {rating}" if self.lists[key] else name

    def over_limit(self, sheet: S) -> dict[str, int]:
        """The ratings that are higher than the sheet allows, each with its limit."""
        rated = (key for key in self.fields if key not in self.counters and isinstance(self.value(sheet, key), int))
        limits = {key: int(max(self.choices(sheet, key))) for key in rated}
        return {key: limit for key, limit in limits.items() if int(self.value(sheet, key)) > limit}

    def state_change(self, old: S, new: S) -> Change | None:
        was, now = self.state(old), self.state(new)
        return None if was == now else Change(STATE, was, now)

    def changes(self, old: S, new: S) -> tuple[Change, ...]:
        changes = [Change(key, self.value(old, key), self.value(new, key)) for key in self.fields]
        was, now = self.own_traits(old), self.own_traits(new)
        for key, value in {**was, **now}.items():
            absent = 0 if isinstance(value, int) else next(iter(self.own_ranks))
            changes.append(Change(key, was.get(key, absent), now.get(key, absent)))
        known, named = self.specialties(old), self.specialties(new)
        changes += (Change("specialty", known.get(key, ""), named.get(key, "")) for key in {**known, **named})
        for key in self.lists:
            names = {**self.listed(old, key), **self.listed(new, key)}
            changes += (Change(key, self._entry(old, key, name), self._entry(new, key, name)) for name in names)
        for name in {**old.counters, **new.counters}:
            changes.append(Change(COUNTERS, _counter(old, name), _counter(new, name)))
        for rack in self.racks:
            had, has = self.held(old, rack), self.held(new, rack)
            changes += (Change(key, had.count(key), has.count(key), item=True) for key in dict.fromkeys(had + has))
        if state := self.state_change(old, new):
            changes.append(state)
        return tuple(change for change in changes if change.old != change.new)

    def rating_changes(self, old: S, new: S) -> tuple[Change, ...]:
        """`changes` without counters, specialties and gear. XP counts, since it buys ratings."""
        racks = [rack for rack in self.racks if rack in self.unrated]
        gear = {key for rack in racks for key in self.held(old, rack) + self.held(new, rack)}
        ignored = [key for key in (*self.counters, *self.unrated, "specialty", STATE, COUNTERS) if key not in XP_FIELDS]
        return tuple(each for each in self.changes(old, new) if each.key not in (gear if each.item else ignored))

    def reverted(self, sheet: S, change: Change) -> S:
        """The sheet with one of its `rating_changes` taken back."""
        key, old = change.key, change.old
        if change.item:
            rated = (each for each in self.racks if each not in self.unrated)
            rack = max(rated, key=lambda each: key in (*self.racks[each], *self.held(sheet, each)))
            return (self.give if old else self.drop)(sheet, rack, key)
        if key in self.fields:
            return self.assign(sheet, key, old)
        if key in self.lists:
            entries = self.listed(sheet, key)
            kept = {name: n for name, n in entries.items() if self._entry(sheet, key, name) != change.new}
            name, _, rating = str(old).rpartition(" ")
            return self.with_list(sheet, key, kept | ({name: int(rating)} if old else {}))
        if isinstance(old, str):
            return self.set_own_trait(sheet, key, self.own_ranks[old])
        others = {name: rating for name, rating in sheet.extras.items() if name != key}
        return replace(sheet, extras=others | ({key: old} if old else {}))

    def set(self, sheet: S, key: str, value: Rating) -> S:
        choices = self.choices(sheet, key)
        if key in self.free_text and isinstance(value, str):
            longest = MAX_PHRASE if key in self.phrases else MAX_NAME
            require(len(value) <= longest, Why.BAD_NAME, limit=longest)
            return self.assign(sheet, key, value)
        if value in choices:
            return self.assign(sheet, key, value)
        numbers = [choice for choice in choices if isinstance(choice, int)]
        require(numbers, Why.BAD_OPTION, key=key)
        raise Refusal(Why.OUT_OF_RANGE, key=key, low=min(numbers), high=max(numbers))

    def set_own_trait(self, sheet: S, name: str, value: int | None) -> S:
        """A trait that the game does not list. None removes it."""
        require(value is None or 0 < value <= 10, Why.OUT_OF_RANGE, key=name, low=1, high=10)
        extras = {each: rating for each, rating in {**sheet.extras, name: value}.items() if rating is not None}
        require(len(extras) <= max(MAX_ITEMS, len(sheet.extras)), Why.TOO_MANY_ITEMS, limit=MAX_ITEMS)
        return replace(sheet, extras=extras)

    def give(self, sheet: S, rack: str, key: str) -> S:
        given = self.add(sheet, rack, key)
        require(len(self.held(given, rack)) <= MAX_ITEMS, Why.TOO_MANY_ITEMS, limit=MAX_ITEMS)
        return given

    def hand_over(self, giver: S, taker: S, rack: str, key: str) -> tuple[S, S]:
        """Both sheets after the item, with its own numbers, has gone from one rack to the other."""
        item = next(each for each in getattr(giver, rack) if each.id == key)
        held: Any = (*getattr(taker, rack), item)
        return self.drop(giver, rack, key), replace(taker, **{rack: held})


class Item(Protocol):
    @property
    def id(self) -> str: ...


def by_id(catalogue: Mapping[str, Item]) -> BeforeValidator:
    """Let a file name a catalogue item by its id."""

    def look_up(given: Any) -> Any:
        if isinstance(given, str) and given not in catalogue:
            raise ValueError("not in the catalogue")
        return catalogue[given] if isinstance(given, str) else given

    return BeforeValidator(look_up)


def as_id(catalogue: Mapping[str, Item]) -> WrapSerializer:
    """Files get the id of an unchanged item. Storage keeps its numbers, which a later release may correct."""

    def shorten(item: Item, in_full: SerializerFunctionWrapHandler, info: SerializationInfo) -> Any:
        return item.id if info.context == FOR_FILE and catalogue.get(item.id) == item else in_full(item)

    return WrapSerializer(shorten)
