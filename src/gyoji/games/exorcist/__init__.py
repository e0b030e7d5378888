"""タクティカル祓魔師: exorcists on a square grid, with pools of dice."""
