"""The keyword arguments that the environments take. The native module checks them."""

from collections.abc import Sequence
from os import PathLike
from typing import Literal, TypedDict


class Rewards(TypedDict, total=False):
    """The parts of a step's reward, which are added up."""

    point: float
    """For each point scored: 1 by default."""
    crash: float
    """For crashing, even in a game that it wins on score: -1 by default."""
    win: float
    """For being the game's only winner: 0 by default."""
    loss: float
    """For ending the game as no winner, which a lone worm does by crashing: 0 by default."""
    draw: float
    """For being one of several winners: 0 by default."""
    step: float
    """For every tick played: 0 by default."""


class Options(TypedDict, total=False):
    """With none of these, the game is the classic one. An option wins over a level's setting."""

    size: tuple[int, int]
    """The width and height of an open arena, each from 5 to 250."""
    level: str | PathLike[str] | bytes
    """The name of a built-in maze or stage, a level file's path, or its bytes."""
    wrap: bool
    reversal: Literal["ignore", "crash"]
    foods: int
    growth: int
    bonus: bool
    goal: int | None
    opponents: Sequence[str]
    """Up to three pilots' names, such as "greedy" or "rival". Self-play has none."""
    observation: Literal["planes", "window", "ahead"]
    radius: int
    """How far a window reaches from the head: 5 by default, for 11 by 11."""
    actions: Literal["absolute", "relative"]
    rewards: Rewards
    max_hunger: int | None
    """The ticks without scoring that truncate an episode, or None for no limit.

    The default is four times the arena's width times its height.
    """
    max_episode_steps: int
    """The ticks that truncate an episode, or -1 for no limit."""
    record: bool
    """Whether `save_replay` works: by default, only in a single environment."""
