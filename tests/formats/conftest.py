import pytest

from gyoji.formats.shinobigami import link


@pytest.fixture(autouse=True)
def no_real_site(monkeypatch):
    """A test that fetches a link starts a stand-in. Any other fails before it opens a socket."""
    monkeypatch.setattr(link, "SITE", "none:")
