"""Trains a worm with Stable-Baselines3's PPO, and scores it on seeds that it has never played.

pip install crates/nibbles-gym stable-baselines3
python crates/nibbles-gym/examples/train.py [STEPS]
"""

import sys
import time
from collections.abc import Callable
from statistics import mean
from typing import Any

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

from nibbles_gym import NibblesEnv

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 500_000
torch.set_num_threads(1)
envs = make_vec_env(lambda: NibblesEnv(observation="window"), n_envs=64, seed=0)
model = PPO(
    "MlpPolicy",
    envs,
    n_steps=64,
    batch_size=512,
    n_epochs=4,
    gamma=0.95,
    learning_rate=lambda share_left: 2e-3 * share_left,
    seed=0,
)
env = NibblesEnv(observation="window")


def mean_score(policy: Callable[[Any], int]) -> float:
    scores = []
    for seed in range(1_000_000, 1_000_100):
        observation, info = env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            observation, _, terminated, truncated, info = env.step(policy(observation))
        scores.append(info["score"])
    return float(mean(scores))


def learner(observation: Any) -> int:
    return int(model.predict(observation, deterministic=True)[0])


print(f"greedy  {mean_score(lambda _: env.pilot_action('greedy')):.2f}")
print(f"before  {mean_score(learner):.2f}")
start, cpu_start = time.perf_counter(), time.process_time()
model.learn(steps)
seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
print(f"after   {mean_score(learner):.2f}")
print(f"{model.num_timesteps:,} steps took {seconds:.0f} s, with {cpu_seconds:.0f} s of CPU")
env.save_replay("learned.nibbles")
