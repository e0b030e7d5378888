from tests.cli.conftest import gyoji
from tests.table.conftest import hall

__all__ = ["gyoji", "hall"]
