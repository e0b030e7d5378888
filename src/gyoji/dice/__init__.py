"""The dice language: parse once, then roll it or compute its exact odds.

`language` reads a line of chat, `tables` a GM's own table, and `formula` the dice in game data.
"""
