mud-record 1
# mud-play 1 people 1 real-dice table pace 0
rounds 2
dice 5
stuck 2 5
scoring clean
player Ann
player Computer
first 1
seed 7
throws
6 6 6 6 6
undo
1 3 4 6 6
2 2 2 2 2
5 4 4 1 2
2 4 5
