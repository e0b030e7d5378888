"""After a fumble: 逆凪 in the thick of a fight, and the fumble table at any other time."""

from gyoji.engine.abilities.definition import Mark
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.ninpo.verbs import Effect, Modify
from gyoji.games.shinobigami.model.ninpo.words import Duration, Stat
from gyoji.games.shinobigami.model.state import AT_SPEED, Harm, Info, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import Battlefield
from gyoji.games.shinobigami.rules import ailments, battlefields, damage, knowledge, moments, tools
from gyoji.text.message import Msg

OFF_FORM = Mark[Effect]("ファンブル表", Modify(stat=Stat.CHECK, amount=-1, lasts=Duration.CYCLE))


def fumble(ref: Referee, state: ShinobigamiState, ninja: Ninja) -> None:
    """Apply a fumble: 逆凪 from the attacks on, and the fumble table before them (SG-54)."""
    if state.stage in AT_SPEED or (state.fighting and state.options.sakanagi_at_plot):
        harm = Harm(ninja.id, sakanagi=True)
        (damage.suffer if state.options.sakanagi_at_once else damage.inflict)(ref, state, harm)
    else:
        _roll_on_table(ref, state, ninja)
    if state.fighting and Battlefield.HEIGHTS in battlefields.around(state, ninja):
        damage.mishap(ref, state, ninja, Battlefield.HEIGHTS)


def _roll_on_table(ref: Referee, state: ShinobigamiState, ninja: Ninja) -> None:
    roll = ref.roll(1, 6)
    row = roll.total
    ref.tell("fumble_table", who=ninja, roll=roll, result=Msg(f"fumble_row.{row}"))
    if row == 1:
        ninja.marks.append(OFF_FORM)
        state.drop_caches()
    elif row == 2:
        tools.discard(ref, ninja, 1)
    elif row == 3:
        _leak(ref, state, ninja)
    elif row == 4:
        damage.inflict(ref, state, Harm(ninja.id, ranged=1, is_damage=False))
    elif row == 5:
        damage.afflict(ref, state, ninja, ailments.roll(ref))


def _leak(ref: Referee, state: ShinobigamiState, ninja: Ninja) -> None:
    """Let everyone else take one piece of the fumbler's information."""

    def question(other: Ninja) -> One[Info | None]:
        news: list[Info | None] = [*information.obtainable(state, ninja, other)]
        return One("leak", news or [None], moments.label("leak", state), values={"who": ninja})

    others = [n for n in state.standing() if n is not ninja and not n.master]
    for other, info in ref.ask_all(others, question):
        if info:
            knowledge.gain(ref, state, [other], info)
