"""What the models are made of: the database, a row that saves itself, and fields of JSON and of packed text."""

import json
from typing import Any

import peewee
from peewee import ForeignKeyField

from tgbot.storage.packing import pack, unpack

db = peewee.DatabaseProxy()


def json_field(**options: Any) -> Any:
    return _JsonText(**options)


class _JsonText(peewee.Field):
    """Text rather than the databases' JSON types, which reorder keys."""

    field_type = "TEXT"

    def db_value(self, value: Any) -> Any:
        return None if value is None else json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def python_value(self, value: Any) -> Any:
        return None if value is None else json.loads(value)


class PackedText(peewee.Field):
    field_type = "TEXT"

    def db_value(self, value: Any) -> Any:
        return pack(value)

    def python_value(self, value: Any) -> Any:
        return unpack(value)


class PackedJson(_JsonText):
    def db_value(self, value: Any) -> Any:
        return pack(super().db_value(value))

    def python_value(self, value: Any) -> Any:
        return super().python_value(unpack(value))


class Model(peewee.Model):
    """Writes a row in plain SQL: building a query costs peewee several times as much as running it."""

    id: Any
    # The fields that were saved and not assigned since. peewee has no public way to mark a field clean.
    _saved: frozenset[str] = frozenset()

    class Meta:
        database = db
        legacy_table_names = False

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name in self._saved:
            self._saved -= {name}

    def save(self, force_insert: bool = False) -> None:  # type: ignore[override]
        """Write only the fields that were assigned, since the row's others may have changed meanwhile."""
        key, table = self._meta.get_primary_keys()[0], self._meta.table_name
        assigned = [field for field in self.dirty_fields if field.name not in self._saved]
        fields = [field for field in assigned if field is not key or force_insert]
        columns = [f'"{field.column_name}"' for field in fields]
        values = [field.db_value(self._value_of(field)) for field in fields]
        if force_insert or self._value_of(key) is None:
            marks = ", ".join([db.param] * len(fields))
            query = f'INSERT INTO "{table}" ({", ".join(columns)}) VALUES ({marks}) RETURNING "{key.column_name}"'
            [(row_id,)] = db.execute_sql(query, values).fetchall()
            setattr(self, key.name, row_id)
        elif fields:
            changes = ", ".join(f"{column} = {db.param}" for column in columns)
            self._run_on_row(f'UPDATE "{table}" SET {changes}', *values)
        self._saved |= {field.name for field in assigned}

    def delete_instance(self) -> int:  # type: ignore[override]
        return self._run_on_row(f'DELETE FROM "{self._meta.table_name}"')

    def _run_on_row(self, query: str, *values: Any) -> int:
        key = self._meta.get_primary_keys()[0]
        cursor = db.execute_sql(f'{query} WHERE "{key.column_name}" = {db.param}', (*values, self._value_of(key)))
        return int(cursor.rowcount)

    def _value_of(self, field: Any) -> Any:
        """Of a foreign key it is the id, so that the other row is not loaded."""
        return getattr(self, field.object_id_name if isinstance(field, ForeignKeyField) else field.name)
