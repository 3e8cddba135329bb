"""A Nibbles bot that asks a Battlesnake server for its moves.

nibbles-tui --worms bot,master --size 11x11 --bot "python3 examples/battlesnake.py URL"
"""

import json
import sys
import urllib.request
import uuid
from contextlib import suppress
from typing import Any

Json = dict[str, Any]

SQUAD_SETTINGS = ("allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength")
# With no proxy, since the server is usually on this machine.
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Game:
    """One game, told to the server in Battlesnake's terms."""

    def __init__(self, url: str, first: Json) -> None:
        self.url, self.you, self.arena = url.rstrip("/"), first["you"], first["arena"]
        self.snakes: dict[int, Json] = {}
        name = "solo" if len(first["worms"]) == 1 else "standard"
        settings = {
            "foodSpawnChance": 0,
            "minimumFood": first["rules"]["foods"],
            "hazardDamagePerTurn": 100,
            # Servers with strict types want these even in a standard game.
            "royale": {"shrinkEveryNTurns": 0},
            "squad": dict.fromkeys(SQUAD_SETTINGS, False),
        }
        self.game: Json = {
            "id": str(uuid.uuid4()),
            "ruleset": {
                "name": "wrapped" if self.arena["wrap"] else name,
                "version": "nibbles",
                "settings": settings,
            },
            "map": "standard",
            "source": "custom",
        }

    def points(self, points: list[list[int]]) -> list[Json]:
        left, bottom = self.arena["min"]
        return [{"x": x - left, "y": y - bottom} for x, y in points]

    def snake(self, index: int, worm: Json) -> Json:
        # Battlesnake shows growth that is owed as a tail that lies on itself.
        body = self.points(worm["body"] + worm["body"][-1:] * worm["growing"])
        return {
            "id": f"worm-{index}",
            "name": f"worm {index}",
            "health": 100,
            "body": body,
            "head": body[0],
            "length": len(body),
            "latency": "0",
            "shout": "",
            "squad": "",
            "customizations": {"color": "#888888", "head": "default", "tail": "default"},
        }

    def post(self, path: str, state: Json) -> bytes:
        if "time_ms" in state:
            # The rest is for this program's own work.
            self.game["timeout"] = state["time_ms"] * 9 // 10
        worms = dict(enumerate(state["worms"]))
        self.snakes |= {at: self.snake(at, worm) for at, worm in worms.items() if worm["body"]}
        left = [at for at, worm in worms.items() if worm["crash"] is None]
        # A server takes the last snake on the board to be the winner.
        if len(state.get("winners", [])) == 1:
            left = state["winners"]
        size = self.points([self.arena["max"]])[0]
        portals = [end for pair in self.arena["portals"] for end in pair]
        board = {
            "width": size["x"] + 1,
            "height": size["y"] + 1,
            "food": self.points(state["foods"]),
            "hazards": self.points(self.arena["walls"] + portals),
            "snakes": [self.snakes[at] for at in left],
        }
        body = {"game": self.game, "turn": state["tick"], "board": board}
        data = json.dumps(body | {"you": self.snakes[self.you]}).encode()
        request = urllib.request.Request(
            self.url + path, data, {"Content-Type": "application/json"}
        )
        with OPENER.open(request, timeout=10 + self.game["timeout"] / 1000) as response:
            return bytes(response.read())

    def tell(self, path: str, state: Json) -> None:
        """The answers to /start and /end do not matter."""
        with suppress(OSError):
            self.post(path, state)

    def move(self, state: Json) -> str:
        answer = json.loads(self.post("/move", state))
        move = answer.get("move") if isinstance(answer, dict) else None
        if move not in ("up", "down", "left", "right"):
            raise ValueError(f"it answered {answer!r}, which holds no move")
        return str(move)


def play(url: str) -> None:
    for line in sys.stdin:
        state = json.loads(line)
        if "you" in state:
            game = Game(url, state)
            game.tell("/start", state)
        if state["status"] != "running":
            game.tell("/end", state)
        elif state["worms"][game.you]["crash"] is None:
            print(game.move(state), flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].startswith(("http://", "https://")):
        sys.exit("usage: battlesnake.py URL, such as http://localhost:8000")
    try:
        play(sys.argv[1])
    except (OSError, ValueError) as error:
        # Exiting shows as a forfeit. Carrying straight on would look like bad play.
        sys.exit(f"no move from {sys.argv[1]}: {error}")
