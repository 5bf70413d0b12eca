"""One change to a sheet, once it is clear what was meant."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from core.refusal import Why, require
from core.sheet.form import Form, Rating
from tgbot.i18n.matching import tokens
from tgbot.parsing.unreadable import Unreadable


class How(StrEnum):
    SET = auto()
    ADD = auto()
    # The same for the points left of a trait that is spent.
    SET_LEFT = auto()
    ADD_LEFT = auto()
    # A trait that the game does not list.
    SET_OWN = auto()
    ADD_OWN = auto()
    DROP_OWN = auto()
    SPECIALTY = auto()
    LIST = auto()
    GIVE = auto()
    DROP = auto()
    SKIP = auto()


@dataclass(frozen=True)
class TypedEdit:
    how: How
    key: str = ""
    # For an item, how many.
    value: Rating = 1
    # The 10 of `blood 7/10`.
    out_of: int | None = None
    # The list that `key` is an entry of.
    in_list: str = ""

    @property
    def id(self) -> str:
        return f"{self.how} {self.key} {self.value}"

    def made(self, form: Form[Any], sheet: Any) -> Any:
        match self.how:
            case How.SET:
                return self._set(form, sheet)
            case How.ADD:
                return form.set(sheet, self.key, int(form.value(sheet, self.key)) + int(self.value))
            case How.SET_LEFT | How.ADD_LEFT:
                return self._leave(form, sheet)
            case How.SET_OWN | How.ADD_OWN | How.DROP_OWN:
                return self._own(form, sheet)
            case How.SPECIALTY:
                return form.set_specialty(sheet, self.key, str(self.value))
            case How.LIST:
                return form.set_listed(sheet, self.in_list, self.key, int(self.value))
            case How.GIVE | How.DROP:
                return self._carry(form, sheet)
        return sheet

    def _set(self, form: Form[Any], sheet: Any) -> Any:
        if self.out_of is not None:
            most = max(form.choices(sheet, self.key))
            require(self.out_of == most, Unreadable.OTHER_MAXIMUM, key=self.key, most=most, typed=self.out_of)
        return form.set(sheet, self.key, self.value)

    def _leave(self, form: Form[Any], sheet: Any) -> Any:
        if self.out_of is not None:
            sheet = form.set(sheet, self.key, self.out_of)
        rating, now = int(form.value(sheet, self.key)), form.left(sheet, self.key)
        left = int(self.value) + (now if self.how is How.ADD_LEFT else 0)
        require(0 <= left <= rating, Unreadable.POINTS_LEFT, key=self.key, left=now, most=rating, typed=left)
        return form.set(sheet, form.spent[self.key], rating - left)

    def _own(self, form: Form[Any], sheet: Any) -> Any:
        """Names that differ only in case are one trait, which keeps its first spelling."""
        own = form.own_traits(sheet)
        name, *twins = [each for each in own if tokens(each) == tokens(self.key)] or [self.key]
        for twin in twins:
            sheet = form.set_own_trait(sheet, twin, None)
        if self.how is How.DROP_OWN:
            return form.set_own_trait(sheet, name, None)
        if isinstance(self.value, str):
            return form.set_own_trait(sheet, name, form.own_ranks[self.value])
        now = int(own.get(name, 0)) if self.how is How.ADD_OWN else 0
        return form.set_own_trait(sheet, name, now + self.value or None)

    def _carry(self, form: Form[Any], sheet: Any) -> Any:
        rack = next((rack for rack in form.racks if self.key in (*form.racks[rack], *form.held(sheet, rack))), None)
        require(self.value == 1 or self.key in form.stacking, Why.OUT_OF_RANGE, key=self.key, low=1, high=1)
        for _ in range(int(self.value)):
            held = rack and self.key in form.held(sheet, rack)
            if self.how is How.DROP:
                require(held, Unreadable.NOT_ON_SHEET, key=self.key)
                sheet = form.drop(sheet, str(rack), self.key)
            elif rack and self.key in form.racks[rack]:
                sheet = form.give(sheet, rack, self.key)
        return sheet
