import pytest

from gyoji.engine.widgets import Hand
from tests.support.table import new_table, sit

pytestmark = pytest.mark.anyio


async def test_a_spectator_who_joins_after_the_deal_gets_no_hand_and_no_seed(registry):
    hands, watched = [], []
    for seed in (987654321, 123456789):
        registry.seed = seed
        made, table = await new_table(registry, "shinen")
        hands.append([w.cards for w in table["p1"].latest("widgets") if isinstance(w, Hand)])
        late = await sit(registry, made, "spectator")
        watched.append(late.words.render(late.sent))
    assert hands[0] != hands[1]
    assert watched[0] == watched[1]
