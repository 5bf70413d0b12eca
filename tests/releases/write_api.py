"""`python -m tests.releases.write_api VERSION` lists what `core` offers. It is run on that release's commit."""

import ast
import dataclasses
import importlib
import inspect
import json
import pkgutil
import sys
from enum import Enum
from functools import cached_property
from pathlib import Path

import core

FOLDER = Path(__file__).with_name("api")


def parameters(function):
    """As Python writes them, without types, and with `=` for one that has a default."""
    every = inspect.signature(function).parameters.values()
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0) for each in every
    ]
    return str(inspect.Signature(bare)).replace("=0", "=")


def describe(value):
    """All that a caller or a subclass may count on."""
    if inspect.isroutine(value):
        return parameters(value)
    if not inspect.isclass(value) or not value.__module__.startswith("core."):
        return "value"
    ours = [each for each in value.__mro__ if each.__module__.startswith("core.")]
    found = {"bases": [each.__name__ for each in ours[1:] if not each.__name__.startswith("_")]}
    if issubclass(value, Enum):
        return found | {"members": dict.fromkeys(value.__members__, "value")}
    if any("__init__" in vars(each) for each in ours) and not getattr(value, "_is_protocol", False):
        found["call"] = parameters(value)
    fields = {each.name for each in dataclasses.fields(value)} if dataclasses.is_dataclass(value) else set()
    names = sorted({name for each in ours for name in vars(each) if not name.startswith("_")} | fields)
    return found | {
        "abstract": sorted(getattr(value, "__abstractmethods__", ())),
        "members": {name: _member(value, name, fields) for name in names},
    }


def _member(owner, name, fields):
    value = None if name in fields else getattr(owner, name, None)
    return parameters(value) if inspect.isroutine(value) and not isinstance(value, cached_property) else "value"


def defined_in(module):
    """Its own public names, and not those that it only imports."""
    for node in ast.parse(Path(module.__file__).read_text(encoding="utf-8")).body:
        targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
        names = [each.id for target in filter(None, targets) for each in ast.walk(target) if isinstance(each, ast.Name)]
        yield from (name for name in [*names, getattr(node, "name", "_")] if name[0] != "_" and hasattr(module, name))


def surface():
    modules = [importlib.import_module(each.name) for each in pkgutil.walk_packages(core.__path__, "core.")]
    return {f"{each.__name__}:{name}": describe(getattr(each, name)) for each in modules for name in defined_in(each)}


def write(version):
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(found)}" for name, found in surface().items())
    (FOLDER / f"{version}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    write(sys.argv[1])
