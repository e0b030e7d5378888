"""The table's rule options and stand-ins."""

from typing import Annotated

from msgspec import Meta, Struct

from gyoji.engine.state import TERMS
from gyoji.games.exorcist.model.gear import Small
from gyoji.games.exorcist.model.sheet import ArtName, Skills
from gyoji.games.exorcist.model.terms import Difficulty, Form


class Options(Struct, frozen=True, kw_only=True):
    """What a scenario's `[options]` holds."""

    later_edition: bool = False
    banned_arts: Annotated[tuple[ArtName, ...], Meta(max_length=12), TERMS] = ()
    banned_skills: Skills = ()
    choose_art: bool = False
    one_cast: bool = False  # 術絡祈祷 and 後々先々 once a round
    mirror_dolls: bool = True
    great_claw_dice: bool = False
    duel_rethrow: bool = False  # 目なし is thrown again in 開帳 too
    hard_mode: bool = False
    growth_wall: Annotated[int, Meta(ge=6, le=12)] = 6
    dash_after_cast: bool = False  # 戦術機動 may follow an activation check, which so escapes it
    full_name_veil: bool = True  # a made 名伏 has the device's three uses
    awaken_lore: bool = False  # 術 may grow from 0
    # Stand-ins
    pass_allies: bool = True
    pass_enemies: bool = False
    least_damage: Annotated[int, Meta(ge=0, le=9)] = 0
    last_doll_saves: bool = False
    master_dispel: Difficulty = Difficulty.ULTRA_HARD
    barricade_toughness: Annotated[int, Meta(ge=1, le=99)] = 2
    barricade_armour: Small = 1
    last_round: Annotated[int, Meta(ge=1, le=999)] = 50

    def allows(self, art: str) -> bool:
        """Whether the GM has left an art in play (EX-01)."""
        return art not in self.banned_arts

    def forms(self) -> list[Form]:
        return [form for form in Form if form is not Form.HORN or self.later_edition]
