"""One game."""

from os import PathLike
from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from ._games import RENDER_MODES, Games, checked_actions, checked_seed
from ._options import Options


class NibblesEnv(gymnasium.Env[NDArray[np.uint8], int | np.integer[Any]], EzPickle):
    """A game of Nibbles in which the learner steers the first worm.

    An observation is a stack of byte planes, which `planes` names. `info` has the `score`, and an
    `action_mask` with 1 for each move that hits no wall or body.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 10}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        EzPickle.__init__(self, render_mode, **options)
        if "num_envs" in options or "threads" in options:
            raise TypeError("num_envs and threads are options of gymnasium.make_vec")
        self._games = Games(render_mode, {"record": True, **options})
        self._is_over = False
        self.render_mode = render_mode
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space
        self.planes = self._games.planes

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Starts the game with this seed, or else with one that follows from the last."""
        if options:
            raise ValueError(f"reset takes no options, but was given {list(options)}")
        seed = checked_seed(seed)
        super().reset(seed=seed)
        self._games.reset([seed], self.np_random)
        self._is_over = False
        seen = np.empty(self._games.shape, np.uint8)
        *_, info = self._games.engine.observe(seen)
        return seen[0], _first(info)

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        if self._is_over:
            raise ResetNeeded("the episode is over: call reset()")
        actions, seen = checked_actions(action, ()), np.empty(self._games.shape, np.uint8)
        rewards, terminated, truncated, info = self._games.engine.step(actions, seen)
        self._is_over = terminated.item() or truncated.item()
        return seen[0], rewards.item(), terminated.item(), truncated.item(), _first(info)

    def render(self) -> Any:
        """The board as a string for "ansi", or as an array of pixels for "rgb_array"."""
        frames = self._games.frames()
        return None if frames is None else frames[0]

    @property
    def game_seed(self) -> int:
        """The seed of this episode."""
        return self._games.engine.seeds()[0]

    def pilot_action(self, pilot: str) -> int:
        """The action that the pilot with this name would take now."""
        return int(self._games.engine.pilot_actions(pilot)[0])

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Writes the episode so far, for `nibbles-tui replay` to show."""
        self._games.save_replay(path, 0)


def _first(info: dict[str, Any]) -> dict[str, Any]:
    return {"action_mask": info["action_mask"][0], "score": info["score"].item()}
