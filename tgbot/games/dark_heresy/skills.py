"""Finding a rolled skill on a sheet, whose owner may have written it in any language: `Общие знания (Война)`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from core.chronicle.checks import Check
from core.dark_heresy.checks.checks import lacks_training
from core.dark_heresy.checks.named_checks import NAMED_CHECKS
from core.dark_heresy.sheet.sheet import Sheet
from core.dark_heresy.sheet.traits import CHARACTERISTICS, SKILL_GROUPS, SKILLS, SPECIALITIES
from core.refusal import Refusal, require
from tgbot.games.rolls import NoRoll, RollWords
from tgbot.i18n.language import Words
from tgbot.i18n.matching import Vocabulary, matches, tokens, vocabulary
from tgbot.parsing.rolls.grammar import phrases

_SKILLS = phrases(vocabulary("dark_heresy", SKILLS))
_SPECIALITIES = vocabulary("dark_heresy", SPECIALITIES)
_SPECIALITY_KEYS = phrases(_SPECIALITIES)


class _Training(NamedTuple):
    skill: str
    speciality: str | None
    entry: str


def _read(entry: str) -> Iterator[_Training]:
    name, _, inside = entry.replace(":", "(").partition("(")
    if skill := _SKILLS.get(tokens(name)):
        for each in inside.split(",") if skill in SKILL_GROUPS else [""]:
            yield _Training(skill, _SPECIALITY_KEYS.get(tokens(each), each.strip(" ()") or None), entry)


def _training(sheet: Sheet) -> list[_Training]:
    """An import may have put a group on the sheet as one skill, and its specialities in the notes."""
    noted = [each for line in sheet.notes.splitlines() for each in _read(line) if each.speciality]
    found = []
    for each in (each for entry in sheet.skills for each in _read(entry)):
        own = [note._replace(entry=each.entry) for note in noted if note.skill == each.entry]
        found += own or [each]
    # A skill that is there both by its key and by name was last set by its key.
    return sorted(found, key=lambda each: each.entry not in SKILLS)


def _spellings(held: Iterable[_Training]) -> dict[str, tuple[str, ...]]:
    return vocabulary("dark_heresy", (each.speciality for each in held if each.speciality))


def _name(_: Words, skill: str, speciality: str | None) -> str:
    return f"{_.name(skill)} ({_.name(speciality)})" if speciality else _.name(skill)


def _chosen(_: Words, held: list[_Training], speciality: str | None) -> _Training | None:
    """A group that is on the sheet with no speciality stands for any."""
    general = next((each for each in held if each.speciality is None), None)
    if speciality is None:
        fitting = [general] if general else held
    else:
        # One known speciality is never a rough name for another: Tech is not Techna-Lingua.
        meant = [speciality] if speciality in SPECIALITIES else matches(speciality, _spellings(held))
        fitting = [each for each in held if each.speciality in meant]
    options = dict.fromkeys(_.name(each.speciality or each.skill) for each in fitting)
    require(len(options) <= 1, NoRoll.WHICH_SPECIALITY, options=", ".join(options))
    return next(iter(fitting), general)


def _covering(sheet: Sheet, skill: str | None, speciality: str | None) -> list[_Training]:
    """The training in this skill, unless it is in another speciality."""
    held = (each for each in _training(sheet) if each.skill == skill)
    if not speciality:
        return list(held)
    return [each for each in held if not each.speciality or tokens(each.speciality) == tokens(speciality)]


def _skill(check: Check) -> str | None:
    return next((trait for trait in check.traits if trait not in (*CHARACTERISTICS, *NAMED_CHECKS)), None)


class Skills(RollWords):
    open_subtypes = True

    def own_traits(self, sheet: Sheet) -> Iterable[str]:
        return (entry for entry in sheet.skills if not any(_read(entry)))

    def subtypes(self, sheet: Sheet) -> Mapping[str, Vocabulary[str]]:
        return dict.fromkeys(SKILL_GROUPS, _SPECIALITIES | _spellings(_training(sheet)))

    def fitted(self, _: Words, check: Check, sheet: Sheet) -> Check:
        skill = _skill(check)
        if skill is None:
            return check
        if skill not in SKILLS:
            example = f"/roll {skill} + {_.name('intelligence')}"
            require(check.traits[1:], NoRoll.NO_CHARACTERISTIC, skill=skill, example=example)
            return check
        if found := _chosen(_, [each for each in _training(sheet) if each.skill == skill], check.subtype):
            return replace(check, entry=found.entry, subtype=found.speciality or check.subtype)
        name = _name(_, skill, check.subtype)
        check = replace(check, entry=name)
        if lacks_training(sheet, check) and not check.untrained:
            raise Refusal(NoRoll.UNTRAINED, skill=name)
        return check

    def discreetly_fitted(self, _: Words, check: Check, sheet: Sheet) -> Check:
        skill = _skill(check)
        require(skill not in SKILL_GROUPS or check.subtype, NoRoll.NAME_SPECIALITY, skill=_.name(skill or ""))
        if skill not in SKILLS:
            return self.fitted(_, check, sheet)
        exact = _covering(sheet, skill, check.subtype)
        return replace(check, entry=exact[0].entry if exact else _name(_, str(skill), check.subtype), untrained=True)

    def can_help(self, check: Check, sheet: Sheet) -> bool:
        skill = _skill(check)
        is_own = skill not in SKILLS and skill in sheet.skills
        return skill is None or is_own or bool(_covering(sheet, skill, check.subtype))

    def menu(self, chosen: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
        sections = {
            "roll_characteristics": tuple(CHARACTERISTICS),
            "roll_basic": tuple(key for key, skill in SKILLS.items() if skill.basic),
            "roll_advanced": tuple(key for key, skill in SKILLS.items() if not skill.basic),
        }
        return {} if chosen else sections

    def title(self, _: Words, check: Check) -> str | None:
        skill = _skill(check)
        named = (skill and _name(_, skill, check.subtype), check.grade == "challenging" and _.name("challenging"))
        helping = check.helped_by and _("helping: {names}", names=", ".join(check.helped_by)).unescape()
        return " · ".join(each for each in (*named, helping) if each) or None
