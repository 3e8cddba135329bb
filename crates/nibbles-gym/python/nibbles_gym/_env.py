"""One game."""

from os import PathLike
from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ._games import (
    RENDER_MODES,
    DeepCopied,
    Games,
    allowed,
    checked_actions,
    checked_seed,
    info_of,
    write_replay,
)
from ._options import Options


class NibblesEnv(gymnasium.Env[NDArray[np.uint8], int | np.integer[Any]], DeepCopied):
    """A game of Nibbles in which the learner steers the first worm.

    An observation is a stack of byte planes, which `planes` names. `info` has the `score`, the
    `outcome`, any `crash`, and an `action_mask` with 1 for each move that hits no wall or body.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 10}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        if "num_envs" in options or "threads" in options:
            raise TypeError("num_envs and threads are options of gymnasium.make_vec")
        self._games = Games(render_mode, {"record": True, **options})
        self._is_over = False
        self.render_mode = render_mode
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space
        self.planes = self._games.planes

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Version 0.1.1 pickled only the arguments.
        if "_ezpickle_args" in state:
            state = vars(type(self)(*state["_ezpickle_args"], **state["_ezpickle_kwargs"]))
        vars(self).update(state)

    @property
    def np_random(self) -> np.random.Generator:
        """Assigning a generator makes the next episode draw its seed from it."""
        return super().np_random

    @np_random.setter
    def np_random(self, rng: np.random.Generator) -> None:
        self._np_random, self._np_random_seed = rng, -1
        self._games.assigned[0] = rng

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
        seen, info = self._games.observe()
        return seen[0], info_of(info, 0)

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        if self._is_over:
            raise ResetNeeded("the episode is over: call reset()")
        actions, seen = checked_actions(action, ()), np.empty(self._games.shape, np.uint8)
        rewards, terminated, truncated, info = self._games.engine.step(actions, seen)
        self._is_over = terminated.item() or truncated.item()
        return seen[0], rewards.item(), terminated.item(), truncated.item(), info_of(info, 0)

    def render(self) -> Any:
        """The board as a string for "ansi", or as an array of pixels for "rgb_array"."""
        frames = self._games.frames()
        return None if frames is None else frames[0]

    def action_masks(self) -> NDArray[np.bool_]:
        """The safe actions, or all if there is none, as MaskablePPO asks for them."""
        return allowed(self._games.observe()[1]["action_mask"][0])

    @property
    def game_seed(self) -> int:
        """The seed of this episode."""
        return self._games.engine.seeds()[0]

    def pilot_action(self, pilot: str) -> int:
        """The action that the pilot with this name would take now."""
        return int(self._games.engine.pilot_actions(pilot)[0])

    def save_replay(self, path: str | PathLike[str], *, replace: bool = False) -> None:
        """Writes the episode so far, for `nibbles-tui replay` to show."""
        write_replay(path, self._games.replay(0), replace)
