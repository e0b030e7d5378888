"""Plays one staged position of a survey row through the real rules.

A play is steps between bars. A step is an act, its dice and answers, and what must then hold:

    B.rank=下忍 A.lost=2 | A>B P F => B=4 ; bonus=-2 ; B.変調 = 故障

A has the row's definition, called 術. A, B, C (and D, if it is named) know 刀術, 接近戦攻撃 and
射撃戦攻撃, have a secret each, and are in a climax, on plots 3, 2 and 1, or as high as 術 costs.

Staging  `B.ninpo=大技`, `plots=4,3,1`, `battlefield=水中`: a key of a sheet, a ninja or the state.
         `A~B=友情` is an emotion, `A?B=秘密` information, and `main` the main phase.
Acts     `A>B` or `A>B:大技` attacks, `A*B` uses an ougi, `A!` or `A!補助` a support ninpo, and the
         rest are in `ACTS`. Each starts with nothing used or spent, unless `&` comes first.
Dice     2D6: `P` (8), `F` (4), `S` (12), `X` (2) or a total. All must be given, and all used.
         One die or a random pick: `d5`; it is 1 if none is given.
Answers  `A:術` or `A:B,C` takes that option once it is offered; `A:!術` must never be offered.
         Any other question gets its default.
Checks   `B=4` is life; `bonus=-2` or `命中判定.special=11` reads the last check, and `A.tools=…`
         a ninja; anything with a space in it is a condition in the ability language.
"""

import re
from enum import Enum

from gyoji.dice.rolls import Roll
from gyoji.engine.questions import Form, Number, Some, wire
from gyoji.games.shinobigami.controls import players
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model import choices, information
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.situations import Check
from gyoji.games.shinobigami.model.state import Harm, Ninja, Stage
from gyoji.games.shinobigami.model.terms import (
    FIELDS,
    Ailment,
    Battlefield,
    Emotion,
    InfoKind,
    Purpose,
)
from gyoji.games.shinobigami.rules import (
    ailments,
    battlefields,
    checks,
    conditions,
    costs,
    cycles,
    damage,
    evening,
    knowledge,
    plots,
    presence,
    rounds,
    scenes,
    spoils,
    turns,
)
from tests.games.shinobigami.dojo import CLIMAX, arena
from tests.support.script import Script

TOTALS = {"P": 8, "F": 4, "S": 12, "X": 2}
LISTS = ("ninpo", "reserve", "skills", "tags", "tools", "ougi", "traits", "extra")
OF_A_SHEET = (*LISTS, "rank", "clan", "belief", "life", "extra_life", "threat", "npc", "master")
BASICS = ["接近戦攻撃", "射撃戦攻撃"]


class Play(Script):
    """The referee of one play, which holds its state."""

    def __init__(self, definition, props, text):
        super().__init__(GAME)
        self.steps = [step.strip() for step in text.split("|")]
        self.checks, self.throws, self.wishes, self.shunned = [], [], [], []
        staging = [word.partition("=")[::2] for word in text.split("=>")[0].split("|")[0].split()]
        names = "ABCD" if re.search(r"\bD\b", text) else "ABC"
        given = {key: value for key, value in staging if value}
        top = max(3, definition.get("cost", 0))
        usual = [top, top - (definition.get("range") != 0), top - 2, 1]
        self.plots = dict(zip(names, usual, strict=False))
        held = [{"name": f"宝{n}", "holder": "B"} for n in range(int(given.get("prizes", 0)))]
        in_cycles = re.search(r"\b(scene|ambush|cycle)\b", text)
        self.state, *ninjas = arena(
            *(_sheet(name, definition, given) for name in names),
            ninpo=[*props["ninpo"], definition],
            stock=props["stock"],
            handouts=[
                {"who": name, "secret": "内緒"} for name in names if f"{name}.master" not in given
            ],
            prizes=held,
            **{"cycles": 5} if in_cycles else {} if "main" in text else {"phase": CLIMAX},
        )
        if "plots" in given:
            self.stage("plots", given["plots"])
        if not (in_cycles or re.search(r"(^|\| )start\b", text)):
            self.state.round, self.state.stage = 1, Stage.TURNS
            for ninja in ninjas:
                ninja.plot = self.plots[ninja.name]

    def __getitem__(self, name):
        return next(ninja for ninja in reversed(self.state.fighters) if ninja.name == name)

    def run(self):
        for step in self.steps:
            act, _, expected = step.partition("=>")
            self.take(act.split())
            left = self.throws, self.wishes
            assert left == ([], []), f"unused in “{step}”"
            for claim in filter(None, map(str.strip, expected.split(";"))):
                self.expect(claim)

    def take(self, words):
        if words[:1] != ["&"]:
            for ninja in self.state.fighters:
                ninja.used, ninja.used_in_drama, ninja.spent, ninja.encores = [], [], 0, 0
        rest, self.shunned = [], []
        for word in words:
            if re.fullmatch(r"[PFSX]|d?\d+", word):
                self.throws.append(TOTALS.get(word) or word)
            elif wish := re.fullmatch(r"(\w+):(!?)(.+)", word):
                (self.shunned if wish[2] else self.wishes).append((wish[1], wish[3]))
            elif "=" in word:
                self.stage(*word.split("="))
            elif word not in ("&", "main"):
                rest.append(word)
        if rest and (short := re.fullmatch(r"(\w+)([>*!])([^:]*):?(.*)", rest[0])):
            self.act(self[short[1]], *short.groups()[1:])
        elif rest:
            ACTS[rest[0]](self, self.state, *rest[1:])

    def act(self, ninja, sign, aim, name):
        state, kit = self.state, conditions.kit(self.state, ninja)
        if sign == ">":
            name = f"{name or kit.attacks[0][1].name}>{aim}"
        else:
            name = aim or "術" if sign == "!" else f"奥義>{aim}".rstrip(">")
        if sign == "!" and not (ninja.present and ninja.plot):
            offers = players.use_now.form(state, ninja.seat)
            picks = offers.parts[0].options if offers else []
            if found := [each for each in picks if self.name(ninja, each.item) == name]:
                return players.use_now.act(self, state, found[0])
        self.wishes.insert(0, (ninja.name, name))
        return take_turn(self, state, ninja.name)

    def stage(self, key, value):
        state = self.state
        if bond := re.fullmatch(r"(\w)([~?])(\w)", key):
            ninja, other = self[bond[1]], self[bond[3]]
            if bond[2] == "~":
                ninja.emotions[other.id] = Emotion(value)
            for info in information.pieces(state, other, InfoKind(value)) if bond[2] == "?" else ():
                information.record(state, ninja, info)
        elif key == "plots":
            self.plots = dict(zip("ABCD", map(int, value.split(",")), strict=False))
            for ninja in state.here() if state.round else ():
                ninja.plot = self.plots.get(ninja.name)
        elif key in ("battlefield", "round"):
            setattr(state, key, int(value) if key == "round" else Battlefield(value))
        elif "." in key and key.split(".")[1] not in OF_A_SHEET:
            self.stage_ninja(self[key.split(".")[0]], key.split(".")[1], value)

    def stage_ninja(self, ninja, field, value):
        if field == "lost":  # so many fields, or those named; 体術, which holds 刀術, goes last
            spare = [each for each in FIELDS if each != "体術"]
            ninja.lost = (
                spare[: int(value)] if value.isdigit() else [f for f in FIELDS if f in value]
            )
        elif field == "ailments":
            for ailment in value.split(","):
                ailments.afflict(self, ninja, Ailment(ailment))
        elif field == "absent":
            ninja.present, ninja.plot = False, None
        else:
            setattr(ninja, field, type(getattr(ninja, field))(int(value)))

    def expect(self, claim):
        if " " in claim:
            at = conditions.scope(self.state, self["A"], None, (self.checks or [None])[-1])
            for ninja in self.state.fighters:
                at.bind(ninja.name, Ninja, ninja)
            assert at.holds(claim), claim
            return
        key, expected = claim.split("=")
        assert _spelt(self.read(*key.split("."))) == expected, claim

    def read(self, owner, field=""):
        if owner in list(Purpose):
            return getattr([check for check in self.checks if check.purpose == owner][-1], field)
        if hasattr(Check, owner):
            return getattr(self.checks[-1], owner)
        return READINGS.get(field, lambda _, ninja: getattr(ninja, field))(self.state, self[owner])

    def roll(self, count, sides):
        if count == 1:
            return Roll([self.one_die()], sides)
        assert self.throws, "no dice are left for 2D6"
        total = int(self.throws.pop(0))
        return Roll([total - total // 2, total // 2], sides)

    def one_die(self):
        given = self.throws and str(self.throws[0]).startswith("d")
        return int(self.throws.pop(0)[1:]) if given else 1

    def pick(self, candidates):
        return candidates[self.one_die() - 1 if len(candidates) > 1 else 0]

    def ask(self, actor, question):
        asked = question()
        assert asked.key not in ("resolved", "condition"), "an exact row needs no GM and no `ask`"
        if asked.is_settled():
            return asked.unasked()
        self.words.render(asked.fields())
        answers = [self.answer(actor, part) for part in getattr(asked, "parts", [asked])]
        return tuple(answers) if isinstance(asked, Form) else answers[0]

    def answer(self, actor, asked):
        among = range(asked.least, asked.most + 1) if isinstance(asked, Number) else asked.options
        options = {self.name(actor, option): option for option in among}
        assert not [name for who, name in self.shunned if who == actor.name and name in options]
        who, wish = self.wishes[0] if self.wishes else ("", "")
        if who == actor.name and {*wish.split(",")} <= {*options}:
            del self.wishes[0]
            picked = [options[name] for name in wish.split(",")]
            return asked.read(wire(picked if isinstance(asked, Some) else picked[0]))
        if asked.key == "plot":
            return options.get(str(self.plots.get(actor.name)), asked.options[0])
        return asked.default()

    def name(self, actor, option):
        """Spell an option as a play does."""
        match option:
            case choices.Use(place):
                return conditions.kit(self.state, actor).ninpo[place].name
            case choices.Attack(place, target):
                return f"{self.name(actor, choices.Use(place))}>{self.called(target)}"
            case choices.Unleash(_, target):
                return f"奥義>{self.called(target)}".rstrip(">")
            case choices.DramaCheck(purpose, target, kind):
                about = information.owner_of(self.state, choices.Info(kind, target))
                return f"{kind or purpose}>{about.name}" if about else purpose.value
            case choices.EarlyReaction(choice) if not isinstance(choice, Enum):
                return self.name(actor, choice)
            case choices.Ambush(target):
                return f"戦闘>{self.called(target)}"
            case choices.Flashback(for_damage):
                return "回想ダメージ" if for_damage else "回想"
        return "感情修正" if isinstance(option, choices.Sway) else _spelt(option)

    def called(self, id_):
        return id_ and self.state.fighter(id_).name


def _spelt(value):
    if isinstance(value, list | tuple):
        return ",".join(map(_spelt, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, str | int) else getattr(value, "name", "none")


def _sheet(name, definition, given):
    sheet = {key[2:]: value for key, value in given.items() if key.startswith(f"{name}.")}
    sheet = {k: v.split(",") if k in LISTS else v for k, v in sheet.items() if k in OF_A_SHEET}
    own, learned = ["術"] * (name == "A"), sheet.get("ninpo", [])
    if definition["type"] == "背景":
        sheet["background"], own = own, []
    traits = sheet.pop("traits", [])
    ougi = [
        {"name": f"{name}{kind}", "kind": kind, "skill": "刀術", "traits": traits}
        for kind in sheet.get("ougi", [])
    ]
    if extra := sheet.pop("extra", []):
        ougi.append({"name": "隠し技", "kind": "追加忍法", "ninpo": extra})
    return sheet | {"ninpo": [*own, *learned, *BASICS], "ougi": ougi}


def take_turn(play, state, name):
    """A's turn, with any extra attacks; in a drama scene, the scene player's next action."""
    if not state.fighting:
        state.stage = Stage.DRAMA
        scenes.play_drama(play, state)
        return
    turns.take_turn(play, state, play[name])
    while state.encores:
        turns.attack_again(play, state, state.encores.pop(0))


def make_check(play, state, name, purpose="行為判定", skill="刀術", other=""):
    against = play[other] if other else None
    checks.make(
        play, state, Check(play[name], against, purpose=Purpose(purpose), skill=Skill(skill))
    )


def start_round(play, state):
    rounds.start_round(play, state)
    plots.plot(play, state)


def play_turns(play, state):
    while state.stage is Stage.TURNS:
        rounds.next_turn(play, state)


def open_scene(play, state, name, guests="", choice=""):
    presence.open_scenario(play, state)
    evening.put_away(play, state)
    if not state.in_cycle:
        cycles.begin(play, state)
    cycles.start_scene(play, state, play[name])
    play.wishes[:0] = [(name, choice or guests)] * bool(guests)
    scenes.open_scene(play, state)


def ambush(play, state, name, target):
    play.stage(f"{name}?{target}", "居所")
    open_scene(play, state, name, target, f"戦闘>{target}")


def next_cycle(play, state):
    if state.in_cycle:
        cycles.close(play, state)
        cycles.forget(state)
    cycles.begin(play, state)


def shake_off(play, state):
    """The cycle's end, with its checks against ailments."""
    evening.put_away(play, state)
    cycles.close(play, state)
    while state.stage is Stage.CYCLE_END:
        cycles.shake_off(play, state)


def win(play, state, name):
    for ninja in state.others(play[name]):
        damage.drop_out(play, state, ninja)
    spoils.conclude(play, state)


def hurt(play, state, name, kind="melee"):
    """One point of damage that is nobody's doing."""
    damage.inflict(play, state, Harm(play[name].id, drops=True, **{kind: 1}))


def feel(play, state, name, toward, emotion):
    knowledge.gain_emotion(play, state, play[name], play[toward], Emotion(emotion))


def learn(play, state, name, about, kind):
    knowledge.gain(
        play, state, [play[name]], information.pieces(state, play[about], InfoKind(kind))[0]
    )


ACTS = {
    "turn": take_turn,
    "check": make_check,
    "start": start_round,  # a fight's first round, up to the turns
    "next": start_round,
    "turns": play_turns,  # the rest of the round
    "end": rounds.end_round,
    "scene": open_scene,
    "ambush": ambush,
    "cycle": next_cycle,
    "recover": shake_off,
    "win": win,
    "drop": lambda play, state, name: damage.drop_out(play, state, play[name]),
    "field": lambda play, state, name: battlefields.change(play, state, Battlefield(name)),
    "hurt": hurt,
    "feel": feel,
    "learn": learn,
}
READINGS = {
    "": conditions.life,
    "budget": costs.budget,
    "plots": plots.open_plots,
    "skills": checks.usable_skills,
    "ailments": lambda state, ninja: ailments.held(ninja),
    "merit": lambda state, ninja: ninja.sheet.merit,
    "gifts": lambda state, ninja: [
        each for each, _ in players.givable(state, ninja) if isinstance(each, Enum)
    ],
    # Whom the first attack on the sheet can be aimed at.
    "reaches": lambda state, ninja: turns.targeting.attack_targets(
        state, ninja, conditions.kit(state, ninja).attacks[0][1]
    ),
}
