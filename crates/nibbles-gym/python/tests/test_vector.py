"""The native vector environment, against Gymnasium's own."""

import multiprocessing
from copy import deepcopy
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

from nibbles_gym import NibblesVectorEnv

ID = "nibbles_gym:Nibbles-v0"
GAMES = 5
SMALL: dict[str, Any] = {"size": (7, 7), "opponents": ["greedy"], "foods": 4, "max_hunger": 6}


def assert_same(ours: Any, theirs: Any) -> None:
    assert data_equivalence(ours, theirs, exact=True), (ours, theirs)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("native", [{}, {"threads": 2, "copy": False}])
def test_it_gives_what_sync_vector_env_gives(mode: AutoresetMode, native: dict[str, Any]) -> None:
    ours = gymnasium.make_vec(ID, GAMES, autoreset_mode=mode, render_mode="ansi", **native, **SMALL)
    theirs = gymnasium.make_vec(
        ID, GAMES, "sync", {"autoreset_mode": mode}, render_mode="ansi", **SMALL
    )
    assert isinstance(ours, NibblesVectorEnv)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    assert_same(ours.reset(seed=7), theirs.reset(seed=7))
    ours.action_space.seed(0)
    endings = np.zeros(2)
    for _ in range(200):
        actions = ours.action_space.sample()
        step = ours.step(actions)
        assert_same(step, theirs.step(actions))
        assert ours.render() == theirs.render()
        endings += [step[2].sum(), step[3].sum()]
        if mode is AutoresetMode.DISABLED and (ended := step[2] | step[3]).any():
            with pytest.raises(ResetNeeded):
                ours.step(actions)
            assert_same(*(envs.reset(options={"reset_mask": ended}) for envs in [ours, theirs]))
    assert endings.all()
    seeds: Any = [3, None, 1, None, 2]
    assert_same(ours.reset(seed=seeds), theirs.reset(seed=seeds))


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_what_was_handed_out_stays_as_it_was(mode: AutoresetMode) -> None:
    envs = NibblesVectorEnv(GAMES, autoreset_mode=mode, **SMALL)
    kept: list[Any] = [envs.reset(seed=7)]
    copies = deepcopy(kept)
    for step in range(30):
        kept.append(envs.step([step % 3] * GAMES))
        copies.append(deepcopy(kept[-1]))
    assert_same(tuple(kept), tuple(copies))


def test_observations_are_reused_on_request() -> None:
    envs = NibblesVectorEnv(GAMES, copy=False)
    assert envs.reset(seed=7)[0] is envs.step([0] * GAMES)[0]


def test_the_usual_wrappers_work() -> None:
    envs = gymnasium.make_vec(ID, GAMES, observation="window", max_episode_steps=3)
    envs = wrappers.NormalizeObservation(wrappers.FlattenObservation(envs))
    envs = wrappers.NormalizeReward(wrappers.RecordEpisodeStatistics(envs))
    envs.reset(seed=7)
    observations, _, _, truncated, info = [envs.step(np.ones(GAMES, int)) for _ in range(3)][-1]
    assert observations.shape == (GAMES, 4 * 121)
    assert truncated.all()
    assert info["episode"]["l"].tolist() == [3] * GAMES


def test_info_can_be_a_list() -> None:
    # Not above, since in Gymnasium 1.1.0 this wrapper fails on the statistics of any environment.
    _, infos = wrappers.DictInfoToList(gymnasium.make_vec(ID, GAMES)).reset(seed=7)
    assert [(info["score"], info["crash"]) for info in infos] == [(0, None)] * GAMES


def test_pilots_and_replays(tmp_path: Path) -> None:
    envs, path = NibblesVectorEnv(2, record=True), tmp_path / "game.nibbles"
    envs.reset(seed=2**64 - 1)
    assert envs.game_seeds == [2**64 - 1, 0]
    infos = [envs.step(envs.pilot_actions("greedy"))[4] for _ in range(100)]
    assert (infos[-1]["score"] > 3).all()
    envs.save_replay(path, 1)
    assert "seed 0" in path.read_text().splitlines()
    with pytest.raises(IndexError, match="0 to 1, not 2"):
        envs.save_replay(path, 2)

    envs = NibblesVectorEnv(2)
    envs.reset()
    with pytest.raises(ValueError, match="record=True"):
        envs.save_replay(path)


def test_the_episode_that_a_step_ends_is_saved_in_every_mode(tmp_path: Path) -> None:
    for mode in AutoresetMode:
        envs, path = NibblesVectorEnv(1, record=True, autoreset_mode=mode), tmp_path / mode.name
        envs.reset(seed=7)
        while not envs.step([1])[2].all():
            pass
        envs.save_replay(path)
        assert {"seed 7", "ticks 10", "status over"} <= set(path.read_text().splitlines()), mode
        envs.reset(seed=8)
        envs.save_replay(path, replace=True)
        assert "seed 8" in path.read_text().splitlines()


def test_a_replay_replaces_only_the_start_of_its_own_episode(tmp_path: Path) -> None:
    envs, path, notes = NibblesVectorEnv(2, record=True), tmp_path / "game", tmp_path / "notes"
    envs.reset(seed=7)
    notes.write_text("mine")
    for _ in range(2):
        envs.step([0, 0])
        envs.save_replay(path, 0)
    for taken in [path, notes]:
        with pytest.raises(FileExistsError, match="replace=True"):
            envs.save_replay(taken, 1)
    assert {"seed 7", "ticks 2"} <= set(path.read_text().splitlines())
    assert notes.read_text() == "mine"


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_batch_with_threads_plays_on_after_a_fork() -> None:
    envs, context = NibblesVectorEnv(4, threads=2), multiprocessing.get_context("fork")
    envs.reset(seed=7)
    results = context.Queue()
    child = context.Process(target=lambda: results.put(envs.step([0] * 4)[0]), daemon=True)
    child.start()
    assert_same(results.get(timeout=30), envs.step([0] * 4)[0])
    child.join()


def test_a_limit_of_minus_one_is_no_limit() -> None:
    envs = gymnasium.make_vec(ID, 1, max_episode_steps=-1, wrap=True)
    envs.reset(seed=7)
    assert not any(envs.step([1])[3].any() for _ in range(50))


@pytest.mark.parametrize("actions", [[0, 1], np.array([0, 1], np.uint8), np.array([0, 9, 1])[::2]])
def test_actions_come_in_any_form(actions: Any) -> None:
    envs = NibblesVectorEnv(2, observation="window")
    envs.reset(seed=7)
    assert envs.step(actions)[0][:, envs.planes.index("heading"), 5, 5].tolist() == [63, 127]


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("step", {"actions": [0, 4]}, r"0 to 3, not 4 \(in game 1\)"),
        ("step", {"actions": [[0, 1]]}, r"shape \(2,\), not \(1, 2\)"),
        ("step", {"actions": [0.0, 1.0]}, "a whole number, not float64"),
        ("reset", {"seed": [1]}, "2 seeds, not 1"),
        ("reset", {"seed": [1, -1]}, "a seed is"),
        ("reset", {"options": {"reset_mask": [1, 0]}}, "2 booleans"),
        ("reset", {"options": {"level": "rooms"}}, "the only option"),
        ("pilot_actions", {"pilot": "ace"}, "no pilot called"),
    ],
)
def test_a_wrong_call_changes_nothing(method: str, arguments: dict[str, Any], message: str) -> None:
    envs = NibblesVectorEnv(2, render_mode="ansi")
    envs.reset(seed=7)
    before = envs.render()
    with pytest.raises((TypeError, ValueError), match=message):
        getattr(envs, method)(**arguments)
    assert envs.render() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"num_envs": 10**9}, "1 to 1048576 games"),
        ({"threads": 0}, "1 to 256, not 0"),
        ({"autoreset_mode": "later"}, "NextStep"),
    ],
)
def test_a_wrong_option_is_named(options: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        NibblesVectorEnv(**options)


def test_actions_may_lie_anywhere_in_memory() -> None:
    envs = gymnasium.make_vec(ID, num_envs=4)
    misaligned = np.frombuffer(bytes(33), np.int64, offset=1)
    seen = []
    for actions in [np.zeros(4, np.int64), np.zeros(8, np.int64)[::2], misaligned]:
        envs.reset(seed=7)
        seen.append(envs.step(actions)[0].tobytes())
    assert len(set(seen)) == 1
