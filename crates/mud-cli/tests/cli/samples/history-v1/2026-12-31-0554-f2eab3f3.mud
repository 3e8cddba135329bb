mud-record 1
# mud-play 1 people 1 2 real-dice pace 0 record "/tmp/family/game.mud"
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
