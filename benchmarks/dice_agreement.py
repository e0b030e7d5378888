"""Generated commands, rolled by npm's `bcdice` and then by Gyoji with the same dice.

python -m benchmarks.dice_agreement [SEED]
"""

import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import gyoji

FIELDS = ("text", "secret", "success", "failure", "critical", "fumble")
PEER = """
const { DynamicLoader } = require("bcdice");
new DynamicLoader().dynamicLoad(process.argv[1]).then((system) => {
  const commands = JSON.parse(require("fs").readFileSync(0, "utf8"));
  const attempt = (command) => { try { return system.eval(command); } catch { return null; } };
  console.log(JSON.stringify(commands.map(attempt)));
});
"""


class Writer:
    """Writes commands from the grammar, a fifth of them with one character mistyped."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def any(self, *options):
        return self.random.choice(options)

    def number(self, depth=0):
        if depth < 2 and self.random.random() < 0.15:
            return f"({self.arithmetic(self.number, depth + 1)})"
        return str(self.random.randint(1, 9))

    def arithmetic(self, term, depth=0):
        text = self.any("", "", "", "", "-", "+", "--") + term(depth)
        for _ in range(self.any(0, 0, 1, 1, 2, 3)):
            sign = self.any("+", "+", "-", "*", "/")
            text += sign + self.any("", "", "", "", "-") + term(depth)
            text += self.any("", "U", "C", "R", "F") if sign == "/" else ""
        return text

    def term(self, depth):
        if depth < 2 and self.random.random() < 0.1:
            return f"({self.arithmetic(self.term, depth + 1)})"
        keep = self.any("", "", "", self.any("KH", "KL", "DH", "DL") + self.any("", "2"), "MAX")
        sides = self.any("6", "6", "6", "10", "100", "66", "", self.number())
        return self.any(self.number(), f"{self.any('1', '2', self.number())}D{sides}{keep}")

    def check(self):
        relation = self.any(">=", ">=", ">=", "<=", ">", "<", "=", "<>", "!=", "=>")
        return self.any("", relation + self.number(), relation + self.arithmetic(self.number))

    def pool(self, letter):
        terms = range(self.any(1, 1, 2))
        return "+".join(self.number() + letter + self.any("6", "10", "(2*4)") for _ in terms)

    def command(self):
        n, face = self.number(), self.any("4", "5", "6")
        again = self.any("", "", ">", "<=", "=") + face
        plus = self.any("", "", "+" + self.number(), "-" + self.number())
        text = self.any(
            self.arithmetic(self.term) + self.check(),
            self.arithmetic(self.term) + self.check(),
            f"2D6{plus}{self.any(self.check(), '>=?')}",
            self.pool("B") + self.check(),
            self.pool("R") + self.any(f"[{again}]{self.check()}", f"{self.check()}@{again}"),
            self.pool("U") + self.any(f"[{face}]{plus}{self.check()}", f"{plus}@{face}"),
            f"{n}{self.any('TY', 'TZ')}{self.number()}",
            "D66" + self.any(*"ADNS", ""),
            "C" + self.arithmetic(self.number),
            f"choice{self.any('', '2')}{self.any('[a, b,c]', '(x,y,z)', ' p q r', '[1-9]')}",
            f"{self.any('', '3', n)}SG{plus}{self.any('', '@11', '#4', '#3@10')}{self.check()}",
            self.any("RTT", "RTT3", "RCT", "2RTT"),
        )
        if self.random.random() < 0.2:
            at = self.random.randrange(len(text))
            text = text[:at] + self.any("", *"()+-D1[]@>=U") + text[at + self.any(0, 1) :]
        text = self.any("", "", "", "", "", "S", "x2 ") + text + self.any("", "", " 攻撃")
        return self.any(text, text.lower())


def compare(command, system, theirs):
    """How the two answers relate."""
    # BCDice gives its errors as sentences, with no dice.
    rolled = theirs and (theirs["rands"] or "c(" in theirs["text"] or "0D" in theirs["text"])
    dice = [face for face, _ in theirs["rands"]] if rolled else None
    try:
        ours = gyoji.roll(command, system, dice)
    except gyoji.GyojiError as error:
        return f"Gyoji refuses ({error.message.key})" if rolled else "neither rolls"
    if ours is None:
        return "only BCDice rolls" if rolled else "neither rolls"
    if theirs is None:
        return "only Gyoji rolls"
    theirs["text"] = theirs["text"].replace("-0.0", "0")  # JavaScript's negative zero
    same = all(getattr(ours, field) == theirs[field] for field in FIELDS)
    return "same text and flags" if same else "different"


def main(seed=1, count=3000):
    for system in ("DiceBot", "ShinobiGami"):
        writer = Writer(f"{seed}{system}")
        commands = list(dict.fromkeys(writer.command() for _ in range(count)))
        peer = subprocess.run(
            ["node", "-e", PEER, system],
            input=json.dumps(commands),
            cwd=Path(__file__).parent,
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
        answers = zip(commands, json.loads(peer.stdout), strict=True)
        kinds = {command: compare(command, system, theirs) for command, theirs in answers}
        print(f"{system}: {len(commands)} distinct commands")
        for kind, number in Counter(kinds.values()).most_common():
            examples = sorted((c for c in kinds if kinds[c] == kind), key=len)[:4]
            print(f"  {number:5}  {kind:42} {'  '.join(examples)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
