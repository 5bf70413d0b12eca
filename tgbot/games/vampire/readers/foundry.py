"""An actor exported from Foundry VTT's WoD20 system.

The older layout has a type for each kind of creature and keeps every trait under `system`. The newer has one type,
`PC`, and keeps all but the Attributes as items.
"""

import html
import re
from collections.abc import Iterator
from typing import Any

from core.fight.codec import Json
from core.refusal import require
from core.rulesets import RULESETS
from core.value import MAX_NAME
from core.vampire.sheet.gear import Armour, Arms, Weapon
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import Kind, Sheet
from core.vampire.sheet.traits import ATTRIBUTES, BACKGROUNDS, DISCIPLINES, PATHS, SPECIALTY_FROM, TRAITS, VIRTUES
from tgbot.games.vampire.readers import gear
from tgbot.games.vampire.readers.details import VampireDetails
from tgbot.games.vampire.readers.text import CLAN_NAMES, FIELDS
from tgbot.parsing.decoding import visible
from tgbot.parsing.findings import Findings
from tgbot.parsing.imported import Doubtful, Imported
from tgbot.parsing.text import lists
from tgbot.parsing.text.lines import LONGEST_LINE
from tgbot.parsing.unreadable import Unreadable

_MOST_ITEMS = 500
_HIGHEST = 10
_SCALAR = str | int | float
_RENAMED = {"craft": "crafts"}
_RATED_TYPES = {
    "discipline": (*DISCIPLINES, *PATHS),
    "disciplinepath": PATHS,
    "background": BACKGROUNDS,
    "othertraits": (),
}
_WORDED = {key: key for key in ("nature", "demeanor", "concept", "sire")} | {"derangement": "derangements"}
_GEAR = ("Melee Weapon", "Ranged Weapon", "Armor")
# Fields of words that a sheet here has no place for.
_LEFT_OUT = ("bloodline", "sect", "weakness", "appearance", "background", "roleplaytip", "money")
# The Paths of Enlightenment whose keys are not just the last word of "Path of …".
_PATH_NAMES = {
    "accord": "Honorable Accord",
    "bones": "the Bones",
    "feralheart": "the Feral Heart",
    "innervoice": "Power and the Inner Voice",
}


def _at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _parts(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    return visible(" ".join(value.split())) if isinstance(value, str) else ""


def _last(value: Any) -> str:
    """The end of a translation key such as `wod.types.discipline`, or any other text whole."""
    text = _text(value)
    return text.rpartition(".")[2] if text.startswith("wod.") else text


def _number(value: Any) -> int | None:
    """Foundry's forms store some numbers as text."""
    whole = re.fullmatch(r"([-+]?\d{1,6})(?:\.0)?", str(value).strip()) if isinstance(value, _SCALAR) else None
    return int(whole[1]) if whole else None


def _system(document: Any) -> Json:
    """It was called `data` before Foundry 10."""
    return _parts(_at(document, "system") or _at(document, "data"))


def is_actor(document: Json) -> bool:
    attributes = _parts(_system(document).get("attributes"))
    return isinstance(document.get("type"), str) and {"dexterity", "wits"} <= attributes.keys()


def _put(found: Findings, key: str, value: Any) -> None:
    if (number := _number(value)) is None:
        found.unclear(key, str(value) if isinstance(value, _SCALAR) else "?")
    elif number or key in ATTRIBUTES or key == "courage":
        found.put(key, number)


def _rate(found: Findings, word: str, name: str, trait: Any) -> None:
    key = _RENAMED.get(word) or FIELDS.get(word) or FIELDS.get(name)
    if key in TRAITS:
        _put(found, key, _at(trait, "value"))
    elif name and (dots := _number(_at(trait, "value"))):
        found.extra(name, dots)
    if speciality := _text(_at(trait, "speciality")):
        if key in SPECIALTY_FROM:
            found.specialty(key, speciality, f"{name}: {speciality}")
        else:
            found.note(f"{name}: {speciality}")


def _kind(found: Findings, document: Json) -> None:
    settings = _parts(_system(document).get("settings"))
    kind = _text(document["type"]).lower()
    if kind == "pc":
        kind = (_last(settings.get("splat")) or _last(settings.get("game"))).lower()
    if kind in (Kind.MORTAL, Kind.VAMPIRE) and _last(settings.get("variant")).lower() == Kind.GHOUL:
        kind = Kind.GHOUL
    if kind:
        require(kind in tuple(Kind), Unreadable.OTHER_KIND, kind=kind[:MAX_NAME])
        found.put("kind", kind)
    else:
        found.unclear("kind", "PC")


def _field(system: Json, word: str) -> Any:
    """A list's choice "custom" leaves the text itself under `custom`."""
    bio = system.get("bio")
    value = system.get(word) or _at(bio, word) or _at(bio, "splatfields", word, "value")
    return _at(system, "custom", word) if _last(value) in ("custom", "") and _at(system, "custom", word) else value


def _lineage(found: Findings, system: Json) -> None:
    fields = _at(system, "bio", "splatfields")
    if (clan := _last(_field(system, "clan"))) not in ("", "custom"):
        found.put("clan", CLAN_NAMES.get(clan) or clan)
    if generation := system.get("generation") or _at(fields, "generation", "value"):
        lowered = _number(system.get("generationmod") or _at(fields, "generation", "mod")) or 0
        number = _number(generation)
        _put(found, "generation", generation if number is None else number - lowered)


def _plain(value: Any) -> list[str]:
    """The paragraphs of a field that holds HTML."""
    paragraphs = re.split(r"</(?:p|li|div)>|<br ?/?>|\n", value) if isinstance(value, str) else []
    return [text for each in paragraphs if (text := _text(html.unescape(re.sub(r"<[^<>]*>", " ", each))))]


def _details(found: Findings, system: Json) -> None:
    details = VampireDetails(found)
    for word, key in _WORDED.items():
        text = _last(_field(system, word))
        if text and not details.field(key, text):
            found.skip(text)
    for word in _LEFT_OUT:
        value = _field(system, word)
        texts = (text for each in _parts(value).values() or [value] for text in _plain(each))
        if left_out := " ".join(map(_last, texts)):
            found.skip(f"{word}: {left_out}")
    carried = _plain(_at(system, "gear", "notes") or system.get("gear"))
    for item in lists.manageable(found, [line[:LONGEST_LINE] for line in carried[:_MOST_ITEMS]]):
        lists.belonging(found, item)


def _path(found: Findings, advantage: Any) -> None:
    """A Path that the system knows is named by a translation key."""
    label = _text(_at(advantage, "custom")) or _text(_at(advantage, "label"))
    name = _last(label)
    if name and FIELDS.get(name) != "humanity" and name.lower() not in ("path", "custom"):
        found.put("path", label if name == label else f"Path of {_PATH_NAMES.get(name, name.capitalize())}")


def _experience(found: Findings, items: list[tuple[str, str, Json]]) -> None:
    """Each award and each purchase is an item. A purchase that is only planned costs nothing yet."""
    earned = spent = 0
    for name, _, system in items:
        amount = _number(system.get("amount"))
        if amount is not None and _last(system.get("type")) == "expgained":
            earned += amount
        elif amount is not None and system.get("isspent") is True:
            spent += abs(amount)
        else:
            found.skip(name)
    if earned or spent:
        found.put("xp", earned - spent)
        found.put("xp_spent", spent)


def _advantage(found: Findings, word: str, advantage: Any) -> None:
    permanent, temporary = _at(advantage, "permanent"), _at(advantage, "temporary")
    key = "humanity" if word == "path" else FIELDS.get(word)
    if word == "path":
        _path(found, advantage)
    if key in VIRTUES:
        # A Path's virtue is kept in the place of the one that it replaces.
        label = FIELDS.get(_last(_at(advantage, "label")))
        _put(found, label if label in VIRTUES else key, permanent)
    elif key == "blood":
        # A pool that nobody has filled in yet does not mean torpor.
        if _number(temporary) == 0 and found.values.get("kind") != [Kind.MORTAL]:
            found.unclear(key, "0")
        _put(found, key, temporary)
    elif key in ("humanity", "willpower"):
        _put(found, key, permanent)
        whole, left = _number(permanent), _number(temporary)
        if key == "willpower" and whole and left is not None:
            _put(found, "willpower_spent", whole - left)
    elif dots := _number(permanent):
        found.skip(f"{word} {dots}")


def _abilities(system: Json) -> Iterator[tuple[str, Any]]:
    """They may be grouped as talents, skills and knowledges."""
    for word, each in _parts(system.get("abilities")).items():
        yield from _parts(each).items() if word in ("talent", "skill", "knowledge") else [(word, each)]


def _traits(found: Findings, system: Json) -> None:
    for key in ATTRIBUTES:
        _rate(found, key, key.capitalize(), _at(system, "attributes", key))
    for word, ability in _abilities(system):
        if _at(ability, "isvisible") is not False or _number(_at(ability, "value")):
            _rate(found, word, word.capitalize(), ability)
    advantages = _parts(system.get("advantages"))
    # Before `advantages` existed these stood beside it, and copies that are out of date may still do so.
    older = {word: system[word] for word in ("willpower", "bloodpool", "path", "virtues") if word in system}
    advantages = older | advantages
    for word, advantage in (advantages | _parts(advantages.get("virtues"))).items():
        _advantage(found, word, advantage)
    for harm in Harm:
        _put(found, harm.value, _at(system, "health", "damage", harm) or 0)


def _printed(name: str, kind: str, system: Json) -> Weapon | Armour | None:
    if kind == "Armor":
        points, penalty = _number(_at(system, "soak", "lethal")), abs(_number(system.get("dexpenalty")) or 0)
        if points is None or not 0 < points <= _HIGHEST or penalty > _HIGHEST:
            return None
        return Armour(name, points, points, penalty)
    rating, harm = _number(_at(system, "damage", "bonus")), _at(system, "damage", "type")
    if rating is None or not 0 <= rating <= _HIGHEST or harm not in tuple(Harm):
        return None
    ability = _at(system, "attack", "ability")
    if kind == "Ranged Weapon":
        return Weapon(name, Arms.FIREARMS, rating, Harm(harm)) if ability == Arms.FIREARMS else None
    # Here every blunt weapon is used with Brawl.
    return Weapon(name, Arms.BRAWL if ability == Arms.BRAWL or harm == Harm.BASHING else Arms.MELEE, rating, Harm(harm))


def _figures(item: Weapon | Armour) -> str:
    return f"{item.close}/{item.ranged}/{item.penalty}" if isinstance(item, Armour) else str(item.rating)


def _equip(found: Findings, sheet: Sheet, name: str, kind: str, system: Json) -> Sheet:
    printed, key = _printed(name, kind, system), gear.KNOWN.get(name)
    # Early versions of the system had no such switch.
    if kind == "Armor" and system.get("isequipped") is False:
        found.skip(name)
        return sheet
    if key in sheet.arsenal:
        return sheet
    if key:
        if printed and _figures(printed) != _figures(gear.catalogued(key)):
            found.doubt(Doubtful.CATALOGUE_WINS, key, f"{name} {_figures(printed)}")
        return gear.carry(found, sheet, gear.catalogued(key), name)
    if system.get("isnatural") is True and isinstance(printed, Weapon) and printed.damage is Harm.BASHING:
        # A manoeuvre, such as a grapple.
        found.skip(name)
    elif printed:
        return gear.carry(found, sheet, printed, name)
    else:
        found.no_numbers(name, name)
    return sheet


def _feature(found: Findings, name: str, kind: str, system: Json) -> None:
    # A Discipline's power may have the Discipline's own name, so only the type tells them apart.
    subtype = _last(system.get("type"))
    dots = _number(system.get("value")) or _number(system.get("level"))
    if kind == "Advantage":
        _advantage(found, _text(system.get("id")) or name, system)
    elif kind == "Ability" or subtype.endswith("secondability"):
        _rate(found, _text(system.get("id")), name, system)
    elif subtype in ("merit", "flaw") and dots:
        found.entry(f"{subtype}s", name, abs(dots), f"{name} {dots}")
    elif (key := FIELDS.get(name) or FIELDS.get(name.removeprefix("The "))) in _RATED_TYPES.get(subtype, ()):
        _put(found, str(key), system.get("value") if subtype == "discipline" else dots)
    elif subtype in _RATED_TYPES and dots and key != "generation":
        found.extra(name, dots)
    elif kind == "Item":
        lists.belonging(found, name)
    else:
        found.skip(f"{name} ({subtype})" if subtype else name)


def read(document: Json) -> Imported:
    found = Findings(RULESETS["vampire"])
    system = _system(document)
    _kind(found, document)
    found.call(_text(document.get("name")))
    _lineage(found, system)
    _traits(found, system)
    listed = document["items"] if isinstance(document.get("items"), list) else []
    items = [
        (_text(_at(item, "name"))[:MAX_NAME] or "?", _text(_at(item, "type")), _system(item))
        for item in listed[: _MOST_ITEMS + 1]
    ]
    if len(items) > _MOST_ITEMS:
        found.skip(f"{items.pop()[0]} …")
    for name, kind, own in items:
        if kind not in (*_GEAR, "Experience"):
            _feature(found, name, kind, own)
    _details(found, system)
    _experience(found, [item for item in items if item[1] == "Experience"])
    sheet = found.sheet()
    for name, kind, own in items:
        if kind in _GEAR:
            sheet = _equip(found, sheet, name, kind, own)
    if notes := " ".join(_plain(system.get("notes") or _at(system, "bio", "notes"))):
        found.note(notes)
    return found.imported(sheet)
