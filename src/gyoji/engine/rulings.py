"""The GM's controls in a game: a rule becomes one, and its use is announced.

    @ruling(says="gm.overruled")
    def overrule(ref: Referee, fight: Fight, who: Warrior, grade: Grade) -> None:
        who.ruling = grade

    end_fight = ruling(when=fighting, ends_action=True)(flow.end_fight)

The form comes from the signature, as for any control (`engine/controls.py`).
"""

from collections.abc import Callable
from typing import Any

from gyoji.engine.controls import Control, control
from gyoji.engine.picks import Pick, running, somebody
from gyoji.engine.referee import EndAction, Referee
from gyoji.engine.state import Fighter, State


def ruling(
    *,
    key: str = "",
    says: str = "",
    when: Callable[[Any], bool] = running,
    ends_action: bool = False,
    home: str = "",
    final: bool = False,
) -> Callable[[Callable[..., object]], Control]:
    """Make a GM's control that announces itself and then applies the rule.

    The announcement is the message `says`, given every answer by its parameter's name. Without
    it, only the control and the first fighters chosen are named, so the other answers stay secret.
    A list of fighters that has no default may not be empty. `key` is the function's name unless
    given. With `ends_action`, the action in progress ends afterwards.
    """

    def wrap(rule: Callable[..., object]) -> Control:
        bare = control(when=when, home=home, final=final)(rule)._replace(key=key or rule.__name__)

        def act(ref: Referee, state: State[Any], *answers: Any) -> None:
            named = {}
            for parameter, answer in zip(bare.parameters, answers, strict=True):
                required = isinstance(answer, list) and parameter.default is parameter.empty
                named[parameter.name] = somebody(answer) if required else answer
            chosen = [fighters for answer in answers if (fighters := _fighters_in(answer))]
            if says:
                owners = [answer.who for answer in answers if isinstance(answer, Pick)]
                ref.announce(says, concerning=owners, **named)
            elif chosen:
                rest = [fighter for fighters in chosen[1:] for fighter in fighters]
                ref.announce("engine.gm.ruled_on", what=bare.title, who=chosen[0], concerning=rest)
            else:
                ref.announce("engine.gm.ruled", what=bare.title)
            rule(ref, state, *answers)
            if ends_action:
                raise EndAction

        return bare._replace(act=act)

    return wrap


def _fighters_in(answer: object) -> list[Fighter[Any]]:
    items = answer if isinstance(answer, list) else [answer]
    owners = (item.who if isinstance(item, Pick) else item for item in items)
    return [owner for owner in owners if isinstance(owner, Fighter)]
