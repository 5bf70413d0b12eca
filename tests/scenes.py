"""Set-up that is played once, and copied for each later test that starts from the same state."""

import atexit
import pickle
import sqlite3
from functools import wraps
from hashlib import sha256
from inspect import Parameter, Signature, signature
from io import BytesIO
from types import SimpleNamespace

import pytest

from tests.databases import POSTGRES
from tgbot import clock
from tgbot.storage.models import db


def scene(play):
    """A fixture that changes only the chats, the dice and the database. It may not patch anything."""
    own, copies = signature(play).parameters, {}

    @wraps(play)
    def fixture(**fixtures):
        arguments = {name: fixtures[name] for name in own}
        if POSTGRES:
            return play(**arguments)
        state = _State(fixtures["stage"], fixtures["bot"], arguments.values())
        digest = sha256(state.dump(getattr(fixtures["request"], "param", None)) + db.connection().serialize()).digest()
        start = digest, clock.now()
        if start in copies:
            pickled, database = copies[start]
            database.backup(db.connection())
            return state.load(pickled)
        result = play(**arguments)
        fixtures["stage"].wait()
        database = sqlite3.connect(":memory:")
        atexit.register(database.close)
        db.connection().backup(database)
        copies[start] = state.dump(result), database
        return result

    names = dict.fromkeys([*own, "request", "stage", "bot"])
    fixture.__signature__ = Signature([Parameter(name, Parameter.KEYWORD_ONLY) for name in names])
    return pytest.fixture(fixture)


class _State:
    """What exists before a scene is changed in place, since other fixtures hold on to it."""

    def __init__(self, stage, bot, arguments):
        world, dice = stage.world, bot.dice
        tables = [each for each in arguments if isinstance(each, SimpleNamespace)]
        whole = world, world.clock, world.taps, world.searches, dice, *world.chats.values(), *stage.cast, *tables
        # The rest of these two belongs to the running loop.
        self.parts = [(stage, ("inputs", "cast")), (world.updates, ("allowed", "_next_id", "_last_push"))]
        self.parts += [(bot.service.membership, ("_trusted",))]
        self.parts += [(each, None) for each in whole]

    def dump(self, result):
        places = {id(each): at for at, (each, _) in enumerate(self.parts)}

        class Pickler(pickle.Pickler):
            def persistent_id(self, each):
                return places.get(id(each))

        fields = [{name: vars(each)[name] for name in names or vars(each)} for each, names in self.parts]
        Pickler(file := BytesIO()).dump((fields, result))
        return file.getvalue()

    def load(self, pickled):
        parts = self.parts

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, at):
                return parts[at][0]

        fields, result = Unpickler(BytesIO(pickled)).load()
        for (each, _), saved in zip(self.parts, fields, strict=True):
            vars(each).update(saved)
        return result
