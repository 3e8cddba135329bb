"""Trains a worm by playing against itself, and then seats it as a bot. It needs only NumPy.

python crates/nibbles-gym/examples/self_play.py       # train, then a tournament, then play it
python crates/nibbles-gym/examples/self_play.py bot   # the bot, for nibbles-tui's --bot
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from typing import Any

# The matrices are too small to gain from more threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

import nibbles_gym

Array = Any
Network = dict[str, Array]

WEIGHTS = "self_play.npz"
VIEW: dict[str, Any] = {"observation": "ahead", "radius": 5, "actions": "relative"}
REWARDS = {"point": 0.2, "crash": 0, "win": 1, "loss": -1}
SIDE, GAMES, TICKS, UPDATES, HIDDEN = 11, 256, 32, 600, 96
BATCH, DISCOUNT, TRACE, CLIP, ENTROPY, RATE = 1024, 0.97, 0.8, 0.2, 0.01, 2e-3


def think(network: Network, seen: Array, masks: Array) -> tuple[Array, Array, Array, Array]:
    """The inputs, the hidden layer, the chance of each action, and the value of the position."""
    inputs = seen.reshape(len(seen), -1) * np.float32(1 / 255)
    hidden = np.maximum(inputs @ network["in"] + network["bias"], 0)
    out = hidden @ network["out"]
    logits = out[:, :3] + np.float32(30) * masks
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return inputs, hidden, odds / odds.sum(axis=1, keepdims=True), out[:, 3]


def gradients(network: Network, steps: dict[str, Array]) -> Network:
    """The slope of PPO's objective: better actions, some variety, and truer values."""
    inputs, hidden, chances, values = think(network, steps["seen"], steps["masks"])
    taken = np.eye(3, dtype=np.float32)[steps["actions"]]
    gains = steps["gains"] / (steps["gains"].std() + 1e-6)
    ratios = (chances * taken).sum(axis=1) / steps["chances"]
    pull = gains * ratios * (np.sign(gains) * (ratios - 1) < CLIP)
    logs = np.log(chances + 1e-9)
    variety = chances * ((chances * logs).sum(axis=1, keepdims=True) - logs)
    policy = pull[:, None] * (taken - chances) + ENTROPY * variety
    out = np.column_stack([policy, steps["gains"] + steps["values"] - values]) / len(values)
    back = out @ network["out"].T * (hidden > 0)
    return {"in": inputs.T @ back, "bias": back.sum(axis=0), "out": hidden.T @ out}


def train() -> Network:
    rng, worms = np.random.default_rng(0), np.arange(2 * GAMES)
    envs = nibbles_gym.SelfPlay(GAMES, worms=2, size=(SIDE, SIDE), rewards=REWARDS, **VIEW)
    seen, info = envs.reset(seed=0)
    shapes = {"in": (seen[0, 0].size, HIDDEN), "bias": (HIDDEN,), "out": (HIDDEN, 4)}
    network = {name: 0.03 * rng.standard_normal(it, np.float32) for name, it in shapes.items()}
    moments = {name: np.zeros((2, *it), np.float32) for name, it in shapes.items()}
    ended = np.zeros(len(worms), bool)
    for update in range(UPDATES):
        ticks = []
        for _ in range(TICKS):
            tick = {"seen": seen.reshape(len(worms), -1), "counts": ~ended}
            tick["masks"] = info["action_mask"].reshape(-1, 3)
            *_, chances, tick["values"] = think(network, tick["seen"], tick["masks"])
            actions = (chances.cumsum(axis=1)[:, :2] < rng.random((len(worms), 1))).sum(axis=1)
            seen, rewards, terminated, truncated, info = envs.step(actions.reshape(GAMES, 2))
            # The step after an ending only restarts the game, so it does not count.
            ended = (terminated | truncated).ravel()
            tick |= {"actions": actions, "chances": chances[worms, actions], "goes_on": ~ended}
            ticks.append(tick | {"rewards": rewards.ravel().astype(np.float32)})

        later = think(network, seen.reshape(len(worms), -1), info["action_mask"].reshape(-1, 3))[3]
        gains = np.zeros_like(later)
        for tick in reversed(ticks):
            future = tick["goes_on"] * (DISCOUNT * (later + TRACE * gains))
            gains = tick["gains"] = tick["rewards"] + future - tick["values"]
            later = tick["values"]
        steps = {key: np.concatenate([tick[key] for tick in ticks]) for key in ticks[0]}
        counted = rng.permutation(np.flatnonzero(steps["counts"]))
        for batch in np.array_split(counted, len(counted) // BATCH):
            slopes = gradients(network, {key: it[batch] for key, it in steps.items()})
            for name, slope in slopes.items():  # Adam
                mean, square = moments[name]
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope + 1e-16 - square)
                network[name] += RATE * (1 - update / UPDATES) * mean / (np.sqrt(square) + 1e-6)
        if update % 50 == 0:
            print(f"{update / UPDATES:4.0%}: mean score {info['score'].mean():.1f}", flush=True)
    return network


def bot() -> None:
    network, observer = dict(np.load(WEIGHTS)), nibbles_gym.Observer(**VIEW)
    for line in sys.stdin:
        if observed := observer.observe(json.loads(line)):
            seen, info = observed
            chances = think(network, seen[None], info["action_mask"][None])[2]
            print(observer.command(chances.argmax()), flush=True)


def main() -> None:
    if os.path.exists(WEIGHTS):
        print(f"Using {WEIGHTS}. Remove it to train again.")
    else:
        start = time.perf_counter()
        np.savez(WEIGHTS, **train())
        print(f"Trained for {time.perf_counter() - start:.0f} s, into {WEIGHTS}.")
    seat = ["--size", f"{SIDE}x{SIDE}", "--bot", shlex.join([sys.executable, __file__, "bot"])]
    rank = ["tournament", "--games", "200", "--seed", "1000000", "--entrants", "greedy,bot"]
    for arguments, can_run in [(rank, True), (["--worms", "you,bot"], sys.stdin.isatty())]:
        command = ["nibbles-tui", *arguments, *seat]
        print(shlex.join(command), flush=True)
        if can_run and shutil.which("nibbles-tui"):
            subprocess.run(command, check=True)


if __name__ == "__main__":
    bot() if sys.argv[1:] == ["bot"] else main()
