//! An earlier run of the same game, to race.

use alloc::string::String;

use nibbles_core::{Game, Playback, Worm};

use crate::{Round, Save, Seat, Setup};

/// An earlier run from the same rules and seed, which keeps step with a game and touches nothing.
///
/// ```
/// use nibbles_core::{Direction, Point, Recorder, Rules};
/// use nibbles_play::{Ghost, Pace, Round, Save};
///
/// let mut earlier = Recorder::new(&Rules::classic(), 7);
/// while earlier.step(Direction::Up).is_ok() {}
///
/// let mut ghost = Ghost::new(Save::of_replay(earlier.into_replay(), Pace::default())).unwrap();
/// let mut round = Round::new(ghost.setup(), ghost.seed());
/// round.tick()?;
/// assert!(ghost.follow(&round));
/// assert_eq!(ghost.worm().unwrap().head(), Point::new(0, 1));
/// # Ok::<(), nibbles_core::StepError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ghost {
    setup: Setup,
    playback: Playback,
    worm: usize,
    name: Option<String>,
    lead: i64,
    has_ended: bool,
}

impl Ghost {
    /// The ghost of a game's first person, or else of its first worm. There is none of a game that
    /// began from a given position, since that cannot be played again from its seed.
    pub fn new(save: Save) -> Option<Self> {
        let (name, Save { setup, replay, .. }) = (save.name().map(String::from), save);
        let is_standard = *replay.start() == Game::new(setup.rules(), replay.start().seed());
        let worm = setup.people().next().unwrap_or(0);
        is_standard.then(|| Self {
            setup,
            playback: Playback::new(replay),
            worm,
            name,
            lead: 0,
            has_ended: false,
        })
    }

    /// A game in which to race it: a person has its worm, and pilots have any others. It is
    /// outside any match, day or campaign.
    pub fn setup(&self) -> Setup {
        let seat = |(worm, &seat)| match seat {
            _ if worm == self.worm => Seat::You,
            Seat::Pilot(_) => seat,
            _ => Seat::Pilot(self.setup.stand_in()),
        };
        let seats: alloc::vec::Vec<Seat> =
            self.setup.seats().iter().enumerate().map(seat).collect();
        self.setup.by_itself().with_seats(&seats).expect("there is a seat for each seat")
    }

    /// The seed of that game.
    pub fn seed(&self) -> u64 {
        self.playback.game().seed()
    }

    /// The name of its player, if they gave one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The score with which its run ends.
    pub fn final_score(&self) -> u32 {
        self.playback.replay().end().board().worm(self.worm).map_or(0, Worm::score)
    }

    /// Moves the ghost to the round's tick. Returns false, and changes nothing, if the round began
    /// from a different start or seed.
    pub fn follow(&mut self, round: &Round) -> bool {
        if round.replay().start() != self.playback.replay().start() {
            return false;
        }
        self.playback.seek(round.board().ticks());
        let [own, its] = [round.board(), self.playback.game().board()]
            .map(|board| board.worm(self.worm).map_or(0, Worm::score));
        self.lead = i64::from(own) - i64::from(its);
        self.has_ended = round.board().ticks() > self.playback.replay().ticks();
        true
    }

    /// Its worm, until its run ends.
    pub fn worm(&self) -> Option<Worm<'_>> {
        self.playback
            .game()
            .board()
            .worm(self.worm)
            .filter(|worm| worm.is_alive() && !self.has_ended)
    }

    /// The player's score minus the ghost's at this tick. Once the ghost's run has ended, its final
    /// score is used.
    pub fn lead(&self) -> i64 {
        self.lead
    }
}
