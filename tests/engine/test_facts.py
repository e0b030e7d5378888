import pytest
from msgspec import Struct

from gyoji.engine.facts import Public


class Spy(Struct):
    name: str
    password: str
    age: int = 0
    gadgets: list[str] = []


def test_a_field_is_secret_until_it_is_listed():
    spy = Spy("影", "swordfish", 30, ["pen"])
    assert Public(Spy, "name")(spy) == Spy("影", None, 0, [])
    assert Public(Spy, "name", "age")(spy, gadgets=["?"]) == Spy("影", None, 30, ["?"])


def test_copies_share_no_default():
    public, spy = Public(Spy, "name"), Spy("影", "swordfish")
    public(spy).gadgets.append("pen")
    assert public(spy).gadgets == []


def test_a_misspelt_field_is_noticed_at_once():
    with pytest.raises(KeyError, match="nmae"):
        Public(Spy, "nmae")
