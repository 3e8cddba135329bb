"""Many games, stepped in one native call."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Unpack

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._env import NibblesEnv
from ._games import SEEDS, Games, checked_actions, checked_seed
from ._options import Options

Flags = NDArray[np.bool_]


class NibblesVectorEnv(VectorEnv[NDArray[np.uint8], ArrayLike, NDArray[Any]]):
    """What a `SyncVectorEnv` of `NibblesEnv` gives, much faster.

    With `copy=False`, each call overwrites the observations that the last one returned. The number
    of `threads` changes no result.
    """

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
        self._games = Games(render_mode, {"num_envs": num_envs, "threads": threads, **options})
        self.num_envs = self._games.count
        self.render_mode = render_mode
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.planes = self._games.planes
        self._reused = None if copy else np.empty(self._games.shape, np.uint8)
        self._needs_reset = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Starts game i on `seed + i`, or on `seed[i]`.

        With `options={"reset_mask": flags}`, only the games that are flagged start again.
        """
        chosen = self._reset_mask(options or {})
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
            self._games.engine.reset([(i, seeds[i]) for i in np.flatnonzero(chosen).tolist()])
        seen = self._observations()
        _, terminated, truncated, info = self._games.engine.observe(seen)
        if self.autoreset_mode is AutoresetMode.DISABLED:
            self._needs_reset = bool((terminated | truncated).any())
        return seen, info if chosen is None else _only(chosen, info)

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.uint8], NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        if self._needs_reset:
            raise ResetNeeded("an episode is over: call reset(options={'reset_mask': ended})")
        actions, seen = checked_actions(actions, (self.num_envs,)), self._observations()
        rewards, terminated, truncated, info = self._games.engine.step(actions, seen)
        if self.autoreset_mode is not AutoresetMode.NEXT_STEP and (terminated | truncated).any():
            if self.autoreset_mode is AutoresetMode.SAME_STEP:
                info = self._restart_now(terminated | truncated, seen, info)
            else:
                self._needs_reset = True
        return seen, rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        """A frame for each game."""
        return self._games.frames()

    @property
    def game_seeds(self) -> list[int]:
        """The seed of each game's episode."""
        return self._games.engine.seeds()

    def pilot_actions(self, pilot: str) -> NDArray[np.int64]:
        """The action that the pilot with this name would take now in each game."""
        return self._games.engine.pilot_actions(pilot)

    def save_replay(self, path: str | PathLike[str], game: int = 0) -> None:
        """Writes a game's episode so far, for `nibbles-tui replay`. It needs `record=True`."""
        self._games.save_replay(path, game)

    def _observations(self) -> NDArray[np.uint8]:
        return np.empty(self._games.shape, np.uint8) if self._reused is None else self._reused

    def _restart_now(
        self, ended: Flags, seen: NDArray[np.uint8], info: dict[str, Any]
    ) -> dict[str, Any]:
        """Restarts these games, shows their starts in `seen`, and moves their ends into `info`."""
        games, last_seen = np.flatnonzero(ended).tolist(), np.full(self.num_envs, None, object)
        for game in games:
            last_seen[game] = seen[game].copy()
        self._games.engine.reset([(game, None) for game in games])
        return {
            **self._games.engine.observe(seen)[-1],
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


def _only(games: Flags, info: dict[str, Any]) -> dict[str, Any]:
    """The info of some games, with zeros for the rest."""
    return {
        "action_mask": info["action_mask"] * games[:, None],
        "_action_mask": games.copy(),
        "score": info["score"] * games,
        "_score": games.copy(),
    }
