from tests.cli.conftest import gyoji
from tests.table.conftest import anyio_backend, hall

__all__ = ["anyio_backend", "gyoji", "hall"]
