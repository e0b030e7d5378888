"""A fight with a bystander: 朱音 (p1) attacks 鴉 (p2), and her friend 白蓮 (p3) holds one tool."""

ATTACK = ["Attack", 0, "f2"]
PLOTS = {"p1": 3, "p2": 2, "p3": 1}


def rooftop(tool="遁甲符", bot=False):
    """With 兵糧丸 for the tool, 白蓮 can only pass after a roll, and nobody else can tell."""
    return f"""
    game = "shinobigami"
    title = "屋根の上"
    phase = "クライマックスフェイズ"
    emotions = [{{ who = "白蓮", toward = "朱音", emotion = "友情" }}]
    fighters = [
      {{ name = "朱音", skills = ["刀術"], bot = {str(bot).lower()} }},
      {{ name = "鴉", skills = ["刀術"] }},
      {{ name = "白蓮", skills = ["刀術"], tools = ["{tool}"] }},
    ]
    """.encode()
