"""The chronicle's steps and events. Every game lists them among its own."""

from core.chronicle.clues import Clue
from core.chronicle.experience import AwardXp, Improve, Improved
from core.chronicle.ledger import ChangePoints, PointsChanged
from core.chronicle.rest import EndScene, Rest, Rested, SceneEnded, TimePassed
from core.chronicle.rolls import DiceFell, Roll, RollNamed

STEPS = (Roll, ChangePoints, AwardXp, Improve, Rest, EndScene)
# These are about a whole table, so no step tells them.
HEADINGS = (Clue, TimePassed, SceneEnded)
EVENTS = (RollNamed, DiceFell, PointsChanged, Improved, Rested, *HEADINGS)
