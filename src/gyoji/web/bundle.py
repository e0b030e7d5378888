"""Joins a module of the page and those that it imports into one script, for a file with no server.

It knows the two forms that the page uses: `import { a, b as c } from "./x.js"`, and `export` before
a declaration.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def bundle(entry: Path) -> str:
    names: dict[Path, str] = {}
    scopes: list[str] = []

    def add(module: Path) -> str:
        def link(found: re.Match[str]) -> str:
            source = add((module.parent / found[2]).resolve())
            return f"const {found[1].replace(' as ', ': ')} = {source};"

        if module not in names:
            names[module] = f"module{len(names)}"
            code = _IMPORT.sub(link, module.read_text("utf-8"))
            exports = ", ".join(name for _, name in _EXPORT.findall(code))
            body = _EXPORT.sub(r"\1", code) + f"return {{ {exports} }};"
            scopes.append(f"const {names[module]} = await (async () => {{\n{body}\n}})();")
        return names[module]

    add(entry.resolve())
    return "\n".join(scopes)
