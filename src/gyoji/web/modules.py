"""Joins ES modules into one script, since a phone would spend seconds asking for each by itself.

A module becomes a generator, and all of them take three steps together, in the order in which a
browser would run them. The first exports its functions, which are hoisted. The second runs its
body, and exports the rest. The third imports again from modules that had not run by the second,
as happens where modules import each other.
"""

import posixpath
import re
from pathlib import Path

_IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[^}]*\})) from "(\.[^"]+)";', re.M)
_EXPORT = re.compile(r"^export (?=(?:async )?(function|class|const) (\w+))", re.M)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.M)
_DOC_COMMENT = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.M | re.S)

_MODULE = """function* () {{ $exports["{name}"] = {{ {functions} }}; yield;
{body}$exports["{name}"] = {{ {exports} }}; yield; {again} }}(),
"""
_SCRIPT = """const $exports = {{}}, $modules = [
{modules}];
for (const step of [1, 2, 3]) for (const module of $modules) module.next();
{{
{main}}}
"""


def joined(root: Path, main: str) -> str:
    """Give a script that does what the module `main` does. Only `main` may await at its top."""
    found = {main}
    modules: dict[str, str] = {}

    def parts_of(name: str) -> dict[str, str]:
        again = []

        def bind(statement: re.Match[str]) -> str:
            whole, names, path = statement.groups()
            other = posixpath.normpath(f"{name}/../{path}")
            if other not in found:
                found.add(other)
                modules[other] = _MODULE.format(name=other, **parts_of(other))
            binding = f'{whole or names.replace(" as ", ": ")} = $exports["{other}"]'
            if other in modules:
                return f"const {binding};"
            again.append(f"({binding});")
            return f"let {binding};"

        source = _DOC_COMMENT.sub("", (root / name).read_text("utf-8"))
        body, exports = _EXPORT.sub("", _IMPORT.sub(bind, source)), _EXPORT.findall(source)
        if other_form := _OTHER_FORM.search(body):
            raise ValueError(f"{name} cannot be joined: {other_form[0]}")
        return {
            "body": body,
            "functions": ", ".join(each for kind, each in exports if kind == "function"),
            "exports": ", ".join(each for _, each in exports),
            "again": " ".join(again),
        }

    body = parts_of(main)["body"]
    return _SCRIPT.format(modules="".join(modules.values()), main=body)
