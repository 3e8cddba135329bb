"""One game in which every worm is an agent, for PettingZoo."""

from copy import deepcopy
from os import PathLike
from typing import Any, Unpack

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from ._games import (
    RENDER_MODES,
    DeepCopied,
    Games,
    checked_actions,
    checked_seed,
    checked_worms,
    info_of,
    write_replay,
)
from ._options import Options

Observations = dict[str, NDArray[np.uint8]]
Infos = dict[str, dict[str, Any]]


class NibblesParallelEnv(ParallelEnv[str, NDArray[np.uint8], int], DeepCopied):  # type: ignore[misc]
    """Each agent has the observation, actions, reward and info of a `NibblesEnv`'s learner."""

    metadata = {"name": "nibbles_v0", "render_modes": RENDER_MODES, "render_fps": 10}  # noqa: RUF012

    def __init__(self, worms: int, render_mode: str | None, **options: Unpack[Options]) -> None:
        if "num_envs" in options or "threads" in options:
            raise TypeError("num_envs and threads are options of SelfPlay")
        given = {"worms": checked_worms(worms), "record": True, **options}
        self._games = Games(render_mode, given, is_self_play=True)
        self.render_mode = render_mode
        self.planes = self._games.planes
        self.possible_agents = [f"worm_{worm}" for worm in range(worms)]
        self.agents: list[str] = []
        # Each agent has spaces of its own, so that they can be seeded apart.
        self.observation_spaces = {
            agent: deepcopy(self._games.observation_space) for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: deepcopy(self._games.action_space) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Starts the game with this seed, or else with one that follows from the last."""
        self._games.reset([checked_seed(seed)], np.random.default_rng())
        self.agents = self.possible_agents.copy()
        seen, info = self._games.observe()
        return self._by_agent(seen[0]), self._infos(info)

    def step(
        self, actions: dict[str, int]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays a tick. Each agent that is still in the game needs an action."""
        if not self.agents:
            raise ResetNeeded("no episode is running: call reset()")
        if not set(self.agents) <= actions.keys() <= set(self.possible_agents):
            raise ValueError(f"the actions must be for {self.agents}, not {list(actions)}")
        moves = [actions[agent] if agent in self.agents else 0 for agent in self.possible_agents]
        checked = np.concatenate([checked_actions(move, ()) for move in moves])
        seen = np.empty(self._games.shape, np.uint8)
        *arrays, info = self._games.engine.step(checked, seen)
        rewards, terminated, truncated = (self._by_agent(np.asarray(it).tolist()) for it in arrays)
        result = self._by_agent(seen[0]), rewards, terminated, truncated, self._infos(info)
        self.agents = [it for it in self.agents if not (terminated[it] or truncated[it])]
        return result

    def render(self) -> Any:
        """The board as a string for "ansi", or as an array of pixels for "rgb_array"."""
        frames = self._games.frames()
        return None if frames is None else frames[0]

    def save_replay(self, path: str | PathLike[str], *, replace: bool = False) -> None:
        """Writes the episode so far, for `nibbles-tui replay` to show."""
        write_replay(path, self._games.replay(0), replace)

    def _by_agent(self, values: Any) -> dict[str, Any]:
        return {agent: values[self.possible_agents.index(agent)] for agent in self.agents}

    def _infos(self, info: dict[str, Any]) -> Infos:
        return self._by_agent([info_of(info, worm) for worm in range(self._games.learners)])
