mud-record 1
rounds 1
dice 5
stuck 2 5
scoring clean
player Ann
player Bo
first 1
throws
4 4 4 4 4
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
# mud-edit 7 1 1 44444 22222
