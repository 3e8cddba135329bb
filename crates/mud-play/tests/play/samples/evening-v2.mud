mud-record 2
# mud-play 1 people 1 2 real-dice table
# mud-game 2026-03-14-1930-9f2c0a1b77e4d605
rounds 5
dice 5
stuck 2 5
scoring clean
player Ann
player Bo
first 1
throws
# mud-wins 1 0
# mud-won 2 Di Lee
turn 17
joins 30 Cy
leaves 2
1 3 4 6 6
2 2 2 5 5
renames 3 Cyril\u002c Jr
# mud-edit 1 name 3 Cy
returns 2
turn 8
finish
turn 1
turn 12
