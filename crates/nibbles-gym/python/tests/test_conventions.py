"""What Gymnasium's own environments can do."""

import copy
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from nibbles_gym import NibblesEnv, NibblesVectorEnv, SelfPlay

ID = "nibbles_gym:Nibbles-v0"
DUEL: dict[str, Any] = {"size": (9, 9), "opponents": ["rival"], "bonus": True, "max_hunger": 25}
MAKERS: list[Callable[[], Any]] = [
    lambda: gymnasium.wrappers.Autoreset(gymnasium.make(ID, **DUEL)),
    lambda: gymnasium.make_vec(ID, 3, threads=2, copy=False, autoreset_mode="SameStep", **DUEL),
    lambda: SelfPlay(3, worms=3, level="rooms", observation="ahead", actions="relative"),
]


def play(env: Any, ticks: int) -> tuple[Any, ...]:
    """Follows a pilot that remembers, with some moves from the action space's own generator."""
    games = env.unwrapped
    advise = games.pilot_action if isinstance(games, NibblesEnv) else games.pilot_actions
    actions = (advise("rival") if tick % 5 else env.action_space.sample() for tick in range(ticks))
    return tuple(copy.deepcopy(env.step(action)) for action in actions)


def started(make: Callable[[], Any]) -> Any:
    env = make()
    env.reset(seed=7)
    env.action_space.seed(0)
    play(env, 45)
    return env


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_carries_on_alike(make: Callable[[], Any], duplicate: Callable[[Any], Any]) -> None:
    env = started(make)
    twin = duplicate(duplicate(env))
    assert data_equivalence(play(twin, 150), play(env, 150), exact=True)
    assert data_equivalence(twin.reset(), env.reset(), exact=True)


def test_a_pickle_carries_on_in_another_process() -> None:
    envs = [started(make) for make in MAKERS]
    script = (
        "import pickle, runpy, sys; play = runpy.run_path(sys.argv[1])['play'];"
        "pickle.dump([play(env, 50) for env in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", script, __file__], input=pickle.dumps(envs), timeout=60
    )
    for theirs, env in zip(pickle.loads(output), envs, strict=True):
        assert data_equivalence(theirs, play(env, 50), exact=True)


def test_a_pickle_needs_no_level_file_and_keeps_the_replay(tmp_path: Path) -> None:
    path = tmp_path / "maze.txt"
    path.write_text("goal = 5\n1......\n..>....\n...#...\n.......\n......1\n")
    env = NibblesEnv(level=path)
    env.reset(seed=7)
    env.step(2)
    path.unlink()
    replays = []
    for each in [env, pickle.loads(pickle.dumps(env)), copy.copy(env)]:
        each.step(2)
        each.save_replay(path)
        replays.append(path.read_text())
    assert len(set(replays)) == 1


def test_a_pickle_keeps_the_order_of_a_gnome_levels_starts(tmp_path: Path) -> None:
    # The first start is the tail of a worm whose head comes after the second start.
    marks = {10: "┏━┓", 11: "┃▼┃", 12: "┃.┃......▶"}
    rows = [f"┃{marks.get(number, ''):.<90}┃" for number in range(1, 65)]
    path = tmp_path / "level.gnl"
    path.write_text("\n".join([f"┏{'━' * 90}┓", *rows, f"┗{'━' * 90}┛"]), encoding="utf-8")
    env = NibblesEnv(level=path)
    path.unlink()
    again = pickle.loads(pickle.dumps(env))
    assert np.array_equal(env.reset(seed=7)[0], again.reset(seed=7)[0])


def test_a_pickle_of_only_the_arguments_still_opens() -> None:
    env = NibblesEnv.__new__(NibblesEnv)
    env.__setstate__({"_ezpickle_args": (None,), "_ezpickle_kwargs": {"size": (7, 5)}})
    assert env.reset(seed=7)[0].shape == (4, 5, 7)


def test_an_assigned_generator_gives_the_next_seed() -> None:
    drawn = np.random.default_rng(5).integers(2**64, size=2, dtype=np.uint64).tolist()
    env, envs = NibblesEnv(), NibblesVectorEnv(2, max_episode_steps=1)
    env.reset(seed=7)
    env.np_random = np.random.default_rng(5)
    env.reset()
    assert (env.game_seed, env.np_random_seed) == (drawn[0], -1)

    envs.reset(seed=np.array([1, 2]))
    envs.np_random = np.random.default_rng(5)
    envs.step([0, 0])
    assert envs.game_seeds == [1, 2]
    envs.step([0, 0])
    assert envs.game_seeds == drawn


def test_attributes_are_those_of_sync_vector_env() -> None:
    both: list[Any] = [
        gymnasium.make_vec(ID, 2, mode, render_mode="ansi", **DUEL)
        for mode in ["vector_entry_point", "sync"]
    ]
    names = [
        "planes",
        "game_seed",
        "np_random_seed",
        "render_mode",
        "action_masks",
        "render",
        "tag",
    ]
    answers = []
    for envs in both:
        envs.reset(seed=7)
        envs.set_attr("tag", ["a", "b"])
        answer = [*map(envs.get_attr, names), envs.call("pilot_action", "greedy")]
        envs.set_attr("np_random", [np.random.default_rng(seed) for seed in [1, 2]])
        answers.append((*answer, envs.reset()))
        with pytest.raises(AttributeError, match="colour"):
            envs.get_attr("colour")
    assert data_equivalence(answers[0], answers[1], exact=True)


def test_action_masks_always_leave_a_choice() -> None:
    env = NibblesEnv(reversal="crash")
    env.reset(seed=7)
    assert env.action_masks().tolist() == [True, True, True, False]
    info = env.step(3)[4]
    assert (info["crash"], info["action_mask"].tolist()) == ("self", [0] * 4)
    assert env.action_masks().all()


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_a_crash_on_the_last_step_is_truncated_too(mode: str) -> None:
    envs = gymnasium.make_vec(ID, 1, mode, max_episode_steps=10)
    envs.reset(seed=7)
    _, _, terminated, truncated, info = [envs.step(np.ones(1, int)) for _ in range(10)][-1]
    assert (terminated[0], truncated[0], info["outcome"][0], info["crash"][0]) == (1, 1, -1, "wall")


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
def test_close_ends_the_threads() -> None:
    before = set(Path("/proc/self/task").iterdir())
    envs = NibblesVectorEnv(4, threads=3)
    threads = set(Path("/proc/self/task").iterdir()) - before
    envs.close()
    assert len(threads) == 3
    assert not any(is_running(thread) for thread in threads)


def is_running(thread: Path) -> bool:
    """A thread that has been joined may stay listed for a moment, with the flag PF_EXITING."""
    try:
        return not int((thread / "stat").read_text().rpartition(")")[2].split()[6]) & 4
    except OSError:
        return False


def test_a_win_in_which_both_crash_is_told_and_can_be_paid() -> None:
    rewards = {"point": 0, "crash": 0, "win": 1, "loss": -1}
    envs: Any = gymnasium.make_vec(ID, 50, size=(7, 7), opponents=["greedy"], rewards=rewards)
    envs.reset(seed=7)
    endings = set()
    for _ in range(100):
        _, paid, terminated, _, info = envs.step(envs.pilot_actions("greedy"))
        assert paid.tolist() == info["outcome"].tolist()
        endings |= set(zip(paid[terminated], info["crash"][terminated], strict=True))
    assert endings >= {(1, "worm"), (1, None), (0, "worm"), (-1, "worm"), (-1, "wall")}


@pytest.mark.parametrize(
    ("rewards", "paid_for_it"), [({}, -1), ({"win": 3}, 2), ({"win": 3, "crash": -1}, 2)]
)
def test_a_reward_pays_the_same_by_default_as_spelt_out(rewards: Any, paid_for_it: int) -> None:
    envs: Any = gymnasium.make_vec(ID, 50, size=(7, 7), opponents=["greedy"], rewards=rewards)
    envs.reset(seed=7)
    seen = set()
    for _ in range(100):
        _, paid, _, _, info = envs.step(envs.pilot_actions("greedy"))
        seen |= set(paid[(info["outcome"] == 1) & (info["crash"] == "worm")])
    assert seen == {paid_for_it}
