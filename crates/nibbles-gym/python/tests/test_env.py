"""The single environment."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from nibbles_gym import NibblesEnv

ID = "nibbles_gym:Nibbles-v0"
TWISTS = {"foods": 3, "growth": 2, "bonus": True, "goal": 9, "wrap": True, "reversal": "crash"}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"size": (19, 19), "observation": "planes", "actions": "absolute", "render_mode": "ansi"},
        {"observation": "window", "actions": "relative", "render_mode": "rgb_array"},
        {"observation": "ahead", "radius": 3, "actions": "relative"},
        {"level": "rooms", "opponents": ["greedy", "rival"], **TWISTS},
    ],
)
def test_gymnasium_finds_no_fault(options: dict[str, Any]) -> None:
    check_env(gymnasium.make(ID, **options).unwrapped)


def test_seed_7_is_the_engines_seed_7() -> None:
    env = NibblesEnv()
    observation, info = env.reset(seed=7)
    assert np.argwhere(observation[env.planes.index("food")]).tolist() == [[3, 5]]
    assert (info["action_mask"].tolist(), info["score"], env.game_seed) == ([1, 1, 1, 0], 0, 7)
    assert env.action_space.sample(info["action_mask"]) != 3

    steps = [env.step(action)[1:4] for action in [0] * 6 + [3] * 10]
    assert steps[9] == (1, False, False)
    assert steps[-1] == (-1, True, False)
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_without_a_seed_games_differ() -> None:
    first, second = NibblesEnv(), NibblesEnv()
    with pytest.raises(ResetNeeded):
        first.step(0)
    first.reset()
    second.reset()
    assert first.game_seed != second.game_seed


def test_hunger_truncates_and_rewards_can_be_set() -> None:
    env = NibblesEnv(max_hunger=2, rewards={"step": -0.01})
    env.reset(seed=7)
    assert [env.step(1)[1:4] for _ in range(2)] == [(-0.01, False, False), (-0.01, False, True)]


def test_hunger_can_be_lifted() -> None:
    env = NibblesEnv(max_hunger=None)
    env.reset(seed=7)
    assert not any(env.step(tick % 4)[3] for tick in range(2000))


def test_a_goal_of_none_lifts_that_of_a_level(tmp_path: Path) -> None:
    path = tmp_path / "race.txt"
    path.write_text("goal = 3\n.....\n.....\n..>..\n.....\n.....\n")
    assert "goal" in NibblesEnv(level=path).planes
    assert "goal" not in NibblesEnv(level=path, goal=None).planes


def test_an_option_wins_over_a_level(tmp_path: Path) -> None:
    path = tmp_path / "maze.txt"
    path.write_text("foods = 3\ngoal = 5\n1......\n..>....\n...#...\n.......\n......1\n")
    for env, foods in [(NibblesEnv(level=path), 3), (NibblesEnv(level=str(path), foods=2), 2)]:
        observation, _ = env.reset(seed=7)
        assert env.planes == ("walls", "body", "heading", "food", "portals", "goal")
        assert observation.shape == (6, 5, 7)
        assert np.count_nonzero(observation[3]) == foods


def test_frames_show_the_board() -> None:
    text, image = (NibblesEnv(mode, size=(7, 5)) for mode in ["ansi", "rgb_array"])
    text.reset(seed=7)
    image.reset(seed=7)
    assert text.render().splitlines()[3] == "#.oo@...#"
    frame = image.render()
    assert frame.shape == (7 * 16, 9 * 16, 3)
    pairs = set(
        zip(
            "".join(text.render().split()),
            map(tuple, frame[::16, ::16].reshape(-1, 3)),
            strict=True,
        )
    )
    assert len(pairs) == len({colour for _, colour in pairs}) == len("#.o@*")


def test_a_pilot_fills_the_board_and_the_replay_says_so(tmp_path: Path) -> None:
    env = NibblesEnv(size=(6, 6), actions="relative")
    _, info = env.reset(seed=7)
    terminated = False
    while not terminated:
        _, _, terminated, _, info = env.step(env.pilot_action("perfect"))
    assert info["score"] == 33
    env.save_replay(tmp_path / "game.nibbles")
    lines = (tmp_path / "game.nibbles").read_text().splitlines()
    assert lines[0] == "nibbles replay 1"
    assert "seed 7" in lines
    assert any("won" in line for line in lines)


def test_the_usual_wrappers_work() -> None:
    env = gymnasium.make(ID, observation="window", render_mode="ansi_list", max_episode_steps=3)
    env = wrappers.FlattenObservation(wrappers.FrameStackObservation(env, 2))
    env = wrappers.Autoreset(wrappers.RecordEpisodeStatistics(wrappers.NormalizeObservation(env)))
    env.reset(seed=7)
    observation, _, _, truncated, info = [env.step(1) for _ in range(3)][-1]
    assert (observation.shape, truncated, info["episode"]["l"]) == ((2 * 4 * 121,), True, 3)
    assert len(env.render() or []) == 4
    assert env.step(1)[1:4] == (0, False, False)


@pytest.mark.parametrize("action", [4, -1, 256, 2**64 - 1, 2**70, 1.0, True, "up", None, [1]])
def test_a_wrong_action_changes_nothing(action: Any) -> None:
    env = NibblesEnv("ansi")
    env.reset(seed=7)
    before = env.render()
    with pytest.raises((TypeError, ValueError), match="action"):
        env.step(action)
    assert env.render() == before


@pytest.mark.parametrize(
    "arguments", [{"seed": -1}, {"seed": 2**64}, {"seed": 1.5}, {"seed": 1, "options": {"x": 1}}]
)
def test_a_wrong_reset_changes_nothing(arguments: dict[str, Any]) -> None:
    env = NibblesEnv()
    env.reset(seed=7)
    with pytest.raises(ValueError, match=r"a seed is|no options"):
        env.reset(**arguments)
    assert env.game_seed == env.np_random_seed == 7


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 19}, r"size is \(width, height\).*not 19"),
        ({"size": (4, 19)}, "5 to 250"),
        ({"size": (9, 9), "level": "rooms"}, "a level has its own size: leave out `size`"),
        ({"level": "nowhere"}, "nowhere: this is not a file, a stage"),
        ({"level": __file__}, r"test_env.py: line \d"),
        ({"foods": -1}, "`foods` is a whole number from 1 to 32, not -1"),
        ({"growth": 10}, "1 to 9"),
        ({"wrap": 2}, "`wrap` is no or yes, not 2"),
        ({"foods": True}, "not True"),
        ({"observation": "pixels"}, "'window' or 'ahead', not 'pixels'"),
        ({"radius": 3}, "needs observation='window'"),
        ({"opponents": "rival"}, "a list of pilots' names"),
        ({"opponents": ["ace"]}, "no pilot called"),
        ({"opponents": ["rival"] * 4}, "1 to 4 worms"),
        ({"max_hunger": 0}, "max_hunger is a whole number from 1 up, not 0"),
        ({"rewards": {"food": 1}}, "no reward called 'food': try point"),
        ({"render_mode": "human"}, "render_mode is one of"),
        ({"num_envs": 2}, "make_vec"),
        ({"colour": 1}, "no option called 'colour': try "),
    ],
)
def test_a_wrong_option_is_named(options: dict[str, Any], message: str) -> None:
    with pytest.raises((TypeError, ValueError, FileNotFoundError), match=message):
        NibblesEnv(**options)


def test_what_a_level_file_does_not_use_gets_a_warning() -> None:
    with pytest.warns(UserWarning, match='line 1: "goal = 5" is not used'):
        NibblesEnv(level=b"goal = 5\ngoal = 9\n..>..\n" + b".....\n" * 4)


def test_a_stage_is_known_by_its_name_and_its_goal_can_be_lifted() -> None:
    assert "goal" in NibblesEnv(level="boulder").planes
    assert "goal" not in NibblesEnv(level="boulder", goal=None).planes
