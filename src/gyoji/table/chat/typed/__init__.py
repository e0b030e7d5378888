"""Typed commands: any prompt can be answered, and any control used, by a line of text.

3                  the choice marked 3
攻撃 骸骨          any words that tell one choice from the others, in either language
2 a c              a choice with two riders
骸骨 3             the prompt of one fighter among several, or a changed answer
判定 夢歩き 12     a control and its fields; `key=value` fills one out of turn
"""

from gyoji.table.chat.typed.help import complete, explain
from gyoji.table.chat.typed.reading import TypedAnswer, TypedControl, Unconfirmed, read

__all__ = ["TypedAnswer", "TypedControl", "Unconfirmed", "complete", "explain", "read"]
