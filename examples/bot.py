"""A Nibbles bot: it heads for the nearest food, by moves that leave it room.

nibbles-tui --worms bot,greedy --bot "python3 examples/bot.py"
"""

import json
import sys
from typing import Any

Point = tuple[int, int]
Json = dict[str, Any]

WAYS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}


class Game:
    """What the first state of a game says: the arena, and which worm is ours."""

    def __init__(self, first: Json) -> None:
        self.you: int = first["you"]
        arena = first["arena"]
        (self.left, self.bottom), (right, top) = arena["min"], arena["max"]
        self.width, self.height = right - self.left + 1, top - self.bottom + 1
        self.wraps: bool = arena["wrap"]
        self.twins = {tuple(a): tuple(b) for pair in arena["portals"] for a, b in (pair, pair[::-1])}
        points = {(x, y) for x in range(self.left, right + 1) for y in range(self.bottom, top + 1)}
        self.free = points - {tuple(wall) for wall in arena["walls"]} - self.twins.keys()

    def step(self, at: Point, way: str) -> Point:
        x, y = at[0] + WAYS[way][0], at[1] + WAYS[way][1]
        if self.wraps:
            x = (x - self.left) % self.width + self.left
            y = (y - self.bottom) % self.height + self.bottom
        return x, y

    def ahead(self, at: Point, way: str) -> Point:
        to = self.step(at, way)
        return self.step(self.twins[to], way) if to in self.twins else to

    def steer(self, state: Json) -> str:
        empty = self.free - {tuple(at) for worm in state["worms"] for at in worm["body"]}
        body = state["worms"][self.you]["body"]

        def merit(way: str) -> tuple[int, int]:
            """The room that way, up to what the worm needs, and then how near food is."""
            first = self.ahead(tuple(body[0]), way)
            queue = [first] if first in empty else []
            steps = dict.fromkeys(queue, 0)
            for at in queue:
                for to in (self.ahead(at, onward) for onward in WAYS):
                    if to in empty and to not in steps:
                        steps[to] = steps[at] + 1
                        queue.append(to)
            to_food = [steps.get(tuple(food), len(empty)) for food in state["foods"]]
            return min(len(steps), 2 * len(body)), -min(to_food, default=0)

        return max(WAYS, key=merit)


def main() -> None:
    for line in sys.stdin:
        state = json.loads(line)
        if "you" in state:
            game = Game(state)
        if state["status"] == "running" and state["worms"][game.you]["crash"] is None:
            print(game.steer(state), flush=True)


if __name__ == "__main__":
    main()
