"""The stage as it stands in a room, a change to it, and what each seat is shown of it."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from gyoji.engine.notes import Prose
from gyoji.engine.scenery import (
    MOST_CUES,
    MOST_PANELS,
    CutIns,
    Panel,
    Part,
    Picture,
    Scenery,
    Sound,
    Tunes,
)
from gyoji.errors import Refused

type PanelId = Annotated[str, Meta(pattern=r"^n[0-9]{1,9}\Z")]


class StageChange(Part, frozen=True, kw_only=True):
    """None leaves a thing as it is. Among the panels, it takes one away."""

    picture: Picture | None = None
    music: Sound | None = None
    map_picture: Picture | None = None
    note: Prose | None = None
    panels: dict[PanelId, Panel | None] = {}


class Stage(Part, frozen=True, kw_only=True):
    picture: str = ""
    music: str = ""
    map_picture: str = ""
    note: str = ""
    panels: dict[str, Panel] = {}  # the higher its number, the higher a panel lies

    def after(self, change: StageChange) -> Stage:
        given = {name: value for name, value in asdict(change).items() if value is not None}
        every = sorted((self.panels | change.panels).items(), key=lambda pair: int(pair[0][1:]))
        panels = {id_: panel for id_, panel in every if panel}
        if len(panels) > 2 * MOST_PANELS:
            raise Refused("table.stage.panels", most=2 * MOST_PANELS)
        return replace(self, **given | {"panels": panels})

    def change_to(self, other: Stage) -> StageChange:
        ids = self.panels | other.panels
        panels = {i: other.panels.get(i) for i in ids if other.panels.get(i) != self.panels.get(i)}
        new = {name: new for name, new in asdict(other).items() if new != getattr(self, name)}
        return replace(StageChange(**new), panels=panels)

    def set_for(self, scenery: Scenery) -> Stage:
        """Give the stage as a scene opens. Its panels go under those that stay."""
        before = Stage() if scenery.clear else self
        panels = (*scenery.panels, *(panel for panel in self.panels.values() if panel.stays))
        return Stage(
            picture=scenery.picture or before.picture,
            music=scenery.music or before.music,
            map_picture=scenery.map_picture or before.map_picture,
            note=self.note,
            panels=dict(zip(_ids(), panels[-2 * MOST_PANELS :], strict=False)),
        )

    def for_players(self, *, has_map: bool) -> Stage:
        """Leave out what only the GM sees. Panels are numbered anew, so that no gap is left."""
        panels = (_as_it_lies(panel) for panel in self.panels.values() if not panel.offstage)
        return replace(
            self,
            map_picture=self.map_picture if has_map else "",
            panels=dict(zip(_ids(), panels, strict=False)),
        )


class Cues(Part, frozen=True, kw_only=True):
    """What the GM has ready to play. No other seat is sent it."""

    cut_ins: CutIns = ()
    tunes: Tunes = ()

    def with_more(self, more: Cues) -> Cues:
        """Add cues, each in the place of any that has its name. The oldest make room."""
        cut_ins = {each.name: each for each in (*self.cut_ins, *more.cut_ins)}.values()
        tunes = {each.name: each for each in (*self.tunes, *more.tunes)}.values()
        return Cues(cut_ins=(*cut_ins,)[-MOST_CUES:], tunes=(*tunes,)[-MOST_CUES:])


class Played(Part, frozen=True, kw_only=True):
    """A cut-in, as those who see it played are sent it."""

    name: str
    picture: str = ""
    sound: str = ""


def _ids() -> Iterator[str]:
    return map("n{}".format, count(1))


def _as_it_lies(panel: Panel) -> Panel:
    box = Panel(x=panel.x, y=panel.y, width=panel.width, height=panel.height)
    if panel.face_down:
        return replace(box, face_down=True, back_picture=panel.back_picture)
    return replace(box, picture=panel.picture, text=panel.text)
