"""The tables of the Dark Heresy pages, a module to a page."""

from tests.manual.dark_heresy.campaign import *  # noqa: F403
from tests.manual.dark_heresy.characters import *  # noqa: F403
from tests.manual.dark_heresy.criticals import *  # noqa: F403
from tests.manual.dark_heresy.fights import *  # noqa: F403
from tests.manual.dark_heresy.gear import *  # noqa: F403
from tests.manual.dark_heresy.skills import *  # noqa: F403
