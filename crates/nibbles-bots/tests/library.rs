//! What only a program that uses the library meets. `nibbles-tui`'s tests try the bots' every slip.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use nibbles_bots::{Contest, Entrant, Error, Notice};
use nibbles_core::{Arena, Rules};
use nibbles_pilot::{PilotKind, Tournament, Trial};

const PILOTS: [PilotKind; 2] = [PilotKind::Greedy, PilotKind::Rival];

fn duel() -> Rules {
    Rules::new(Arena::open(7, 7).unwrap(), 2).unwrap()
}

#[test]
fn a_stopped_tournament_resumes_to_the_standings_of_one_played_game_by_game() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Arc::new(AtomicBool::new(false)));
    let contest = Contest::new(&duel(), PILOTS.map(Entrant::Pilot), 10).resuming(folder.path());
    let stoppable = contest.clone().with_threads(1).with_stop_flag(Arc::clone(&stop));
    let part = stoppable
        .tournament(|notice| {
            stop.store(matches!(notice, Notice::Progress { played: 5, .. }), Relaxed)
        })
        .unwrap();
    assert_eq!((part.played, part.games), (5, 20));

    let whole = contest.with_threads(3).tournament(|_| {}).unwrap();
    let plain = Tournament::new(&Trial::new(&duel()), 2, part.first_seed, 10).unwrap();
    assert_eq!(whole.totals, plain.play(|entrant| PILOTS[entrant].pilot()).with_names(PILOTS));
}

#[test]
fn a_contest_that_cannot_be_played_is_refused_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let alone = Contest::new(&duel(), [Entrant::Pilot(PilotKind::Greedy)], 1);
    let alone = alone.with_recording(folder.path());
    assert!(matches!(alone.simulate(|_| {}), Err(Error::Entrants(2))));
    assert!(matches!(alone.tournament(|_| {}), Err(Error::Tournament(_))));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
fn a_thinker_answers_until_its_bot_fails_and_starts_it_again_for_the_next_game() {
    use nibbles_bots::{Bot, Thinker};
    use nibbles_core::{Direction, Game};

    let bot = Bot::new("sh -c 'read state; echo up; read state; echo oops'").unwrap();
    let (sender, answers) = std::sync::mpsc::channel();
    let thinker = Thinker::start(&bot, true, move |_, answer| drop(sender.send(answer))).unwrap();
    let ask = |game| {
        let (board, time) = (Game::classic(7).board().clone(), std::time::Duration::ZERO);
        thinker
            .ask(nibbles_play::Question { bot: 0, worm: 0, game, seed: None, board, time }.into());
        answers.recv().unwrap()
    };
    assert_eq!(ask(1), Ok(Direction::Up.into()));
    assert!(ask(1).unwrap_err().contains(r#"answered nonsense: "oops""#));
    assert_eq!(ask(2), Ok(Direction::Up.into()));
}
