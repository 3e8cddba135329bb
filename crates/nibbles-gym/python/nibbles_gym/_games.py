"""What the two environments share: a native batch, and checks on what goes in."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from ._native import Engine
from ._render import pixels

RENDER_MODES = ["ansi", "rgb_array"]
SEEDS = 2**64


def checked_seed(seed: object) -> int | None:
    if seed is None:
        return None
    if not isinstance(seed, int | np.integer) or not 0 <= int(seed) < SEEDS:
        raise ValueError(f"a seed is a whole number from 0 to {SEEDS - 1}, not {seed!r}")
    return int(seed)


def checked_actions(actions: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.int64]:
    """The actions as the engine takes them. It checks their range."""
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"an action is a whole number, not {array.dtype}: got {actions!r:.60}")
    if array.shape != shape:
        raise ValueError(f"actions must have the shape {shape}, not {array.shape}")
    # A copy is aligned, and no other thread can change it while the engine runs.
    return np.array(array, np.int64, ndmin=1)


class Games:
    def __init__(self, render_mode: str | None, options: dict[str, Any]) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode is one of {RENDER_MODES} or None, not {render_mode!r}")
        self._render_mode = render_mode
        self._engine = Engine(options)
        self._has_started = False
        self.count = len(self._engine.seeds())
        self.planes = tuple(self._engine.planes)
        self.observation_space = spaces.Box(0, 255, self._engine.shape, np.uint8)
        self.action_space: spaces.Space[Any] = spaces.Discrete(self._engine.action_count)
        self.shape = (self.count, *self._engine.shape)

    @property
    def engine(self) -> Engine:
        if not self._has_started:
            raise ResetNeeded("call reset() first")
        return self._engine

    def reset(self, seeds: Sequence[int | None], rng: np.random.Generator) -> None:
        """A game with no seed goes on to its next, or draws one if it has never had any."""
        if not self._has_started and None in seeds:
            drawn = rng.integers(SEEDS, size=self.count, dtype=np.uint64).tolist()
            seeds = [new if seed is None else seed for seed, new in zip(seeds, drawn, strict=True)]
        self._engine.reset(list(enumerate(seeds)))
        self._has_started = True

    def frames(self) -> tuple[Any, ...] | None:
        if self._render_mode is None:
            return None
        pictures = self.engine.pictures()
        return tuple(pictures if self._render_mode == "ansi" else map(pixels, pictures))

    def save_replay(self, path: str | PathLike[str], game: int) -> None:
        if not 0 <= game < self.count:
            raise IndexError(f"the games are 0 to {self.count - 1}, not {game}")
        replay = self.engine.replay(game)
        if replay is None:
            raise ValueError("nothing was recorded: make the environment with record=True")
        Path(path).write_bytes(replay.encode())
