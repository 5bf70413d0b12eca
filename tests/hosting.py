"""Whoever runs the bot, at a shell."""

from contextlib import contextmanager

from tests.driver import Stage
from tests.harness import BotProcess, until
from tgbot.storage.database import locate


class Host:
    def __init__(self, loop, standin, folder):
        self.wait = loop.run_until_complete
        self.folder = folder
        self.bot = BotProcess(standin, folder)
        self.environment = self.bot.environment
        self.stage = Stage(loop, standin, self.bot.settle)
        self.secret = standin.token.partition(":")[2]

    @property
    def store(self):
        return locate(self.environment["DATABASE_URL"], self.folder / "roundkeeper")

    def starts(self):
        (self.folder / "bot.log").write_text("")
        self.bot.start()
        self.sees("Running as @")

    def stops(self):
        assert self.wait(self.bot.terminate()) == 0, self.bot.log

    def sees(self, text):
        self.waits_for(lambda: text in self.bot.log or self.bot.process.poll() is not None)
        assert text in self.bot.log

    def waits_for(self, condition):
        self.wait(until(condition))

    def runs(self, *arguments, **variables):
        result = self.wait(self.bot.roundkeeper(*arguments, **variables))
        assert self.secret not in result.stdout + result.stderr
        return result

    def succeeds(self, *arguments, **variables):
        result = self.runs(*arguments, **variables)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def is_refused(self, *arguments, **variables):
        """Returns the one line that says why."""
        result = self.runs(*arguments, **variables)
        assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
        return result.stderr

    def asks(self, person, text):
        """The bot's answer in private, however long it takes."""
        said = person.says(text, person.private)
        self.waits_for(lambda: person.private.last.id > said.id)
        return person.private.last

    def sql(self, statement):
        with self.store.reading() as database:
            cursor = database.execute_sql(statement)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def blocking_writes(self):
        with self.store.reading() as database, database.atomic():
            sqlite = self.environment["DATABASE_URL"].startswith("sqlite")
            database.execute_sql("DELETE FROM errand" if sqlite else "LOCK seen_update IN SHARE MODE")
            yield
