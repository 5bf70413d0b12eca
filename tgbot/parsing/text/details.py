"""What a sheet says besides its ratings: `Concept: courier`, `Merits: Iron Will 3`, `XP: 5/20`."""

import re
from collections import defaultdict

from core.value import MAX_NAME, MAX_PHRASE
from tgbot.i18n.matching import tokens
from tgbot.parsing.findings import Findings
from tgbot.parsing.lexicon import HEADINGS, Lexicon
from tgbot.parsing.text import labels, lists

_LABELLED = re.compile(r"(?P<label>[^:|=(]{1,40}?) ?(?:[:|=]|\s[-–—]\s)[\s:|]*(?P<text>[^|]*)\|?(?P<rest>.*)")
_XP = Lexicon(("experience", "xp_left", "xp_used", "xp_total", "dots"), HEADINGS)
_XP_PARTS = {"xp_left": "left", "xp_used": "spent", "xp_total": "total"}
_THEN_A_RATING = re.compile(r"[,;.] [^\W\d][^\d,;.]{0,40}[\d●]")
_PAIRED = re.compile(r"\s?[/&]\s?")
_NONE = Lexicon(["none"], HEADINGS)


class Details:
    """Reads a sheet's text fields, lists and XP. Each game names its fields, and says how its lists are written."""

    labels: Lexicon
    # A field of words -> the values that the rules know.
    worded: dict[str, Lexicon]
    # Whether `XP: 5/20` is what is left of the total. Elsewhere it is as often what is spent.
    xp_left_first = False

    def __init__(self, found: Findings) -> None:
        self.found = found
        self._xp: dict[str, set[int]] = defaultdict(set)
        self._xp_lines: list[str] = []

    def take(self, line: str) -> str | None:
        """Read a detail from the line. Returns what is left of it, or None if it is about something else."""
        if self._experience(line):
            return ""
        parts = _LABELLED.fullmatch(line)
        if not parts:
            return None
        key, text = self.labels.get(parts["label"]), parts["text"].strip(" ,;")
        if pairs := self._pairs(parts["label"], text):
            return " | ".join([*pairs, parts["rest"]]).strip(lists.EDGES)
        taken = (key and self.field(key, text)) or self._experience(f"{parts['label']} {text}")
        return parts["rest"].strip(lists.EDGES) if taken else None

    def _pairs(self, label: str, text: str) -> list[str]:
        """`Nature/Demeanor: Rebel/Bravo` is two lines. One label in two languages is not."""
        names, values = _PAIRED.split(label), re.split(r"\s?[/,]\s?", text)
        keys = {self.labels.get(name) or labels.get(name) for name in names}
        paired = 1 < len(names) == len(values) == len(keys) and any(keys) and keys.isdisjoint(labels.SECTIONS)
        return [f"{name}: {value}" for name, value in zip(names, values, strict=True)] if paired else []

    def take_under(self, heading: str, line: str) -> bool:
        """Take a line that has its label above it."""
        return False

    def field(self, key: str, text: str) -> bool:
        if not text.strip(lists.EDGES + "_?") or _NONE.get(text):
            return True
        form = self.found.rules.form
        known = self.worded[key].translated(*re.split(r"[(/]", text.rstrip(")"))) if key in self.worded else None
        if known and not self.worded[key].get(text):
            self.found.note(text)
        longest = MAX_PHRASE if key in form.phrases else MAX_NAME
        # A second colon begins a label that we do not know.
        free = key in form.free_text and len(text) <= longest and (key in form.phrases or ":" not in text)
        if not known and not (free and any(map(str.isalpha, text)) and not _THEN_A_RATING.search(text)):
            return False
        self.found.put(key, known or text)
        return True

    def _experience(self, text: str) -> bool:
        if not re.fullmatch(r"[\w\s:|=(),;/·]{1,80}", re.sub(r"\s[-–—]\s|\.$", " ", text)):
            return False
        phrases = _XP.phrases(tokens(text))
        numbers = [int(word) for key, word in phrases if not key and word.isdecimal()]
        keys = [key for key, _ in phrases if key]
        if "experience" not in keys or not numbers or len(keys) + len(numbers) < len(phrases) or phrases[0][0] is None:
            return False
        if re.search(r"\d[ ,]\d", text):
            return False
        names = [_XP_PARTS[key] for key in keys if key in _XP_PARTS]
        first_named = next((at for at, (key, _) in enumerate(phrases) if key in _XP_PARTS), len(phrases))
        stands_apart = phrases[-1][0] is None or re.match(r"\D*\d+ ?\(", text)
        if not names and len(numbers) == 2 and "/" in text and self.xp_left_first:
            names = ["left", "total"]
        elif len(names) == len(numbers) - 1 and phrases[1][0] is None and (not names or stands_apart):
            # The first number has no word of its own: `XP 5, spent 20`, or `XP 5 (25 total)`.
            names = ["bare", *names] if first_named > 1 and "/" not in text else []
        if len(names) != len(numbers):
            return False
        for name, number in zip(names, numbers, strict=True):
            self._xp[name].add(number)
        self._xp_lines.append(text)
        return True

    def settle(self) -> None:
        """Any two of left, spent and total give the third."""
        given = {name: min(numbers) for name, numbers in self._xp.items()}
        left, spent, total = (given.get(name) for name in ("left", "spent", "total"))
        bare = given.get("bare")
        if total is not None and left is None and spent is None:
            left = bare
        if total is not None and left is not None and spent is None:
            spent = total - left
        elif total is not None and spent is not None and left is None:
            left = total - spent
        clear = all(len(numbers) == 1 for numbers in self._xp.values()) and min(left or 0, spent or 0) >= 0
        adds_up = total is None or (left is not None and spent is not None and left + spent == total)
        if not clear or not adds_up or (left is not None and bare not in (None, left, total)):
            for line in self._xp_lines:
                self.found.skip(line)
            return
        if left is not None:
            self.found.put("xp", left)
        elif bare is not None:
            # It may be all that was ever earned.
            self.found.guess("xp", bare, "; ".join(self._xp_lines))
        if spent is not None:
            self.found.put("xp_spent", spent)
