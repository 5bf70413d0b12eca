"""The chronicle's steps and events. Every game lists them among its own."""

from core.chronicle.chases import ChaseBegun, ChaseClosed, ChaseMoved, Paced
from core.chronicle.contests import ContestRepeated, ContestsDecided, ContestTied, ContestWon
from core.chronicle.experience import AwardXp, Improve, Improved
from core.chronicle.improvising import Improvised
from core.chronicle.ledger import ChangePoints, PointsChanged
from core.chronicle.notes import NotesChanged
from core.chronicle.recovery import Recovered, TakeCare
from core.chronicle.rest import ClockMoved, EndScene, PassTime, Rest, Rested, SceneEnded, SceneOpened, TimePassed
from core.chronicle.rolls import DiceFell, Roll, RollNamed
from core.chronicle.secrets import Reveal, Revealed, SecretlyTold
from core.chronicle.tasks import AdvanceTask, BeginTask, TaskAdvanced, TaskBegun, TaskClosed
from core.chronicle.teamwork import TeamScored
from core.chronicle.things import Counted, Given, TallyChanged

STEPS = (Roll, BeginTask, AdvanceTask, ChangePoints, AwardXp, Improve, Rest, PassTime, EndScene, TakeCare, Reveal)
# These are about a whole table, or stand for edits, so no step tells them.
HEADINGS = (
    ContestWon,
    ContestTied,
    ContestsDecided,
    ContestRepeated,
    ChaseBegun,
    Paced,
    ChaseMoved,
    ChaseClosed,
    TaskClosed,
    TeamScored,
    NotesChanged,
    TimePassed,
    ClockMoved,
    SceneOpened,
    SceneEnded,
    Counted,
    Given,
    TallyChanged,
)
EVENTS = (
    RollNamed,
    DiceFell,
    Improvised,
    TaskBegun,
    TaskAdvanced,
    PointsChanged,
    Improved,
    Rested,
    Recovered,
    Revealed,
    SecretlyTold,
    *HEADINGS,
)
