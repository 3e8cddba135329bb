"""Many games, stepped in one native call."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from types import MappingProxyType
from typing import Any, Unpack

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._env import NibblesEnv
from ._games import (
    INFO,
    SEEDS,
    DeepCopied,
    Games,
    allowed,
    checked_actions,
    checked_seed,
    checked_worms,
    write_replay,
)
from ._options import Options

Flags = NDArray[np.bool_]
Output = tuple[NDArray[np.float64], Flags, Flags, dict[str, Any]]


class NibblesVectorEnv(VectorEnv[NDArray[np.uint8], ArrayLike, NDArray[Any]], DeepCopied):
    """What a `SyncVectorEnv` of `NibblesEnv` gives, much faster.

    With `copy=False`, each call overwrites the observations that the last one returned. The number
    of `threads` changes no result.
    """

    _is_self_play = False
    _ended_replays: Mapping[int, str | None] = MappingProxyType({})
    """The episodes that the last step ended, if it has restarted their games too."""

    def __init__(
        self,
        num_envs: int = 1,
        *,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        threads: int = 1,
        **options: Unpack[Options],
    ) -> None:
        modes = [mode.value for mode in AutoresetMode]
        if autoreset_mode not in [*AutoresetMode, *modes]:
            raise ValueError(f"autoreset_mode is one of {modes}, not {autoreset_mode!r}")
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**NibblesEnv.metadata, "autoreset_mode": self.autoreset_mode}
        given = {"num_envs": num_envs, "threads": threads, **options}
        self._games = Games(render_mode, given, self._is_self_play)
        self.num_envs = self._games.count
        self.render_mode = render_mode
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        if self._is_self_play:
            worms = self._games.learners
            self.single_observation_space = batch_space(self.single_observation_space, worms)
            self.single_action_space = batch_space(self.single_action_space, worms)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.planes = self._games.planes
        self._reused = None if copy else np.empty(self._games.shape, np.uint8)
        self._needs_reset = False
        self._shape = self._games.shape[:-3]
        self._attributes: dict[str, list[Any]] = {"np_random_seed": [-1] * self.num_envs}

    @property
    def np_random(self) -> np.random.Generator:
        """Assigning a generator makes each game's next episode draw its seed from it."""
        return super().np_random

    @np_random.setter
    def np_random(self, rng: np.random.Generator) -> None:
        self._np_random, self._np_random_seed = rng, -1
        self.set_attr("np_random", rng)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | NDArray[np.integer[Any]] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Starts game i on `seed + i`, or on `seed[i]`.

        With `options={"reset_mask": flags}`, only the games that are flagged start again.
        """
        chosen = self._reset_mask(options or {})
        if isinstance(seed, np.ndarray):
            seed = seed.tolist()
        if isinstance(seed, Sequence) and not isinstance(seed, str):
            first, seeds = None, [checked_seed(each) for each in seed]
            if len(seeds) != self.num_envs:
                raise ValueError(f"there must be {self.num_envs} seeds, not {len(seeds)}")
        else:
            first = checked_seed(seed)
            seeds = [None if first is None else (first + i) % SEEDS for i in range(self.num_envs)]
        if chosen is None:
            super().reset(seed=first)
            self._games.reset(seeds, self.np_random)
        else:
            self._games.draw_seeds()
            self._games.engine.reset([(i, seeds[i]) for i in np.flatnonzero(chosen).tolist()])
        self._ended_replays = {}
        for game, each in enumerate(seeds):
            if each is not None and (chosen is None or chosen[game]):
                self._attributes["np_random_seed"][game] = each
        seen = self._observations()
        _, terminated, truncated, info = self._shaped(self._games.engine.observe(seen))
        if self.autoreset_mode is AutoresetMode.DISABLED:
            self._needs_reset = bool(self._ended(terminated | truncated).any())
        return seen, info if chosen is None else _only(chosen, info)

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.uint8], NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        if self._needs_reset:
            raise ResetNeeded("an episode is over: call reset(options={'reset_mask': ended})")
        actions, seen = checked_actions(actions, self._shape), self._observations()
        engine = self._games.engine
        if self._games.assigned:
            self._games.draw_seeds()
        rewards, terminated, truncated, info = self._shaped(engine.step(actions.ravel(), seen))
        self._ended_replays = {}
        is_left_to_us = self.autoreset_mode is not AutoresetMode.NEXT_STEP
        if is_left_to_us and (ended := self._ended(terminated | truncated)).any():
            if self.autoreset_mode is AutoresetMode.SAME_STEP:
                info = self._restart_now(ended, seen, info)
            else:
                self._needs_reset = True
        return seen, rewards, terminated, truncated, info

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_games"):
            self._games.close()

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each game, the attribute of a `NibblesEnv` or the result of its method."""
        each: dict[str, Callable[..., Any]] = {
            "action_masks": self.action_masks,
            "game_seed": lambda: self.game_seeds,
            "pilot_action": lambda pilot: self.pilot_actions(pilot).tolist(),
            "render": lambda: self.render() or [None] * self.num_envs,
        }
        if name in self._attributes:
            return tuple(
                it(*args, **kwargs) if callable(it) else it for it in self._attributes[name]
            )
        if name in each:
            return tuple(each[name](*args, **kwargs))
        if name in ["observation_space", "action_space"]:
            return (getattr(self, f"single_{name}"),) * self.num_envs
        if name in ["metadata", "np_random", "planes", "render_mode", "spec"]:
            return (getattr(self, name),) * self.num_envs
        raise AttributeError(f"the games of a native batch have no attribute {name!r}")

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """For each game, the attribute of a `NibblesEnv`."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Sets an attribute of every game, or of each from a list. Only `np_random` affects play."""
        values = list(values) if isinstance(values, list | tuple) else [values] * self.num_envs
        if len(values) != self.num_envs:
            raise ValueError(f"there must be {self.num_envs} values, not {len(values)}")
        self._attributes[name] = values
        if name == "np_random":
            self._games.assigned = dict(enumerate(values))
            self._attributes["np_random_seed"] = [-1] * self.num_envs

    def action_masks(self) -> Flags:
        """For each learner, the safe actions, or all if there is none."""
        return allowed(self._games.observe()[1]["action_mask"].reshape(*self._shape, -1))

    def render(self) -> tuple[Any, ...] | None:
        """A frame for each game."""
        return self._games.frames()

    @property
    def game_seeds(self) -> list[int]:
        """The seed of each game's episode."""
        return self._games.engine.seeds()

    def pilot_actions(self, pilot: str) -> NDArray[np.int64]:
        """The action that the pilot with this name would take now for each learner."""
        return self._games.engine.pilot_actions(pilot).reshape(self._shape)

    def save_replay(
        self, path: str | PathLike[str], game: int = 0, *, replace: bool = False
    ) -> None:
        """Writes the episode of a game's last step, for `nibbles-tui replay`. It needs `record=True`."""
        write_replay(path, self._ended_replays.get(game) or self._games.replay(game), replace)

    def _shaped(self, output: Output) -> Output:
        """In self-play, gives the engine's flat arrays an axis for the worms."""
        if not self._is_self_play:
            return output
        (rewards, terminated, truncated, info), shape = output, self._shape
        info |= {key: info[key].reshape(shape + info[key].shape[1:]) for key in INFO}
        return rewards.reshape(shape), terminated.reshape(shape), truncated.reshape(shape), info

    def _ended(self, learners: Flags) -> Flags:
        """The games in which every learner has ended."""
        return np.asarray(learners.reshape(self.num_envs, -1).all(axis=1))

    def _observations(self) -> NDArray[np.uint8]:
        return np.empty(self._games.shape, np.uint8) if self._reused is None else self._reused

    def _restart_now(
        self, ended: Flags, seen: NDArray[np.uint8], info: dict[str, Any]
    ) -> dict[str, Any]:
        """Restarts these games, shows their starts in `seen`, and moves their ends into `info`."""
        games, last_seen = np.flatnonzero(ended).tolist(), np.full(self.num_envs, None, object)
        for game in games:
            last_seen[game] = seen[game].copy()
        self._ended_replays = {game: self._games.replay(game) for game in games}
        self._games.engine.reset([(game, None) for game in games])
        return {
            **self._shaped(self._games.engine.observe(seen))[-1],
            "final_obs": last_seen,
            "_final_obs": ended,
            "final_info": _only(ended, info),
            "_final_info": ended.copy(),
        }

    def _reset_mask(self, options: dict[str, Any]) -> Flags | None:
        if options.keys() - {"reset_mask"}:
            raise ValueError(f"the only option of reset is 'reset_mask', not {list(options)}")
        if not options:
            return None
        mask = np.asarray(options["reset_mask"])
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            found = f"{mask.dtype} of shape {mask.shape}"
            raise ValueError(f"reset_mask is {self.num_envs} booleans, not {found}")
        return mask


class SelfPlay(NibblesVectorEnv):
    """Games in which every worm is a learner. Each array has the shape (games, worms, ...).

    A worm that crashes stays terminated, with a reward of 0 and its actions ignored, until the
    others have ended too. Then its game restarts. The other options are `NibblesVectorEnv`'s.
    """

    _is_self_play = True

    def __init__(self, num_envs: int = 1, worms: int = 2, **options: Any) -> None:
        options["worms"] = checked_worms(worms)
        super().__init__(num_envs, **options)


def _only(games: Flags, info: dict[str, Any]) -> dict[str, Any]:
    """The info of some games, with zeros or `None` for the rest."""
    kept = {key: info[key].copy() for key in INFO}
    for key, values in kept.items():
        values[~games] = None if key == "crash" else 0
    return kept | {f"_{key}": games.copy() for key in INFO}
