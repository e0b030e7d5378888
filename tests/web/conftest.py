import pytest

from tests.support.seeded import SeededServer


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with SeededServer(tmp_path_factory.mktemp("web") / "rooms.sqlite") as running:
        yield running
