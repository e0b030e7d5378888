"""The state of a fight, and of the evening around it."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from gyoji.engine.abilities import definition, effects
from gyoji.engine.referee import EndAction
from gyoji.engine.state import INTERNAL, Actor, State
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.verbs import Effect, Modify, topics_as_mark
from gyoji.games.shinobigami.model.ninpo.words import Duration, Rule, Stat
from gyoji.games.shinobigami.model.sheet import NinjaSheet, Options, Ougi, StandIns
from gyoji.games.shinobigami.model.terms import (
    Ailment,
    Battlefield,
    DamageKind,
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


type Mark = definition.Mark[Effect]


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
    kind: DamageKind | None = None  # of damage that has 0 points, and counts all the same
    ougi: Ougi | None = None  # as the table has heard it
    rules: tuple[Rule, ...] = ()  # exceptions made for it alone

    @property
    def loss(self) -> int:
        return self.melee + self.ranged

    @property
    def hurts(self) -> bool:
        return bool(self.loss or self.group or self.kind)

    def add(self, **parts: Any) -> None:
        for name, part in parts.items():
            summed = isinstance(part, tuple) or type(part) is int
            setattr(self, name, getattr(self, name) + part if summed else part)

    def adjust(self, amount: int, *, life_only: bool = False) -> None:
        """Add to its first kind of damage, or take from each kind in turn."""
        for kind in ("melee", "ranged") if life_only else ("melee", "ranged", "group"):
            points = getattr(self, kind)
            if points or (self.kind and self.kind.name.lower() == kind):
                setattr(self, kind, max(0, min(99, points + amount)))
                amount = min(0, points + amount)


class Encore(Struct, frozen=True):
    """An extra attack that a ninja is owed."""

    who: str
    ninpo: tuple[str, ...] | None = None  # the names that it can be made with; None: any
    targets: tuple[str, ...] | None = None


class TrueForm(Struct):
    """What a ninja goes back to, once a borrowed sheet has stayed its time."""

    sheet: NinjaSheet
    lost: list[SkillField]
    extra_lost: int
    cursed: list[int]
    paralysed: list[Skill]
    after: Duration


class Ninja(definition.Holder[NinjaSheet, Effect], kw_only=True):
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
    # Ninpo by name, ougi by place, and SWAY: this round, and in this cycle's drama scenes.
    used: Annotated[list[str | int], INTERNAL] = []
    used_in_drama: Annotated[list[str | int], INTERNAL] = []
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
    stays: Annotated[Duration | None, INTERNAL] = None  # of one who was summoned
    numbed: Annotated[list[SkillField], INTERNAL] = []  # lost, with their skills still usable
    detour: Annotated[Skill | None, INTERNAL] = None  # picked to stand in for the next roll

    # Secrets. So is most of `sheet.ougi`.
    tools: list[Tool] = []
    special_tools: Annotated[list[Ninpo], INTERNAL] = []
    true_form: Annotated[TrueForm | None, INTERNAL] = None
    unseen_tools: Annotated[int, INTERNAL] = 0  # stands for both in another's eyes
    veiled: Annotated[bool, INTERNAL] = False  # in another's eyes: `sheet` is only a part

    @property
    def leader(self) -> str:
        return self.master

    @property
    def tool_count(self) -> int:
        return len(self.tools) + len(self.special_tools) + self.unseen_tools

    def ougi_in_use(self, place: int) -> Ougi:
        """Get an ougi that is being used. If the GM has since written it off, the action ends."""
        if place >= len(self.sheet.ougi):
            raise EndAction
        return self.sheet.ougi[place]

    def unmark(self, mark: Mark) -> None:
        """End a lasting effect. Extra life that it lent takes the damage done to it away too."""
        self.marks.remove(mark)
        effect = mark.effect
        if isinstance(effect, Modify) and effect.stat is Stat.EXTRA_LIFE:
            lent = effect.amount if isinstance(effect.amount, int) else 0
            self.extra_lost = max(0, self.extra_lost - max(0, lent))

    def turn_back(self) -> None:
        """Leave a borrowed sheet, if they have one, for their own as it was."""
        if form := self.true_form:
            self.sheet = replace(form.sheet, merit=self.sheet.merit)
            self.lost, self.extra_lost = form.lost, form.extra_lost
            self.cursed, self.paralysed, self.true_form = form.cursed, form.paralysed, None

    def outlive(self, ended: Sequence[Duration]) -> None:
        """End all of theirs that lasts for one of these durations."""
        for mark in [mark for mark in self.marks if mark.effect.lasts in ended]:
            self.unmark(mark)
        if self.true_form and self.true_form.after in ended:
            self.turn_back()
        if self.stays in ended:
            self.out, self.present, self.dropped, self.stays = True, False, False, None

    def feeling(self, other: Ninja) -> Emotion | None:
        """Get the emotion held toward another, unless 忘却 has suspended it (SG-36)."""
        return None if other.id in self.forgotten else self.emotions.get(other.id)


class ShinobigamiState(State[Ninja], kw_only=True, dict=True):
    """A match: the fight in progress, and the evening around it if there is one."""

    options: Options = Options()
    stand_ins: StandIns = StandIns()
    phase: Phase = Phase.MAIN
    battlefield: Battlefield = Battlefield.PLAIN
    stage: Annotated[Stage, INTERNAL] = Stage.ROUND_START
    fighting: Annotated[bool, INTERNAL] = True
    acting: Annotated[str, INTERNAL] = ""  # whose turn or scene it is
    queue: Annotated[list[str], INTERNAL] = []  # who is still to act on this plot
    encores: Annotated[list[Encore], INTERNAL] = []
    rivals: Annotated[list[str], INTERNAL] = []  # the two whose fight others can join
    simultaneous: Annotated[bool, INTERNAL] = False
    landing: Annotated[bool, INTERNAL] = False  # the held harm is being dealt
    held: Annotated[list[Harm], INTERNAL] = []
    ruling: Annotated[Grade | None, INTERNAL] = None  # the GM's, for the open or next check
    opened: Annotated[bool, INTERNAL] = False  # what waits for the scenario's start has happened

    cycle: Count = 0
    cycles: Count = 0
    in_cycle: Annotated[bool, INTERNAL] = False  # the GM has yet to close it
    climax_field: Battlefield = Battlefield.PLAIN
    ties: Annotated[list[Tie], INTERNAL] = []
    library: Annotated[tuple[Ninpo, ...], INTERNAL] = ()
    stock: Annotated[tuple[NinjaSheet, ...], INTERNAL] = ()

    @cached_property
    def topics(self) -> set[object]:
        """Every trigger, stat and rule that anyone's abilities and marks could bear on.

        A rule skips all the rest, which is most of them. One too many does no harm, so
        `drop_caches` is needed only when a ninja gains a ninpo, an ailment or a mark.
        """
        found: set[object] = set()
        for ninja in self.fighters:
            found |= ninja.sheet.kit.topics
            if ninja.true_form:
                found |= ninja.true_form.sheet.kit.topics
            for ailment in ninja.carried:
                found |= ailment.topics
            for mark in ninja.marks:
                found |= topics_as_mark(mark.effect)
        return found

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

    def expire(self, duration: Duration) -> None:
        """End all that lasts for a duration, or for one that cannot outlast it."""
        ended = _ENDED_WITH[duration]
        for ninja in self.fighters:
            if ninja.marks or ninja.true_form or ninja.stays:
                ninja.outlive(ended)
                if duration is Duration.ROUND:
                    ninja.marks = list(map(_a_round_later, ninja.marks))
            if ninja.counts:
                effects.expire(self, *ended, among=[ninja])


_BY_LENGTH: list[Duration] = [each for each in Duration if each is not Duration.CHECK]
_ENDED_WITH = {each: _BY_LENGTH[: at + 1] for at, each in enumerate(_BY_LENGTH)}
_ENDED_WITH[Duration.FIELD] = [Duration.FIELD]
_SHORTER = {Duration.TWO_ROUNDS: Duration.ROUND, Duration.THREE_ROUNDS: Duration.TWO_ROUNDS}


def _a_round_later(mark: Mark) -> Mark:
    lasts = mark.effect.lasts and _SHORTER.get(mark.effect.lasts)
    return replace(mark, effect=replace(mark.effect, lasts=lasts)) if lasts else mark
