"""The base game's starting stats: a class, plus a people, plus one free point."""

from gyoji.games.taiga.model.terms import Calling, People

# 武勇, 機敏, 精神
OF_CALLING = {
    Calling.FIGHTER: (4, 1, 1),
    Calling.KNIGHT: (3, 1, 2),
    Calling.SWORDSMAN: (3, 2, 1),
    Calling.THIEF: (1, 4, 1),
    Calling.HUNTER: (2, 3, 1),
    Calling.MAGE: (1, 2, 3),
    Calling.SAGE: (1, 1, 4),
    Calling.PRIEST: (2, 1, 3),
    Calling.CITIZEN: (2, 2, 2),
    Calling.ENTERTAINER: (1, 3, 2),
}
OF_PEOPLE = {
    None: (0, 0, 0),
    People.RAKUSEN: (0, 1, 1),
    People.SHIBA: (1, 0, 1),
    People.WASTELANDER: (1, 1, 0),
    People.EASTERNER: (0, 2, 0),
    People.FAIRY: (0, 2, 0),
    People.WINGED: (0, 2, 0),
    People.HOBBIT: (0, 2, 0),
    People.ELF: (0, 0, 2),
    People.DWARF: (2, 0, 0),
    People.GIANT: (2, 0, 0),
}
