from tests.cli.conftest import gyoji
from tests.table.conftest import registry

__all__ = ["gyoji", "registry"]
