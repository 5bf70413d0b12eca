"""What import-linter cannot hold of the layout."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
MODULES = [path for package in ("core", "tgbot") for path in (ROOT / package).rglob("*.py")]


def test_no_folder_is_crowded():
    folders = Counter(path.parent for path in MODULES if path.stem != "__init__")
    assert [folder for folder, count in folders.items() if count > 25] == []


def test_no_feature_assigns_to_the_request():
    def is_assigned(node):
        target = node.value if isinstance(node, ast.Subscript) else node
        is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
        return is_stored and isinstance(target, ast.Attribute) and ast.unparse(target.value) == "request"

    above_the_kit = (path for path in MODULES if {"features", "table"} & {*path.relative_to(ROOT).parts})
    trees = {path: ast.parse(path.read_text(encoding="utf-8")) for path in above_the_kit}
    assert [(path, node.lineno) for path, tree in trees.items() for node in ast.walk(tree) if is_assigned(node)] == []
