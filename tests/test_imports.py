"""No modules import each other in a circle. `lint-imports` sees only those between layers."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src"


def imported(node):
    """Yield each name that may be a module which the code imports when it runs."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from imported(child)


def test_there_is_no_import_circle():
    files = [path for path in SOURCE.rglob("*.py") if path.stem != "__init__"]
    modules = {".".join(path.relative_to(SOURCE).with_suffix("").parts): path for path in files}
    graph = {
        name: modules.keys() & imported(ast.parse(path.read_bytes()))
        for name, path in modules.items()
    }
    assert "gyoji.engine.state" in graph["gyoji.engine.game"]
    TopologicalSorter(graph).prepare()  # its error lists the circle
