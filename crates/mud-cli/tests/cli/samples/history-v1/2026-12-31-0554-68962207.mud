mud-record 1
# mud-play 1 people 1 2 real-dice pace 0
rounds 1
dice 5
stuck 2 5
scoring clean
player Cy
player Bo
first 1
throws
6 6 6 6 6
2 2 2 2 2
1 1 1 1 1
2 2 2 2 2
undo
undo
undo
undo
2 2 2 2 2
1 1 1 1 1
2 2 2 2 2
# mud-edit 7 1 1 66666 22222
