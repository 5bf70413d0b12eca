"""One card for rolls that people make by buttons: a line for each roller, drawn from the entries made on it.

`card.RollCard` does what all of them do. A request, a contest, a chase, a task and a result say only what differs.
"""
