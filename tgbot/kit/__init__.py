"""What a feature is written with. Guards are in `guards`, and the helpers that lay buttons out in `screens`."""

from tgbot.kit.buttons import Back, Button, Outdated, find
from tgbot.kit.feature import Chats, Event, Feature, Topic
from tgbot.kit.request import Request
from tgbot.kit.screens import InlineButton, Screen
from tgbot.kit.states import Close, Empty, Go, Outcome
from tgbot.kit.view import View

__all__ = [
    "Back", "Button", "Chats", "Close", "Empty", "Event", "Feature", "Go", "InlineButton",
    "Outcome", "Outdated", "Request", "Screen", "Topic", "View", "find",
]  # fmt: skip
