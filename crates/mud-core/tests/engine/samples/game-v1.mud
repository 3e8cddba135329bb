mud-record 1
target 20
dice 3
stuck 1 6
scoring free
player Ann
player 花子
player Team #2, reserves
first 2
seed 7
throws
5 5 4
3 3 3
undo
1 3 4
6 6
6 4 5
1 1
6 1 6
