"""Controls: acts that can be taken at any moment, also in the middle of a prompt.

    @control()
    def afflict(ref: Referee, fight: Fight, who: Ninja, ailment: Ailment) -> None: ...

The form comes from the signature: a fighter, a list of fighters, an enum, a bool, an int or str
(bounded by `msgspec.Meta`), or `Annotated[T, Among(...)]`. The message `control.afflict` names the
control, and `field.who` a field. A control may roll, ask and raise `Refused`. A GM's control
announces that it was used: see `engine/rulings.py`.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any, NamedTuple, TypeAliasType, get_args, get_origin

from msgspec import UNSET, Meta

from gyoji.engine.prompts import Label
from gyoji.engine.questions import Form, Number, One, Question, Some, Words, describe
from gyoji.engine.reading import MOST_FILE_BYTES
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM, SPECTATOR, Fighter, State
from gyoji.errors import Refused
from gyoji.text.message import Msg, Text

# A sheet, a scene or a handout in TOML. The page writes it from the form for its type.
type Written = Annotated[str, Meta(max_length=MOST_FILE_BYTES)]


@dataclass(frozen=True)
class Among:
    """The options of a field, from the state and the seat. They must hold no other's secret."""

    options: Callable[[Any, str], Sequence[Any]]
    label: Callable[[Any], Label | Text] = describe
    # Where there are thousands: only those that a given answer may stand for.
    like: Callable[[Any, str], Sequence[Any]] | None = None


def _everyone(state: State[Any], seat: str) -> Sequence[Any]:
    return state.fighters


def _own(state: State[Any], seat: str) -> Sequence[Any]:
    return [fighter for fighter in state.fighters if fighter.seat == seat]


class Control(NamedTuple):
    key: str
    act: Callable[..., object]
    parameters: Sequence[inspect.Parameter]
    players: bool
    when: Callable[[Any], bool]
    home: str  # the prefix of its message keys
    final: bool = False

    @property
    def title(self) -> Msg:
        return Msg(f"{self.home}control.{self.key}")

    def form(
        self, state: State[Any], seat: str, values: dict[str, Any] | None = None
    ) -> Form[tuple[Any, ...]] | None:
        """Build the seat's form, or None if it cannot use the control now.

        With `values`, the form may hold only the options needed to read them.
        """
        if seat == SPECTATOR or not (self.players or seat == GM) or not self.when(state):
            return None
        parts = [self._question(each, state, seat, values or {}) for each in self.parameters]
        if any(isinstance(part, One) and not part.options for part in parts):
            return None
        return Form(self.key, parts)

    def read(self, state: State[Any], seat: str, values: dict[str, Any]) -> tuple[Any, ...]:
        """Turn the form's answers into the function's arguments, or refuse them."""
        form = self.form(state, seat, values)
        if form is None:
            raise Refused("engine.refused.control")
        return form.read(values)

    def apply(self, ref: Referee, state: State[Any], seat: str, values: dict[str, Any]) -> None:
        try:
            self.act(ref, state, *self.read(state, seat, values))
        finally:  # even one that ends the action may have changed anything
            for changed in (state, *state.fighters):
                changed.drop_caches()

    def _question(
        self, parameter: inspect.Parameter, state: State[Any], seat: str, values: dict[str, Any]
    ) -> Question[Any]:
        kind, *notes = _unwrap(parameter.annotation)
        bounds = next((note for note in notes if isinstance(note, Meta)), Meta())
        key, default = parameter.name, parameter.default
        common: dict[str, Any] = {
            "title": Msg(f"{self.home}field.{key}"),
            "fallback": UNSET if default is parameter.empty else default,
        }
        several = get_origin(kind) is list
        among = next((note for note in notes if isinstance(note, Among)), None)
        among = among or self._implied(get_args(kind)[0] if several else kind, parameter)
        if among:
            pick = Some if several else One
            if among.like and isinstance(given := values.get(key), str):
                return pick(key, among.like(state, given), label=among.label, **common)
            return pick(key, among.options(state, seat), label=among.label, **common)
        if kind is str:
            return Words(key, bounds.max_length or 200, **common)
        least, most = (-999 if bounds.ge is None else bounds.ge), bounds.le or 999
        common["fallback"] = max(least, 0) if default is parameter.empty else default
        return Number(key, int(least), int(most), **common)

    def _implied(self, kind: Any, parameter: inspect.Parameter) -> Among | None:
        """Give the options that a type implies: a switch's, an enum's or the fighters."""
        kind = get_origin(kind) or kind
        if kind is bool:
            return Among(lambda *_: [False, True])
        if issubclass(kind, Enum):
            return Among(lambda *_: list(kind))
        if issubclass(kind, Fighter):
            return Among(_own if self.players and parameter is self.parameters[0] else _everyone)
        return None


def _unwrap(annotation: Any) -> tuple[Any, ...]:
    """Split an annotation into its type and its notes."""
    if isinstance(annotation, TypeAliasType):
        return _unwrap(annotation.__value__)
    return get_args(annotation) if get_origin(annotation) is Annotated else (annotation,)


def control(
    *,
    players: bool = False,
    when: Callable[[Any], bool] = lambda _: True,
    home: str = "",
    final: bool = False,
) -> Callable[[Callable[..., object]], Control]:
    """Make a function a control, which is on offer `when` the state passes a test of public facts.

    It is the GM's alone, unless `players`: then a first fighter parameter is the seat's own.
    If it is `final`, its user cannot take it back, so a typed line asks before it runs.
    """

    def wrap(act: Callable[..., object]) -> Control:
        parameters = list(inspect.signature(act, eval_str=True).parameters.values())[2:]
        return Control(act.__name__, act, parameters, players, when, home, final)

    return wrap
