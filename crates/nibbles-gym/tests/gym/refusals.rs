//! What is refused, in what words, and that nothing changes.

use nibbles_core::{Arena, Rules};
use nibbles_gym::{Actions, Batch, Buffers, Observation, Rewards, Task};

use crate::Output;

#[test]
fn an_impossible_batch_is_not_made() {
    let refusal = |task: Task, games| Batch::new(&task, games, 7).unwrap_err().to_string();
    let open =
        |side, worms| Task::new(&Rules::new(Arena::open(side, side).unwrap(), worms).unwrap());
    assert!(refusal(Task::default(), 0).ends_with("1 to 1048576 games, not 0"));
    assert!(refusal(open(250, 1), 20_000).ends_with("1 to 13743 games, not 20000"));
    let against_master = open(9, 2).with_opponents(&[nibbles_pilot::PilotKind::Master]);
    assert!(refusal(against_master, 32_768).ends_with("1 to 4093 games, not 32768"));
    assert!(refusal(open(9, 3), 1).ends_with("after the first: 2, not 0"));
    for radius in [0, 51, usize::MAX] {
        let task = Task::default().with_observation(Observation::Window(radius));
        assert!(refusal(task, 1).ends_with(&format!("1 to 50, not {radius}")));
    }
    let mut rewards = Rewards::default();
    rewards.win = f64::NAN;
    assert!(refusal(Task::default().with_rewards(rewards), 1).contains("finite"));
}

#[test]
fn a_refused_step_changes_nothing() {
    let mut batch = Batch::new(&Task::default().with_actions(Actions::Relative), 2, 7).unwrap();
    let before = Output::of(&batch, Actions::Relative);
    let mut output = before.clone();
    let mut refusal = |actions: &[i64], buffers: Buffers<'_>| {
        batch.step(actions, buffers).unwrap_err().to_string()
    };
    assert_eq!(refusal(&[0, 3], output.buffers()), "an action is 0 to 2, not 3 (in game 1)");
    assert_eq!(refusal(&[-1, 0], output.buffers()), "an action is 0 to 2, not -1 (in game 0)");
    assert_eq!(refusal(&[0], output.buffers()), "the actions must have a length of 2, not 1");
    assert!(refusal(&[0, 0], output.buffers().observations(&mut [])).ends_with("2888, not 0"));
    assert!(refusal(&[0, 0], output.buffers().masks(&mut [false; 8])).ends_with("6, not 8"));
    assert!(refusal(&[0, 0], output.buffers().rewards(&mut [0.0])).contains("rewards"));
    assert!(refusal(&[0, 0], output.buffers().terminated(&mut [])).contains("terminated"));
    assert!(refusal(&[0, 0], output.buffers().truncated(&mut [])).contains("truncated"));
    assert!(batch.observe(output.buffers().scores(&mut [0; 3])).is_err());
    assert_eq!(batch.reset_game(2, None).unwrap_err().to_string(), "the batch has no game 2");
    assert_eq!([&output, &Output::of(&batch, Actions::Relative)], [&before; 2]);
}
