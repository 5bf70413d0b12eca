"""What some words may mean for one sheet."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from core.fight.contract import AnyRuleset
from core.refusal import Refusal
from core.sheet.giving import BELONGINGS
from core.value import MAX_NAME
from tgbot.i18n.glossary import spellings
from tgbot.i18n.matching import Vocabulary, beginning, exactly, is_common, matches, tokens, vocabulary
from tgbot.i18n.word_forms import named
from tgbot.parsing.edits import wording
from tgbot.parsing.edits.edit import How, TypedEdit
from tgbot.parsing.edits.skill_groups import SkillGroups
from tgbot.parsing.edits.wording import EditSign, Wording
from tgbot.parsing.lexicon import slips
from tgbot.parsing.rolls.grammar import short_forms

_SHORTEST_HINT = 3
_LONGEST_NAME = 5
_BACKGROUNDS = {tokens(name) for name in spellings(wording.GLOSSARY, "backgrounds")[1:]}
# Between a field and its value.
_LINK = re.compile(r"[ :=]+(?:[-–—] )?")
_PLAIN = re.compile(r"[^\W\d](?:[\w ()'’.,:]|(?<=\w)-(?=\w))*")


@dataclass(frozen=True)
class Meanings:
    edits: tuple[TypedEdit, ...] = ()
    # Even a single meaning is confirmed first.
    guessed: bool = False

    def __bool__(self) -> bool:
        return bool(self.edits)


def _sure(edits: Iterable[TypedEdit]) -> Meanings:
    return Meanings(tuple(edits))


def _guess(edits: Iterable[TypedEdit]) -> Meanings:
    return Meanings(tuple(edits), guessed=True)


def _closely(name: str, known: Vocabulary[str]) -> list[str]:
    """By a whole name, its words' beginnings or one slip. `will` is Willpower sooner than Willpower spent."""
    size = len(tokens(name))
    alike = {key: [each for each in names if len(tokens(each)) == size] for key, names in known.items()}
    return exactly(name, known) or beginning(name, alike) or slips(name, known) or beginning(name, known)


class Interpreter:
    def __init__(self, rules: AnyRuleset, sheet: Any, *, own_traits: bool = False) -> None:
        """With `own_traits`, the person was asked for some, so a name that the game lacks needs no confirming."""
        self._game = rules.id
        self._form = form = rules.form
        self._sheet = sheet
        self.asked_for_own = own_traits
        self._fields = vocabulary(rules.id, form.fields)
        self._own: dict[str, tuple[str, ...]] = {name: (name,) for name in form.own_traits(sheet)}
        self._held = vocabulary(rules.id, (key for rack in form.racks for key in form.held(sheet, rack)))
        self._items = vocabulary(rules.id, (key for rack in form.racks.values() for key in rack)) | self._held
        # Words that stand for themselves: "Gangrel", "ghoul", "hulking".
        self._values: dict[str, list[str]] = {}
        for field in form.fields:
            for word in () if form.implied(field) else self._words(field):
                self._values.setdefault(word, []).append(field)
        self._skills = {field: names for field, names in self._fields.items() if form.implied(field)}
        self._skill_groups = SkillGroups(rules.id, vocabulary(rules.id, form.specialised), self._own)
        self._whole = self._items | vocabulary(rules.id, self._values) | self._skills | self._own

    def _words(self, field: str) -> Vocabulary[str]:
        choices = self._form.choices(self._sheet, field)
        words = () if isinstance(choices, range) else (each for each in choices if isinstance(each, str))
        return vocabulary(self._game, words)

    def holds(self, item: str) -> bool:
        return item in self._held

    def known(self, text: str) -> Meanings:
        """What it means if it names only what the game or the sheet has."""
        bare, rated = wording.bare(text), wording.rated(text)
        if not rated or exactly(bare.name, self._held):
            return self._or_a_belonging(bare, self._bare(bare) or self._worded(bare))
        return self._or_a_belonging(bare, self._rated(rated))

    def _or_a_belonging(self, said: Wording, others: Meanings) -> Meanings:
        """What is dropped may be a belonging. Another meaning then counts only if it would change the sheet."""
        names = named(said.name, self._form.listed(self._sheet, BELONGINGS)) if said.sign is EditSign.MINUS else []
        if not names:
            return others
        dropped = (TypedEdit(How.LIST, name, 0, in_list=BELONGINGS) for name in names)
        return _sure([*dropped, *filter(self._would_change, others.edits)])

    def _would_change(self, edit: TypedEdit) -> bool:
        try:
            return bool(edit.made(self._form, self._sheet) != self._sheet)
        except Refusal:
            return False

    def guessed(self, text: str) -> Meanings:
        """What else it may mean: a rough name with nothing to say what it is, or something of one's own."""
        if rated := wording.rated(text):
            if speciality := self._speciality(replace(rated, name=self._skill_groups.bracketed(rated.name))):
                return speciality
            near = (edit for key in matches(rated.name, self._fields) for edit in self._field(key, rated))
            return self._new_trait(rated, near)
        bare = wording.bare(text)
        if free := self.free_text(bare):
            return free
        hints = matches(bare.name, self._whole) if len(bare.name) >= _SHORTEST_HINT else []
        if exactly(bare.name, self._fields) or not _PLAIN.fullmatch(bare.name):
            return Meanings()
        if bare.sign is EditSign.MINUS:
            return _guess(edit for key in hints if key in self._held | self._own for edit in self._named(key, bare))
        near = (edit for key in hints for edit in self._named(key, bare))
        return self._new_trait(bare, near) if self.asked_for_own else _guess(near)

    def _bare(self, said: Wording) -> Meanings:
        if not _PLAIN.fullmatch(said.name) and not exactly(said.name, self._held | self._own):
            return Meanings()
        known = self._whole
        if said.sign is EditSign.MINUS:
            known = self._own if exactly(said.name, self._own) else {**known, **self._fields}
        keys = exactly(said.name, self._held) or exactly(said.name, known)
        return _sure(edit for key in keys[:1] for edit in self._named(key, said)) or self._speciality(said)

    def _named(self, key: str, said: Wording) -> list[TypedEdit]:
        form, removing = self._form, said.sign is EditSign.MINUS
        if key in self._items:
            return [TypedEdit(How.DROP if removing else How.GIVE, key)]
        if key in self._own and (removing or key not in self._fields):
            return [TypedEdit(How.DROP_OWN, key)] if removing else self._own_trait(key, said)
        if key in self._values:
            return [] if removing else [TypedEdit(How.SET, field, key) for field in self._values[key]]
        blank, now = form.value(form.blank, key), form.value(self._sheet, key)
        if removing:
            can_be_cleared = (not blank or key in self._skills) and key not in form.spent
            return [TypedEdit(How.SET, key, blank)] if can_be_cleared else []
        # Naming a skill does not take back its advances.
        return [TypedEdit(How.SET, key, (form.implied(key) or now) if now == blank else now)]

    def _worded(self, said: Wording) -> Meanings:
        """A field and its value in either order: `clan Gangrel`, `trained dodge`."""
        if said.sign is EditSign.MINUS:
            return Meanings()
        words = _LINK.split(said.name)
        for at in range(1, len(words)):
            head, tail = " ".join(words[:at]), " ".join(words[at:])
            for name, value, find in (head, tail, _closely), (tail, head, exactly):
                ranks = exactly(value, vocabulary(self._game, self._form.own_ranks))
                if ranks and (own := exactly(name, self._own) or self._skill_groups.named(name)):
                    return _sure([TypedEdit(How.SET_OWN, own[0], ranks[0])])
                edits = [
                    TypedEdit(How.SET, field, word)
                    for field in find(name, self._fields)
                    for word in (exactly if field in self._form.free_text else find)(value, self._words(field))
                ]
                if edits:
                    return _sure(edits)
        return Meanings()

    def free_text(self, said: Wording) -> Meanings:
        """A field that has choices, and words that are none of them."""
        if said.sign is EditSign.MINUS:
            return Meanings()
        known = vocabulary(self._game, filter(self._words, self._form.free_text))
        for link in _LINK.finditer(said.name):
            fields, value = exactly(said.name[: link.start()], known), said.name[link.end() :]
            if fields and _PLAIN.fullmatch(value) and not re.search(r"\d", value):
                return _sure(
                    TypedEdit(How.SET, fields[0], each) for each in (*matches(value, self._words(fields[0])), value)
                )
        return Meanings()

    def _rated(self, said: Wording) -> Meanings:
        if exactly(said.name, self._fields):
            return _sure(self._field(exactly(said.name, self._fields)[0], said))
        if own := exactly(said.name, self._own):
            return _sure(self._own_trait(own[0], said))
        if tokens(said.name) in _BACKGROUNDS and not self._form.own_ranks:
            return _sure(self._own_trait(said.name, said))
        items = exactly(said.name, self._items)
        if said.number_first and not items:
            items = slips(said.name, vocabulary(self._game, self._form.stacking))
        if items:
            how = How.DROP if said.sign is EditSign.MINUS else How.GIVE
            return _sure([TypedEdit(how, items[0], said.number)] if said.number and not said.out_of else [])
        name, half = wording.half(said.name)
        if half and (keys := _closely(name, vocabulary(self._game, (*self._form.spent, *self._form.counters)))):
            return _sure(edit for key in keys for edit in self._field(key, said, half))
        if speciality := self._speciality(said):
            return speciality
        listed = short_forms(*self._fields).get(tokens(said.name))
        keys = [listed] if listed else _closely(said.name, self._own | self._fields)
        edits = (self._field(key, said) if key in self._fields else self._own_trait(key, said) for key in keys)
        if keys and self.asked_for_own:
            return _guess([*(edit for each in edits for edit in each), *self._new_trait(said, ()).edits])
        # A letter or two may begin anything: "at 7" is not Athletics. Nor is "for 3" Fortitude.
        is_ordinary = len(said.name) < _SHORTEST_HINT or (len(said.name) <= _SHORTEST_HINT + 1 and is_common(said.name))
        return Meanings(tuple(edit for each in edits for edit in each), guessed=is_ordinary and not listed)

    def _field(self, key: str, said: Wording, half: str | None = None) -> list[TypedEdit]:
        form, number, now = self._form, said.number or 0, self._form.value(self._sheet, key)
        if isinstance(now, str):
            if said.sign is EditSign.MINUS or said.out_of:
                return []
            return [TypedEdit(How.SET, key, rank) for rank in exactly(str(number), self._words(key))]
        if said.out_of is not None:
            return [TypedEdit(How.SET_LEFT if key in form.spent else How.SET, key, number, said.out_of)]
        if key in form.spent and half != "rating":
            return self._spendable(key, said, only_left=half == "left" or said.verb == "spend")
        if key in form.counters and half == "rating":
            return []
        setting, adding = TypedEdit(How.SET, key, number), TypedEdit(How.ADD, key, said.amount)
        if said.sign is EditSign.DASH:
            may_subtract = now and (key in form.counters or (said.tight and 0 < number <= now))
            return [setting, adding] if may_subtract else [setting]
        if said.sign is not EditSign.NONE:
            return [adding]
        # "2 lethal" may be the total, or the latest blow.
        tally = key in form.counters and not form.value(form.blank, key)
        return [setting, adding] if said.number_first and tally and now else [setting]

    def _spendable(self, key: str, said: Wording, *, only_left: bool) -> list[TypedEdit]:
        number = said.number or 0
        change = TypedEdit(How.ADD_LEFT, key, said.amount if said.sign is not EditSign.NONE else -number)
        if said.sign in (EditSign.PLUS, EditSign.MINUS):
            return [change] if only_left else [change, TypedEdit(How.ADD, key, said.amount)]
        setting = TypedEdit(How.SET_LEFT if only_left else How.SET, key, number)
        may_spend = said.sign is EditSign.DASH or (said.number_first and not only_left)
        return [setting, change] if may_spend and 0 < number <= self._form.left(self._sheet, key) else [setting]

    def _own_trait(self, name: str, said: Wording) -> list[TypedEdit]:
        form, now = self._form, self._form.own_traits(self._sheet).get(name)
        if said.out_of is not None or len(name) > MAX_NAME:
            return []
        if form.own_ranks and not isinstance(now, int):
            if said.sign is EditSign.MINUS:
                return []
            if said.number is None and now:
                return [TypedEdit(How.SET_OWN, name, now)]
            return [TypedEdit(How.SET_OWN, name, rank) for rank, n in form.own_ranks.items() if n == (said.number or 0)]
        if said.number is None:
            return []
        relative = said.sign in (EditSign.PLUS, EditSign.MINUS)
        return [TypedEdit(How.ADD_OWN, name, said.amount) if relative else TypedEdit(How.SET_OWN, name, said.number)]

    def _speciality(self, said: Wording) -> Meanings:
        names = self._skill_groups.named(said.name)
        if said.sign is EditSign.MINUS and said.number is None:
            return _sure(TypedEdit(How.DROP_OWN, name) for name in names if name in self._own)
        return _sure(edit for name in names for edit in self._own_trait(name, said))

    def _new_trait(self, said: Wording, near: Iterable[TypedEdit]) -> Meanings:
        is_name = _PLAIN.fullmatch(said.name) and len(said.name.split()) <= _LONGEST_NAME
        is_new = is_name and not exactly(said.name, self._fields | self._items) and said.sign is not EditSign.MINUS
        own = self._own_trait(said.name, said) if is_new and not said.number_first else []
        if own and self.asked_for_own:
            return _sure(own)
        return _guess([*near, *(replace(edit, how=How.SET_OWN) for edit in own)])
