"""`roundkeeper replay`: a record played through the rules, as a story or as one line of JSON."""

import json
from pathlib import Path

from core.fight.codec import read_json
from core.fight.record import BrokenRecord, Replay, replay
from core.fight.retry import without_rewound
from core.refusal import Refusal, require
from core.rulesets import RULESETS
from tgbot.games import refusals
from tgbot.games.audience import Audience
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import BLANK, plain
from tgbot.table import story
from tgbot.table.fight_card import combatants


class Failed(Exception):
    def __init__(self, step: int, message: str) -> None:
        super().__init__(message)
        self.step = step


class BadRecord(Reason):
    TOO_LARGE = phrase("The record is larger than {limit} MB.")


def _read(path: Path, megabytes: int | None) -> bytes:
    if megabytes is None:
        return path.read_bytes()
    with path.open("rb") as file:
        data = file.read(megabytes * 2**20)
        require(not file.read(1), BadRecord.TOO_LARGE, limit=megabytes)
    return data


def play_file(_: Words, path: Path, megabytes: int | None = None) -> Replay:
    try:
        return replay(RULESETS, read_json(_read(path, megabytes)))
    except OSError:
        step, cause = 0, _("The file cannot be read.")
    except Refusal as refusal:
        step, cause = 0, refusals.explain(_, refusal)
    except BrokenRecord as broken:
        step, cause = broken.step, refusals.explain(_, broken.refusal)
    where = _("{file}, step {n}", file=path, n=step) if step else str(path)
    # JSON can spell half of a surrogate pair, which cannot be printed.
    raise Failed(step, f"{plain(where)}: {plain(cause)}".encode(errors="replace").decode())


def as_story(_: Words, played: Replay) -> str:
    audience = Audience(_.about(played.rules.id), sees_npcs=True, sees_secrets=True)
    lines = story.log(audience, without_rewound(event for each in played.played for event in each.events))
    lines += [BLANK, *(f"{who.name}: {plain(combatants.state(audience, who))}" for who in played.fight.combatants)]
    return "\n".join(map(plain, lines)).strip()


def as_json(outcome: dict[str, object]) -> str:
    return json.dumps(outcome, ensure_ascii=False)
