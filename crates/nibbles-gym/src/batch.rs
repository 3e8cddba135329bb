//! Many games, stepped together.

use core::fmt;

use nibbles_core::{Game, Replay};
use nibbles_pilot::PilotKind;

use crate::{
    BatchError, Buffers, Plane, Task, buffers::Layout, episode::Episode, error::check_length,
    painter::Painter,
};

/// The games that go through each stage of a step together, while they are in the cache.
const BLOCK: usize = 32;
/// What the boards and opponents, or the observations, of a batch may come to.
const MAX_BYTES: u64 = 1 << 32;
/// Each game counts as at least this many bytes toward `MAX_BYTES`, which limits a batch to 2²⁰
/// games.
const MIN_GAME_BYTES: usize = 1 << 12;

/// Games of one [`Task`], each of which is exactly what its seed and its actions give alone.
///
/// The step that ends an episode shows its last position. The next step ignores that game's action
/// and restarts it, with a reward of 0. Its new seed is the first output of SplitMix64 from the old.
///
/// A clone carries on exactly as the original does.
#[derive(Clone)]
pub struct Batch {
    pub(crate) task: Task,
    layout: Layout,
    pub(crate) episodes: Vec<Episode>,
}

impl Batch {
    /// This many games, on the seeds `seed`, `seed + 1` and so on.
    ///
    /// # Errors
    ///
    /// If the task's opponents, radius or rewards are not possible. If there are no games, more
    /// than 2²⁰, or so many that their boards and opponents, or their observations, would pass 4 GiB.
    pub fn new(task: &Task, games: usize, seed: u64) -> Result<Self, BatchError> {
        let (given, needed) = (task.opponents.len(), task.rules.worms() - task.learners());
        if given != needed {
            return Err(BatchError::Opponents { given, needed });
        }
        if !task.rewards.are_finite() {
            return Err(BatchError::Reward);
        }
        let painter = Painter::new(&task.rules, task.observation)?;
        let observation_len = task.learners() * painter.observation_len();
        let points = task.rules.arena().width() * task.rules.arena().height();
        let pilots: usize = task.opponents.iter().map(|&kind| pilot_bytes(kind, points)).sum();
        // A board has a byte for each point, and each worm's trail four.
        let board = points * (1 + 4 * task.rules.worms());
        let game_bytes = observation_len.max(board + pilots).max(MIN_GAME_BYTES);
        let most = (MAX_BYTES / game_bytes as u64) as usize;
        if !(1..=most).contains(&games) {
            return Err(BatchError::Games { given: games, most });
        }
        // The games are made first, so that their boards lie together in memory.
        let new_game = |game| Game::new(&task.rules, seed.wrapping_add(game));
        let games: Vec<Game> = (0..games as u64).map(new_game).collect();
        let episodes = games.into_iter().map(|game| Episode::new(task, game));
        let layout = Layout { painter, actions: task.actions, learners: task.learners() };
        Ok(Self { task: task.clone(), layout, episodes: episodes.collect() })
    }

    /// Starts every game again, on the seeds `seed`, `seed + 1` and so on.
    pub fn reset(&mut self, seed: u64) {
        for (episode, game) in self.episodes.iter_mut().zip(0..) {
            episode.restart(&self.task, Some(seed.wrapping_add(game)));
        }
    }

    /// Starts one game again at once, on this seed or else on the one that it would have had next.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn reset_game(&mut self, game: usize, seed: Option<u64>) -> Result<(), BatchError> {
        self.episodes.get_mut(game).ok_or(BatchError::NoSuchGame(game))?.restart(&self.task, seed);
        Ok(())
    }

    /// Writes how the games stand, as after a reset, and plays nothing.
    ///
    /// # Errors
    ///
    /// If a buffer has the wrong length.
    pub fn observe(&self, mut buffers: Buffers<'_>) -> Result<(), BatchError> {
        buffers.check(self.episodes.len(), &self.layout)?;
        for block in self.episodes.chunks(BLOCK) {
            buffers.split_off(block.len(), &self.layout).write(block, &self.layout);
        }
        Ok(())
    }

    /// Plays one action for each learner of each game, and writes what came of it. It allocates
    /// nothing, unless the task has opponents or is recorded.
    ///
    /// # Errors
    ///
    /// If an action is out of range, or a slice has the wrong length.
    pub fn step<A>(&mut self, actions: &[A], buffers: Buffers<'_>) -> Result<(), BatchError>
    where
        A: Copy + Into<i64> + Sync,
    {
        self.step_shared(1, actions, buffers)
    }

    /// [`step`](Self::step), with the same results, shared among the threads of the current `rayon`
    /// pool. Call it from inside the pool: from outside, `rayon` allocates now and then.
    ///
    /// # Errors
    ///
    /// As for `step`.
    pub fn par_step<A>(&mut self, actions: &[A], buffers: Buffers<'_>) -> Result<(), BatchError>
    where
        A: Copy + Into<i64> + Sync,
    {
        self.step_shared(rayon::current_num_threads(), actions, buffers)
    }

    fn step_shared<A: Copy + Into<i64> + Sync>(
        &mut self,
        threads: usize,
        actions: &[A],
        buffers: Buffers<'_>,
    ) -> Result<(), BatchError> {
        check_length("actions", actions.len(), self.episodes.len() * self.layout.learners)?;
        buffers.check(self.episodes.len(), &self.layout)?;
        let last = self.task.actions.count() as i64 - 1;
        let is_wrong = |&action: &A| !(0..=last).contains(&action.into());
        // A fold has no early exit, so the usual case is a few vector instructions.
        if actions.iter().fold(false, |found, action| found | is_wrong(action)) {
            let place = actions.iter().position(is_wrong).unwrap_or_default();
            let (game, given) = (place / self.layout.learners, actions[place].into());
            return Err(BatchError::Action { game, given, last });
        }
        play(&self.task, &self.layout, threads, &mut self.episodes, actions, buffers);
        Ok(())
    }

    /// The action that a pilot would take for each learner, to learn from. The pilot stays with a
    /// game until it restarts, and asking changes no game.
    pub fn pilot_actions(&mut self, pilot: PilotKind) -> Vec<u8> {
        let mut actions = Vec::new();
        for episode in &mut self.episodes {
            let worms = 0..self.layout.learners;
            actions.extend(worms.map(|worm| episode.pilot_action(&self.task, pilot, worm)));
        }
        actions
    }

    /// The games as they stand.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &Game> + Clone {
        self.episodes.iter().map(|episode| &episode.game)
    }

    /// A game's episode so far, if there is such a game and the task
    /// [is recorded](Task::with_recording).
    pub fn replay(&self, game: usize) -> Option<&Replay> {
        self.episodes.get(game)?.replay()
    }

    /// The planes of an observation, in order.
    pub fn planes(&self) -> &[Plane] {
        self.layout.painter.planes()
    }

    /// The planes, rows and columns of one observation.
    pub fn shape(&self) -> [usize; 3] {
        self.layout.painter.shape()
    }

    /// The bytes of one observation.
    pub fn observation_len(&self) -> usize {
        self.layout.painter.observation_len()
    }
}

/// About what an opponent holds to think with, in an arena of this many points.
fn pilot_bytes(kind: PilotKind, points: usize) -> usize {
    if kind == PilotKind::Master { 1 << 20 } else { 40 * points }
}

/// Halves the work until each thread has a share.
fn play<A: Copy + Into<i64> + Sync>(
    task: &Task,
    layout: &Layout,
    threads: usize,
    episodes: &mut [Episode],
    actions: &[A],
    mut buffers: Buffers<'_>,
) {
    if threads > 1 && episodes.len() > 1 {
        let games = episodes.len() * (threads / 2) / threads;
        let ((first, rest), front) =
            (episodes.split_at_mut(games), buffers.split_off(games, layout));
        let (first_actions, other_actions) = actions.split_at(games * layout.learners);
        rayon::join(
            || play(task, layout, threads / 2, first, first_actions, front),
            || play(task, layout, threads - threads / 2, rest, other_actions, buffers),
        );
        return;
    }
    let step = [step::<1, A>, step::<2, A>, step::<3, A>, step::<4, A>][task.rules.worms() - 1];
    for (block, actions) in episodes.chunks_mut(BLOCK).zip(actions.chunks(BLOCK * layout.learners))
    {
        step(task, block, actions);
        buffers.split_off(block.len(), layout).write(block, layout);
    }
}

/// With a fixed number of worms, the loops over them unroll.
fn step<const N: usize, A: Copy + Into<i64>>(task: &Task, block: &mut [Episode], actions: &[A]) {
    let learners = if task.is_self_play { N } else { 1 };
    for (episode, actions) in block.iter_mut().zip(actions.chunks_exact(learners)) {
        episode.step::<N>(task, actions);
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = self.episodes.len();
        f.debug_struct("Batch").field("task", &self.task).field("games", &games).finish()
    }
}
