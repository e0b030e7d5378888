"""The state of a fight, and of the evening around it."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from gyoji.engine.state import INTERNAL, Actor, Fighter, State
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.definition import Effect, Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Duration, Stat
from gyoji.games.shinobigami.model.sheet import NinjaSheet, Options, StandIns
from gyoji.games.shinobigami.model.terms import (
    Ailment,
    Battlefield,
    Emotion,
    Grade,
    InfoKind,
    Phase,
    SkillField,
    Tool,
)

HIGHEST_PLOT = 7  # only a ninpo reaches it
SWAY = -1  # 感情修正, in a list of what has been used
Count = Annotated[int, Meta(ge=0, le=99)]


class Stage(StrEnum):
    """Where play stands. `rules/flow.py` gives the step that each one takes."""

    INTRODUCED = "導入フェイズ"
    BETWEEN_SCENES = "シーンの合間"
    MASTER_SCENE = "マスターシーン"
    SCENE_START = "シーンの開始"
    DRAMA = "ドラマシーン"
    SCENE_END = "シーンの終了"
    CYCLE_END = "サイクルの終了"
    ROUND_START = "ラウンドの開始"
    DECLARING = "プロット前の宣言"
    PLOT = "プロット"
    REVEAL = "プロットの公開"
    TURNS = "攻撃の処理"
    ROUND_END = "ラウンドの終了"
    VERDICT = "戦闘続行の確認"
    SPOILS = "戦果"
    FIGHT_OVER = "戦闘の終了"


AT_SPEED = (Stage.TURNS, Stage.ROUND_END)  # while the plot is the fumble value


class Info(Struct, frozen=True):
    """A piece of information. Who holds it is public, as at a table; what it says is not."""

    kind: InfoKind
    about: str  # a ninja's id, or the id of a handout's secret
    ougi: int = 0


class Tie(Struct):
    """An emotion or information that a ninja starts with. It waits until both have come on."""

    who: str  # a fighter's id, or an offstage role's
    other: str
    emotion: Emotion | None = None
    info: InfoKind | None = None


class Mark(Struct, frozen=True):
    """A ninpo's effect that lasts."""

    name: str
    effect: Effect
    until: Duration


class Harm(Struct, omit_defaults=True):
    """What is about to happen to someone. Among equal plots it waits until all have acted."""

    victim: str
    by: str = ""
    melee: int = 0
    ranged: int = 0
    group: int = 0
    ailments: tuple[Ailment, ...] = ()
    own_ailments: tuple[str, ...] = ()
    sakanagi: bool = False
    drops: bool = False  # in the main phase, if it costs life
    is_damage: bool = True  # an ougi's loss of life is not
    sources: tuple[Ninpo, ...] = ()
    marks: tuple[Mark, ...] = ()

    @property
    def loss(self) -> int:
        return self.melee + self.ranged

    def adjust(self, amount: int) -> None:
        """Add to its first kind of damage, or take from each kind in turn."""
        for kind in ("melee", "ranged", "group"):
            if points := getattr(self, kind):
                setattr(self, kind, max(0, points + amount))
                amount = min(0, points + amount)


class Ninja(Fighter[NinjaSheet], kw_only=True):
    """A ninja in play."""

    lost: list[SkillField] = []
    extra_lost: Count = 0
    plot: Annotated[int, Meta(ge=0, le=HIGHEST_PLOT)] | None = None  # None until the reveal
    spent: Count = 0
    sakanagi: bool = False
    acted: bool = False
    had_scene: bool = False
    had_flashback: bool = False
    immortal_uses: Count = 0
    earned: Count | None = None  # 功績点, once the GM has given them

    broken: bool = False
    wounded: bool = False
    missing: bool = False
    paralysed: list[Skill] = []
    forgotten: Annotated[list[str], INTERNAL] = []  # toward whom
    cursed: Annotated[list[int], INTERNAL] = []  # places on the sheet
    carried: Annotated[list[Ninpo], INTERNAL] = []  # the table's own ailments

    emotions: Annotated[dict[str, Emotion], INTERNAL] = {}  # by the other's id
    knows: Annotated[list[Info], INTERNAL] = []
    shown: Annotated[list[int], INTERNAL] = []  # ougi whose name and kind have been heard
    marks: Annotated[list[Mark], INTERNAL] = []
    # Ninpo by name, ougi by place, and SWAY: this round, and in this cycle's drama scenes.
    used: Annotated[list[str | int], INTERNAL] = []
    used_in_drama: Annotated[list[str | int], INTERNAL] = []
    tally: Annotated[dict[Duration, list[str]], INTERNAL] = {}  # uses of limited ninpo
    present: Annotated[bool, INTERNAL] = True  # in the scene; stays true after dropping out
    beaten: Annotated[bool, INTERNAL] = False  # about to drop out
    dropped: Annotated[bool, INTERNAL] = False  # out of this fight, not of the evening
    spared: Annotated[bool, INTERNAL] = False  # fell in this fight, and chose to live
    dead: Annotated[bool, INTERNAL] = False
    leaving: Annotated[bool, INTERNAL] = False
    doubled: Annotated[bool, INTERNAL] = False  # plots two values
    traps: Annotated[list[Ninpo], INTERNAL] = []  # to be placed with this round's plot
    encores: Annotated[int, INTERNAL] = 0  # extra attacks this round
    master: Annotated[str, INTERNAL] = ""
    detour: Annotated[Skill | None, INTERNAL] = None  # picked to stand in for the next roll

    # Secrets. So is most of `sheet.ougi`.
    tools: list[Tool] = []
    special_tools: Annotated[list[Ninpo], INTERNAL] = []
    unseen_tools: Annotated[int, INTERNAL] = 0  # stands for both in another's eyes
    veiled: Annotated[bool, INTERNAL] = False  # in another's eyes: `sheet` is only a part

    @property
    def leader(self) -> str:
        return self.master

    @property
    def tool_count(self) -> int:
        return len(self.tools) + len(self.special_tools) + self.unseen_tools

    def unmark(self, mark: Mark) -> None:
        """End a lasting effect. Extra life that it lent takes the damage done to it away too."""
        self.marks.remove(mark)
        if mark.effect.stat is Stat.EXTRA_LIFE and mark.effect.amount > 0:
            self.extra_lost = max(0, self.extra_lost - mark.effect.amount)

    def feeling(self, other: Ninja) -> Emotion | None:
        """Get the emotion held toward another, unless 忘却 has suspended it (SG-36)."""
        return None if other.id in self.forgotten else self.emotions.get(other.id)


class ShinobigamiState(State[Ninja], kw_only=True):
    """A match: the fight in progress, and the evening around it if there is one."""

    options: Options = Options()
    stand_ins: StandIns = StandIns()
    phase: Phase = Phase.MAIN
    battlefield: Battlefield = Battlefield.PLAIN
    stage: Annotated[Stage, INTERNAL] = Stage.ROUND_START
    fighting: Annotated[bool, INTERNAL] = True
    acting: Annotated[str, INTERNAL] = ""  # whose turn or scene it is
    queue: Annotated[list[str], INTERNAL] = []  # who is still to act on this plot
    encores: Annotated[list[str], INTERNAL] = []  # who is owed an extra attack
    rivals: Annotated[list[str], INTERNAL] = []  # the two whose fight others can join
    simultaneous: Annotated[bool, INTERNAL] = False
    landing: Annotated[bool, INTERNAL] = False  # the held harm is being dealt
    held: Annotated[list[Harm], INTERNAL] = []
    ruling: Annotated[Grade | None, INTERNAL] = None  # the GM's, for the open or next check
    depth: Annotated[int, INTERNAL] = 0  # of ninpo that set each other off
    chain: Annotated[int, INTERNAL] = 0

    cycle: Count = 0
    cycles: Count = 0
    in_cycle: Annotated[bool, INTERNAL] = False  # the GM has yet to close it
    climax_field: Battlefield = Battlefield.PLAIN
    ties: Annotated[list[Tie], INTERNAL] = []
    library: Annotated[tuple[Ninpo, ...], INTERNAL] = ()

    def allied(self, ninja: Ninja, other: Ninja) -> bool:
        return ninja.side == other.side

    def keeps_closed(self, ninja: Ninja) -> bool:
        """Whether a sheet is closed, so that the players must suspect it of any ability."""
        return ninja.id in self.story.closed

    def leave_scene(self, fighter: Ninja) -> None:
        """Send a ninja off. One who has been in the fight still counts toward its length."""
        fighter.out, fighter.present = True, fighter.present and self.fighting

    def enter_scene(self, fighter: Ninja) -> None:
        fighter.out, fighter.present = False, True

    def bring_back(self, fighter: Ninja) -> None:
        fighter.out = fighter.dead = False

    def here(self) -> list[Ninja]:
        """List who is in the scene and has not dropped out."""
        return [ninja for ninja in self.fighters if ninja.present and not ninja.out]

    def others(self, ninja: Ninja) -> list[Ninja]:
        return [n for n in self.fighters if n.present and not n.out and n is not ninja]

    def confidants(self, ninja: Ninja) -> list[Actor]:
        """List who knows a sheet from the start: the GM, unless its player brought it."""
        return [] if ninja.sheet.own_sheet else [self.gm]

    def used_by(self, ninja: Ninja) -> list[str | int]:
        """Get the list of what a ninja has used, and cannot use again for now.

        It lasts a round in a fight (SG-17, SG-42), and a cycle in drama scenes (SG-41).
        """
        return ninja.used if self.fighting else ninja.used_in_drama

    def expire(self, *durations: Duration) -> None:
        """End the effects, and reset the counts of uses, that last one of these durations."""
        for ninja in self.fighters:
            if ninja.marks or ninja.tally:
                for mark in [mark for mark in ninja.marks if mark.until in durations]:
                    ninja.unmark(mark)
                ninja.tally = {d: uses for d, uses in ninja.tally.items() if d not in durations}
