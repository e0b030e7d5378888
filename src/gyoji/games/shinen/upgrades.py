"""How stored evenings are carried from one version of the state to the next."""

from gyoji.engine.upgrades import Data, Upgrade


def _allow_a_second_spell(state: Data) -> Data:
    for who in state["fighters"]:
        del who["chanted"]
    return state


UPGRADES = (Upgrade(_allow_a_second_spell),)
