"""Joins a module of the page and those that it imports into one script.

A replay has no server to fetch them from, and a page would wait for a round trip for each few.

It knows the two forms that the page uses: `import { a, b as c } from "./x.js"`, and `export` before
a declaration. Where modules import each other, what they import must be functions.
"""

import re
from functools import cache
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
# Stands for a module that has not run yet, and looks each function up when it is called.
_LATER = "new Proxy({}, { get: (_, name) => (...values) => SOURCE[name](...values) })"


@cache
def bundle(entry: Path) -> str:
    names: dict[Path, str] = {}
    scopes: dict[str, str] = {}

    def add(module: Path) -> str:
        def link(found: re.Match[str]) -> str:
            source = add((module.parent / found[2]).resolve())
            exports = source if source in scopes else _LATER.replace("SOURCE", source)
            return f"const {found[1].replace(' as ', ': ')} = {exports};"

        if module not in names:
            names[module] = f"module{len(names)}"
            code = _IMPORT.sub(link, module.read_text("utf-8"))
            exports = ", ".join(name for _, name in _EXPORT.findall(code))
            body = _EXPORT.sub(r"\1", code) + f"return {{ {exports} }};"
            scopes[names[module]] = f"await (async () => {{\n{body}\n}})()"
        return names[module]

    add(entry.resolve())
    return "\n".join(f"const {name} = {scope};" for name, scope in scopes.items())
