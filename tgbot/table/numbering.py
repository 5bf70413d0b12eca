"""Names that differ only by number, written once."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from tgbot.i18n.markup import NUMBERED


def ranges(numbers: Iterable[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[2:] else ", ".join(map(str, run)) for run in runs)


def numbered(every: Iterable[str], fewest: int) -> str:
    """`Anna, Thug 1–12`, where at least so many names differ only by number."""
    alike = defaultdict(list)
    for name in every:
        alike[NUMBERED.sub("", name), bool(NUMBERED.search(name))].append(name)
    return ", ".join(
        f"{stem} {ranges(int(name.split()[-1]) for name in same)}"
        if has_number and len(same) >= fewest
        else ", ".join(same)
        for (stem, has_number), same in alike.items()
    )
