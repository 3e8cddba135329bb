"""What the environments share: a native batch, and checks on what goes in."""

from collections.abc import Sequence
from copy import deepcopy
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from ._native import Engine, carries_on
from ._render import pixels

RENDER_MODES = ["ansi", "rgb_array"]
SEEDS = 2**64
INFO = ["action_mask", "score", "outcome", "crash"]


def checked_seed(seed: object) -> int | None:
    if seed is None:
        return None
    if not isinstance(seed, int | np.integer) or not 0 <= int(seed) < SEEDS:
        raise ValueError(f"a seed is a whole number from 0 to {SEEDS - 1}, not {seed!r}")
    return int(seed)


def checked_worms(worms: int) -> int:
    if worms not in [2, 3, 4]:
        raise ValueError(f"worms is 2, 3 or 4, not {worms!r}")
    return worms


def checked_actions(actions: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.int64]:
    """The actions as the engine takes them. It checks their range."""
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"an action is a whole number, not {array.dtype}: got {actions!r:.60}")
    if array.shape != shape:
        raise ValueError(f"actions must have the shape {shape}, not {array.shape}")
    # A copy is aligned, and no other thread can change it while the engine runs.
    return np.array(array, np.int64, ndmin=1)


def info_of(info: dict[str, Any], place: int) -> dict[str, Any]:
    """One learner's part of the engine's info."""
    return {
        "action_mask": info["action_mask"][place],
        "score": info["score"].item(place),
        "outcome": info["outcome"].item(place),
        "crash": info["crash"][place],
    }


def allowed(masks: NDArray[np.int8]) -> NDArray[np.bool_]:
    """The safe actions, or all for a worm that has none, since a trainer must choose one."""
    return np.logical_or(masks, ~masks.any(axis=-1, keepdims=True))


def write_replay(path: str | PathLike[str], replay: str | None, replace: bool) -> None:
    if replay is None:
        raise ValueError("nothing was recorded: make the environment with record=True")
    file, new = Path(path), replay.encode()
    # A much larger file cannot be the start of this episode, so it is not read.
    size = file.stat().st_size if file.is_file() and not replace else 0
    if size and not (size < 4 * len(new) and carries_on(new, file.read_bytes())):
        raise FileExistsError(f"{file} holds something else: use another name, or replace=True")
    file.write_bytes(new)


class DeepCopied:
    """Even a shallow copy of an environment gets games of its own."""

    def __copy__(self) -> Self:
        return deepcopy(self)


class Games:
    def __init__(
        self, render_mode: str | None, options: dict[str, Any], is_self_play: bool = False
    ) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode is one of {RENDER_MODES} or None, not {render_mode!r}")
        self._render_mode = render_mode
        # The engine keeps the options for pickling, so the caller must not be able to change them.
        self._engine = Engine(deepcopy(options), is_self_play)
        self._has_started = False
        self.count = len(self._engine.seeds())
        planes, shape, actions, self.learners = self._engine.layout()
        self.planes = tuple(planes)
        self.observation_space = spaces.Box(0, 255, shape, np.uint8)
        self.action_space: spaces.Space[Any] = spaces.Discrete(actions)
        self.shape = (self.count, *[self.learners] * is_self_play, *shape)
        self.assigned: dict[int, np.random.Generator] = {}
        """The generators that the user has given to games, for the seeds of their next episodes."""

    @property
    def engine(self) -> Engine:
        if not self._has_started:
            raise ResetNeeded("call reset() first")
        return self._engine

    def reset(self, seeds: Sequence[int | None], rng: np.random.Generator) -> None:
        """A game with no seed goes on to its next, or draws one if it has never had any."""
        if None in seeds:
            if not self._has_started:
                self.assigned = dict.fromkeys(range(self.count), rng) | self.assigned
            self.draw_seeds()
        self.assigned.clear()
        self._engine.reset(list(enumerate(seeds)))
        self._has_started = True

    def draw_seeds(self) -> None:
        drawn = [int(rng.integers(SEEDS, dtype=np.uint64)) for rng in self.assigned.values()]
        self._engine.set_next_seeds(list(zip(self.assigned, drawn, strict=True)))
        self.assigned.clear()

    def observe(self) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        seen = np.empty(self.shape, np.uint8)
        return seen, self.engine.observe(seen)[-1]

    def close(self) -> None:
        self._engine.close()

    def frames(self) -> tuple[Any, ...] | None:
        if self._render_mode is None:
            return None
        pictures = self.engine.pictures()
        return tuple(pictures if self._render_mode == "ansi" else map(pixels, pictures))

    def replay(self, game: int) -> str | None:
        if not 0 <= game < self.count:
            raise IndexError(f"the games are 0 to {self.count - 1}, not {game}")
        return self.engine.replay(game)
