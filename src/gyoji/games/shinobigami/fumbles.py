"""After a fumble: 逆凪 in the thick of a fight, and the fumble table at any other time."""

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import ailments, checks, damage, knowledge, tools
from gyoji.games.shinobigami.ninpo.definition import Effect
from gyoji.games.shinobigami.ninpo.words import Duration, Stat, Verb
from gyoji.games.shinobigami.state import Fight, Harm, Info, Mark, Ninja
from gyoji.games.shinobigami.terms import Battlefield
from gyoji.text.message import Msg

OFF_FORM = Mark(
    "ファンブル表",
    Effect(do=Verb.MODIFY, stat=Stat.CHECK, amount=-1, lasts=Duration.CYCLE),
    Duration.CYCLE,
)


def fumble(ref: Referee, fight: Fight, ninja: Ninja) -> None:
    if fight.stage in checks.AT_SPEED or (fight.fighting and fight.options.sakanagi_at_plot):
        harm = Harm(ninja.id, sakanagi=True)
        (damage.suffer if fight.options.sakanagi_at_once else damage.inflict)(ref, fight, harm)
    else:
        _roll_on_table(ref, fight, ninja)
    if fight.fighting and fight.battlefield is Battlefield.HEIGHTS:
        damage.mishap(ref, fight, ninja, Battlefield.HEIGHTS)


def _roll_on_table(ref: Referee, fight: Fight, ninja: Ninja) -> None:
    roll = ref.roll(1, 6)
    row = roll.total
    ref.tell("fumble_table", who=ninja, roll=roll, result=Msg(f"fumble_row.{row}"))
    if row == 1:
        ninja.marks.append(OFF_FORM)
    elif row == 2:
        tools.discard(ref, ninja, 1)
    elif row == 3:
        _leak(ref, fight, ninja)
    elif row == 4:
        damage.inflict(ref, fight, Harm(ninja.id, ranged=1, is_damage=False))
    elif row == 5:
        ailments.afflict(ref, ninja, ailments.roll(ref))


def _leak(ref: Referee, fight: Fight, ninja: Ninja) -> None:
    def question(other: Ninja) -> One[Info | None]:
        news: list[Info | None] = [*knowledge.obtainable(fight, ninja, other)]
        return One("leak", news or [None], knowledge.labeller(fight), values={"who": ninja})

    others = [n for n in fight.standing() if n is not ninja and not n.master]
    for other, info in ref.ask_all(others, question):
        if info:
            knowledge.gain(ref, fight, [other], info)
