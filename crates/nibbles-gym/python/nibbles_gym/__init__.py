"""Nibbles, the worm game, for Gymnasium. Importing this package registers `Nibbles-v0`."""

import gymnasium

from ._env import NibblesEnv
from ._options import Options, Rewards
from ._vector import NibblesVectorEnv

__all__ = ["NibblesEnv", "NibblesVectorEnv", "Options", "Rewards"]

gymnasium.register(
    "Nibbles-v0",
    entry_point="nibbles_gym:NibblesEnv",
    vector_entry_point="nibbles_gym:NibblesVectorEnv",
)
