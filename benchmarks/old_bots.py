"""Today's bot against the bot of version 0.1.0, under today's rules.

    uv run python -m benchmarks.old_bots GAME [SAMPLE...] [-n SEEDS]

Each seed is played twice, with the sides swapped. The old bot's source comes from git.
"""

import argparse
import importlib
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path, PurePosixPath
from random import Random

from gyoji.engine.game import find_game
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.story.setup import setup
from gyoji.errors import Refused
from gyoji.foresight.rates import Rate, percent

ROOT = Path(__file__).parents[1]

# For each game: the last commit whose bot plays as it did in 0.1.0, and what to replace in that
# bot's source because the rules have renamed it since.
OLD_BOTS = {
    "shinobigami": (
        "3c1b519",
        {
            "question.about.side !=": "question.about.other.side !=",
            "if (n.side ==": "if n and (n.side ==",
            "check.foe": "check.other",
            "hit.sources[0]": "hit.ninpo",
            "question.about.type": "question.about.ability.type",
            "_helps(question.about)": "_helps(question.about.ability)",
            "usable_skills(ninja)": "usable_skills(ShinobigamiState(), ninja)",
            "import Kind, Verb": "import Kind",
            "Verb.SUCCEED, Verb.HEAL": '"succeed", "heal"',
            "Verb.CURE, Verb.GAIN_TOOL": '"cure", "gain_tool"',
            "e.do in kindly or (e.do is Verb.MODIFY": 'e.key in kindly or (e.key == "modify"',
            ".do is not Verb.HEAL": '.key != "heal"',
            "effect.melee + 0.9 * effect.ranged": '(getattr(effect, "melee", 0) or 0)'
            ' + 0.9 * (getattr(effect, "ranged", 0) or 0)',
        },
    ),
    #
    "exorcist": (
        "7651a5c",
        {
            "from gyoji.games.exorcist.model.gear import WEAPONS": "",
            "import Profile, profile": "import Profile\ndef profile(unit): return unit.profile",
            "mode.mp": "mode.technique.mp",
            "_OCCASIONS[known.art]": "_OCCASIONS.get(known.art, (6, bool))",
            "item in WEAPONS": "me.sheet.book[item].attack is not None",
            "import Art, Item, Omen,": "import Omen\n"
            "from tests.games.exorcist.names import Art, Item,",
            "gyoji.games.exorcist.model.terms import Item,": "tests.games.exorcist.names "
            "import Item,",
            "supplies import REMEDIES, THROWN, Treat, Use, treatments": "uses import Treat, Use, "
            "uses_of\nREMEDIES = Item.DOLL, Item.MEDKIT, Item.TALISMAN\n"
            "THROWN = {Item.DECOY: (3, 2), Item.GRENADE: (2, 1), Item.FLASHBANG: (3, 1)}",
            "treatments(state, me, item)": "uses_of(state, me, me.sheet.book[item])",
            **{f" is {kind}.": f" == {kind}." for kind in ("Art", "Item", "Skill")},
            **{f" is not {kind}.": f" != {kind}." for kind in ("Art", "Item")},
        },
    ),
    #
    "shinen": (
        "2c87053",
        {
            "me.chanted or ": "",
            "from gyoji.games.shinen.model.cards import (": "PURPLE_LYRE, DRAGON_KING = 91, 92\n"
            "INITIATION, FALSEHOOD, MOON, NORMAL_ATTACK_CARDS = 96, 98, 99, (91, 93, 96, 100)\n"
            "NUMBER = (0, *[n % 7 + 1 for n in range(90)], 7, 8, 8, 8, 0, 7, 0, 9, 10, 8)\n(",
            "from gyoji.games.shinen.rules.hands import worth": "def worth(card): "
            "return NUMBER[card] + 10 * (card > 90)",
            "import Cue, ": "import ",
            "import MIND_PER_POINT, ": "import ",
            "MIND_PER_POINT": "2",
            "Cast, protection": "Cast",
            "protection(me.sheet, spell.constellation)": "me.sheet.protection[spell.constellation]",
        },
    ),
    #
    "taiga": (
        "6fa2992",
        {
            "question.about.total": "question.about[0].total",
            "from gyoji.games.taiga.rules.values import worn": "def worn(who, kind): "
            "return (item := who.gear.get(kind)) and not item.flavour and item",
            "from gyoji.games.taiga.rules.flow import Scene": "",
            "from gyoji.games.taiga.rules.moments import ACTIONS": "from gyoji.games.taiga.rules."
            "actions import IN_A_TURN, skill_orders\n"
            "def aimed(state, me, skill): return [state.fighter(d.target) for d in "
            "skill_orders(state, me, *IN_A_TURN) if isinstance(d, Do) and d.what == skill]",
            "ACTIONS[skill].aim(state, me)": "aimed(state, me, skill)",
            "Strike, blastable, ": "Strike, struck_by, ",
            "blastable(state, me, ())": "struck_by(state, me, Strike('', (Skill.BLAST,)))",
            "Plan, boost_key, ": "Plan, ",
            "boost_key(boost)": "boost.id",
            "boosts_of(me)": "boosts_of(state, me)",
            "import BONUS_DICE, ": "import ",
            "BONUS_DICE": "(Skill.ILLUSION, Skill.TELEPATHY, Skill.TELEPORT)",
            "isinstance(reaction.what, Basic)": "reaction.what in Basic",
            " is Skill.": " == Skill.",
            " is not Skill.": " != Skill.",
        },
    ),
    #
    "machinewalker": (
        "590808c",
        {
            "if each and": "if isinstance(each, Mark) and",
            "get(question.about)": "get(question.about[1])",
            "Trait": "Feature",
            "part.traits": "part.features",
            "armour_at(target, m)": "target.compartments[m.section].section.armour",
            "model.formulas": "model.weapon_dice",
            "import typical": "import with_power\nfrom gyoji.engine.policies import midway\n"
            "def typical(damage, power): return midway(with_power(damage, power))",
            "goal, going, breaking)": "goal, going, "
            "lambda c: 20 * breaking * bool(field.ground(c).walker_hole))",
        },
    ),
}


def git(*words):
    return subprocess.check_output(["git", *words], cwd=ROOT, encoding="utf-8")


def old_policies(game_id):
    """Import the game's old `bot` package under another name, and return its `POLICIES`."""
    commit, renames = OLD_BOTS[game_id]
    renames = {**renames, f"gyoji.games.{game_id}.bot": "old_bot"}
    home = f"src/gyoji/games/{game_id}/bot"
    paths = git("ls-tree", "--name-only", commit, f"{home}/", f"{home}.py").split()
    with tempfile.TemporaryDirectory() as folder:
        modules = []
        for path in paths:
            source = git("show", f"{commit}:{path}")
            for old, new in renames.items():
                source = source.replace(old, new)
            copy = PurePosixPath(path.replace(home, "old_bot"))
            Path(folder, copy.parent).mkdir(exist_ok=True)
            Path(folder, copy).write_text(source, "utf-8")
            modules.append(".".join(copy.with_suffix("").parts).removesuffix(".__init__"))
        sys.path.insert(0, folder)
        loaded = [importlib.import_module(name) for name in modules]
        sys.path.remove(folder)
    # A module with a part of the policies may use the same name for them.
    return max((getattr(module, "POLICIES", {}) for module in loaded), key=len)


def held_to_the_rules(policies, key, lapses):
    """The old bot's policy. It takes the default where it has no answer that is legal today."""

    def policy(state, actor, question, rng):
        if key in policies:
            answer = policies[key](state, actor, question, rng)
            if answer == question.default() or is_legal(question, answer):
                return answer
        lapses[key] += 1
        return question.default()

    return policy


def is_legal(question, answer):
    try:
        question.read(question.write(answer))
    except Refused:
        return False
    return True


def play(game, scenario, old, seed, new_has_party):
    """One fight. Returns who won it: "new", "old" or "draw"."""
    state = setup(game, scenario)

    def side_of(fighter):
        """Their true side, though it is still a secret."""
        role = state.story.role_of(fighter.leader or fighter.id)
        return (role and role.side) or fighter.side

    sides = list(dict.fromkeys(map(side_of, state.fighters)))
    party = [side_of(next((f for f in state.fighters if not f.sheet.npc), state.fighters[0]))]
    if len(sides) > 3 and not any(each.sheet.npc for each in state.fighters):
        party = Random(seed).sample(sides, len(sides) // 2)  # rivals: half of them, by turns

    def is_new(side):
        return (side in party) == new_has_party

    def by_side(state, actor, question, rng):
        policies = game.bot if actor is state.gm or is_new(side_of(actor)) else old
        return policies[question.key](state, actor, question, rng)

    bots = BotReferee(game, state, Random(seed))
    bots.policies = dict.fromkeys(game.bot, by_side)
    bots.play_out()
    winners = {"new" if is_new(side) else "old" for side in state.winners}
    return winners.pop() if len(winners) == 1 else "draw"


def report(name, results):
    rate = Rate(results["new"], results["new"] + results["old"])
    interval = " to ".join(map(percent, rate.interval))
    counts = "".join(f"{results[each]:7}" for each in ("new", "old", "draw"))
    print(f"{name:28}{counts}{percent(rate.share):>9}  {interval}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=OLD_BOTS)
    parser.add_argument("samples", nargs="*", help="names or files; by default, every sample")
    parser.add_argument("-n", type=int, default=500, help="seeds for each sample")
    args = parser.parse_args()
    game, policies, lapses, total = (
        find_game(args.game),
        old_policies(args.game),
        Counter(),
        Counter(),
    )
    old = {key: held_to_the_rules(policies, key, lapses) for key in game.bot}
    print(f"{'':28}{'wins':>7}{'losses':>7}{'draws':>7}{'share':>9}  95% interval, without draws")
    for sample in args.samples or game.samples:
        scenario = load_scenario(sample)
        fights = ((seed, swap) for seed in range(args.n) for swap in (True, False))
        results = Counter(play(game, scenario, old, *fight) for fight in fights)
        report(sample, results)
        total += results
    report("all", total)
    if lapses:
        print("The old bot had no legal answer, and took the default:", dict(lapses))


if __name__ == "__main__":
    main()
