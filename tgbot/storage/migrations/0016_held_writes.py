"""Writes that Telegram has refused for a reason that passes."""

from typing import Any


def up(migrator: Any, db: Any) -> None:
    db.execute_sql("ALTER TABLE message ADD COLUMN refused_at BIGINT")
    db.execute_sql("CREATE INDEX message_refused ON message (chat_id, thread_id) WHERE refused_at IS NOT NULL")
