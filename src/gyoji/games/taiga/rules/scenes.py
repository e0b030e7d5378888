"""Between fights: laying out a scene, clearing up after a fight, a night's rest and the pay."""

from collections.abc import Sequence

from msgspec import convert

from gyoji.engine.abilities.effects import expire
from gyoji.engine.prompts import Label
from gyoji.engine.questions import Form, Number
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM
from gyoji.engine.story_rules import PARTY, Cue
from gyoji.engine.tables import look_up
from gyoji.games.taiga.model import formulas
from gyoji.games.taiga.model.bounds import MOST_MONEY
from gyoji.games.taiga.model.rows import row_name
from gyoji.games.taiga.model.setup import enlist, party_of
from gyoji.games.taiga.model.sheet import TaigaScene, WarriorSheet
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Duration, Phase, Role, Status
from gyoji.games.taiga.rules.damage import heal
from gyoji.games.taiga.rules.field import enemy_rows, make_room
from gyoji.games.taiga.rules.flow import clear_turns, end_game
from gyoji.text.message import Msg
from gyoji.text.typed import fold

_OTHERS = "NPC"
_PARTYS_ROW, _ENEMYS_ROW = 4, 3


def side_until_revealed(sheet: WarriorSheet) -> str:
    """Put the GM's on one side, so that they can share a row and help each other to prepare."""
    return _OTHERS if sheet.npc else PARTY


def _scene(state: TaigaState) -> TaigaScene:
    return convert(state.story.scene, TaigaScene)


def _true_name(state: TaigaState, sheet: WarriorSheet) -> str:
    aliased = (role.name for role in state.story.roles if role.alias == sheet.name)
    return fold(next(aliased, sheet.name))


def _row_in(scene: TaigaScene, state: TaigaState, sheet: WarriorSheet) -> int | None:
    name = _true_name(state, sheet)
    return next((place.row for place in scene.places if fold(place.who) == name), None)


def _stand(state: TaigaState, who: Warrior, row: int) -> None:
    """Put a warrior and their helpers in a row, which is no move and so ends nothing."""
    for each in state.fighters:
        if each is who or each.master == who.id:
            each.row = row
            each.last_seen = each.last_seen and row


def check_scene(state: TaigaState, scene: TaigaScene) -> None:
    """Refuse an ambush by a side that nobody has, or will have."""
    roles = state.story.roles
    sides = [who.side for who in state.fighters] + [role.side or role.name for role in roles]
    sides += [role.waiting.get("side", "") for role in roles if role.waiting]
    if scene.ambush:
        look_up(scene.ambush, [(side, side) for side in sides if side], "bad.ambush")


def set_scene(ref: Referee, state: TaigaState, scene: TaigaScene) -> None:
    """Lay the ground, and have the GM's downed leave unless the scene names them."""
    if scene.ground is not state.ground and scene.ground:
        ref.tell("ground_changed", ground=scene.ground)
    state.ground, state.unfooled = scene.ground, []
    named = [fold(name) for name in scene.cast]
    for who in state.fighters:
        if who.seat == GM and who.hp <= 0 and _true_name(state, who.sheet) not in named:
            who.out = True


def open_scene(ref: Referee, state: TaigaState, scene: TaigaScene) -> None:
    for who in state.fighters:
        if (row := _row_in(scene, state, who.sheet)) is not None:
            _stand(state, who, row)


def recruit(ref: Referee, state: TaigaState, sheet: WarriorSheet) -> Warrior:
    """Bring a sheet into the scene. As at the start, being placed finds nobody in hiding."""
    who = enlist(state, sheet)
    if (row := _row_in(_scene(state), state, sheet)) is not None:
        _stand(state, who, row)
    ref.tell("joined", who=who, row=row_name(who.row))
    if state.phase is not Phase.FREE_PLAY:
        _part_from_enemies(ref, state, who)
    return who


def _part_from_enemies(ref: Referee, state: TaigaState, who: Warrior) -> None:
    if who.up and not (who.hidden or who.carrying) and who.row in enemy_rows(state, who):
        make_room(ref, state, who)


def begin_fight(ref: Referee, state: TaigaState) -> None:
    """Open a fight with the sides that the GM has confirmed. What was prepared stays."""
    state.phase, state.round = Phase.OPENING, 0
    clear_turns(state)
    _settle_sides(state)
    newest_first = state.fighters[::-1]  # of two in one row, the GM's gives way, and an ally first
    for who in sorted(newest_first, key=lambda w: (not w.sheet.npc, w.side != state.party)):
        _part_from_enemies(ref, state, who)
    if ambush := fold(_scene(state).ambush):
        sides = (
            w.side
            for w in state.combatants()
            if ambush in (fold(w.side), _true_name(state, w.sheet))
        )
        state.ambushers = next(sides, "")
        state.story.scene = state.story.scene | {"ambush": ""}  # it is sprung once


def _settle_sides(state: TaigaState) -> None:
    """Carry the confirmed sides over to all that was noted under a provisional one."""
    for who in state.fighters:
        role = state.story.role_of(who.master or who.id)
        if who.hidden and who.seat != GM and role and role.side:  # the GM was not asked of them
            who.side = role.side
    sides = [who.side for who in state.combatants()]
    if state.party not in sides:
        state.party = party_of(state)

    def confirmed(side: str) -> str:
        if side not in (PARTY, _OTHERS) or side in sides:
            return side
        others = (each for each in sides if each != state.party)
        return state.party if side == PARTY else next(others, side)

    state.ambushers = confirmed(state.ambushers)
    for trap in state.traps:
        trap.side = state.fighter(trap.setter).side if trap.setter else confirmed(trap.side)


def put_away(ref: Referee, state: TaigaState) -> None:
    """Clear up after a fight. Wounds, poison, a changed shape, spent skills and items stay."""
    if state.phase is Phase.FREE_PLAY:
        return
    state.phase, state.ambushers, state.traps = Phase.FREE_PLAY, "", []
    state.ground, state.unfooled = _scene(state).ground, []
    clear_turns(state)
    expire(state, *(each for each in Duration if each is not Duration.GAME))
    for who in state.fighters:
        who.effects = {kind: each for kind, each in who.effects.items() if kind is Status.POISON}
        who.links, who.flying, who.initiative, who.keeps_initiative = [], False, 0, False
        if who.role in (Role.SUMMON, Role.BARRIER):
            who.out = True
        elif who.off_field and who.seat != GM and who.id not in state.story.absent:
            who.out = False  # they had withdrawn
        if not who.undiscovered:
            who.hidden, who.last_seen = False, None
        if not (who.undiscovered or who.master):
            row = _PARTYS_ROW if who.side == state.party else _ENEMYS_ROW
            _stand(state, who, row if who.sheet.row is None else who.sheet.row)


def cues(state: TaigaState, onward: list[Cue]) -> Sequence[Cue]:
    """Add a night's rest to the GM's ways of moving a talk on."""

    def rest(ref: Referee) -> None:
        ref.tell("rested")
        for who in state.standing():
            if who.effects.pop(Status.POISON, None):
                ref.tell("ended", who=who, status=Status.POISON)
            if who.hp < who.most_hp:
                heal(ref, state, who, formulas.rest(state, who, ref))

    return [*onward, Cue("rest", Label(Msg("scene.rest"), Msg("hint.rest")), rest)]


def rewards(ref: Referee, state: TaigaState) -> None:
    """Have the GM pay the players' characters. Then 資産 vanishes, and the game ends (HR-107)."""
    paid = [who for who in state.fighters if who.role is Role.PERSON and not who.sheet.npc]

    def pay_of(who: Warrior) -> Number:
        title = Msg("ask.reward", who=who)
        return Number(f"reward_{who.id}", 0, MOST_MONEY, title=title, fallback=state.reward)

    amounts: Sequence[int] = ()
    if paid:
        amounts = ref.idle(state.gm, lambda: Form("rewards", [*map(pay_of, paid)]))
    for who, amount in zip(paid, amounts, strict=True):
        if amount:
            who.money = min(MOST_MONEY, who.money + amount)
            ref.tell("rewarded", who=who, amount=amount)
    ref.tell("game_ended")
    end_game(ref, state)
