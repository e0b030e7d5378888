"""Named moments, into which an ability plugs without a branch in the rules that reach them.

BEFORE_DAMAGE = Moment[Callable[[Referee, Battle, Blow], None]]()

@BEFORE_DAMAGE.on(Skill.IRON_WALL)
def iron_wall(ref: Referee, battle: Battle, blow: Blow) -> None: ...

for handler in BEFORE_DAMAGE.among(target.skills):
    handler(ref, battle, blow)
"""

from collections.abc import Callable, Hashable, Iterable


class Moment[Handler]:
    def __init__(self) -> None:
        self.handlers: dict[Hashable, Handler] = {}

    def on(self, *abilities: Hashable) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.handlers.update(dict.fromkeys(abilities, handler))
            return handler

        return register

    def among(self, abilities: Iterable[Hashable]) -> list[Handler]:
        """List the handlers of these abilities, in the abilities' order."""
        handlers = self.handlers
        return [handlers[ability] for ability in abilities if ability in handlers]
