//! A history adds up only what belongs together.

use mud_core::{Game, Rules, Tally, odds};
use mud_play::{History, NewBest, Options, Sample, Session};

use crate::session::{header, play};

/// A record of one round, unless `settings` says otherwise. Its throws are separated by spaces.
pub fn game(settings: &str, names: &[&str], throws: &str) -> Session {
    let goal = if settings.contains("rounds") { "" } else { "rounds 1" };
    let players: String = names.iter().map(|name| format!("player {name}\n")).collect();
    let throws = throws.replace(' ', "\n");
    format!("mud-record 1\n{goal}\n{settings}\n{players}throws\n{throws}").parse().unwrap()
}

pub fn history(games: &[Session]) -> History {
    let mut history = History::default();
    games.iter().for_each(|game| history.add(game));
    history
}

/// Each person's name, games, wins, best turn and best total, under each set of rules.
fn rows(history: &History) -> Vec<Vec<String>> {
    let row = |it: &mud_play::Results| {
        format!("{} {} {} {} {}", it.name, it.games, it.wins, it.best_turn, it.best_total)
    };
    history.by_rules().iter().map(|figures| figures.players.iter().map(row).collect()).collect()
}

#[test]
fn only_what_stands_is_counted() {
    let history = history(&[game("", &["Ann", "Bo"], "66666 undo 11111 22222 55555")]);
    assert_eq!(rows(&history), [["Ann 1 1 5 5", "Bo 1 0 0 0"]]);
    assert_eq!(history.by_rules()[0].turns, [1, 0, 0, 0, 0, 1]);
    assert_eq!(history.faces(), [5, 5, 0, 0, 5, 0]);
    assert_eq!(history.chance_if_fair(), None, "15 faces are too few");
}

#[test]
fn drawn_dice_do_not_hide_loaded_ones() {
    let rules = Rules::builder().players(6).build().unwrap();
    let mut session = Session::new(header(&rules, 7), Options::real_dice([0])).unwrap();
    for faces in [[6, 6, 6, 1, 3], [6, 6, 6, 4, 1], [6, 6, 6, 3, 4]].repeat(2) {
        session.throw(&faces).unwrap();
    }
    session.throw(&[2, 5, 2, 5, 2]).unwrap();
    while session.draw().is_some() {}
    let history = history(&[session]);
    assert_eq!(history.faces(), [4, 3, 4, 4, 2, 18]);
    assert!(history.chance_if_fair().unwrap() < 0.001);
}

#[test]
fn fair_dice_look_unfair_one_time_in_twenty() {
    let rules = Rules::classic(2).unwrap();
    let looks_unfair = |&seed: &u64| {
        let mut session = Session::new(header(&rules, 0), Options::real_dice(0..2)).unwrap();
        for throw in play(&mut Game::new(&rules, seed)) {
            session.throw(&throw.faces().collect::<Vec<_>>()).unwrap();
        }
        history(&[session]).chance_if_fair().is_some_and(|chance| chance < 0.05)
    };
    let unfair = (0..1_000).filter(looks_unfair).count();
    assert!((28..72).contains(&unfair), "{unfair}");
}

#[test]
fn games_under_different_rules_are_apart() {
    let classic = game("", &["Ann"], "11111 22222");
    let history = history(&[classic.clone(), classic, game("stuck 5", &["Ann"], "22222 55555")]);
    assert_eq!(rows(&history), [["Ann 2 2 5 5"], ["Ann 1 1 10 10"]]);
    let figures = history.by_rules();
    assert!(figures[0].rules.sticking().eq([2, 5]) && figures[1].rules.sticking().eq([5]));
    assert_eq!((figures[0].turns.len(), figures[1].turns.len()), (6, 11));
}

#[test]
fn a_best_is_beaten_only_under_the_same_rules() {
    let history = history(&[game("", &["Ann"], "33333 22222")]);
    let bests = |settings, throws| history.new_bests(&game(settings, &["ann"], throws));
    let best = NewBest { player: 0, turn: Some((20, 15)), total: Some((20, 15)) };
    assert_eq!(bests("", "44444 22222"), [best]);
    assert_eq!(bests("rounds 2", "44444 22222 22222"), [NewBest { total: None, ..best }]);
    assert_eq!(bests("stuck 5", "44444 55555"), []);
    assert_eq!(bests("", "33333 22222"), []);
}

#[test]
fn one_person_is_one_person_and_is_shown_as_last_typed() {
    for names in [["Ann", "ann"], ["Renée", "RENE\u{301}E"], ["STRASSE", "Straße"], ["Ｂｏ", "bo"]]
    {
        let history = history(&names.map(|name| game("", &[name], "22222")));
        assert_eq!(rows(&history), [[format!("{} 2 2 0 0", names[1])]]);
    }
    let apart = history(&[game("", &["Renée", "Renee", "Ann", "ann"], "22222 22222 22222 22222")]);
    assert_eq!(rows(&apart), [["Ann 1 0 0 0", "ann 1 0 0 0", "Renee 1 0 0 0", "Renée 1 0 0 0"]]);
}

#[test]
fn whole_turns_count_in_scores_and_bests_but_not_in_faces() {
    let mut session = game("rounds 1", &["Ann"], "11111");
    session.join("Cy", Some(500)).unwrap();
    session.throw(&[2; 5]).unwrap();
    session.play_turn(17).unwrap();
    let history = history(&[session]);
    assert_eq!(rows(&history), [["Cy 1 1 17 17", "Ann 1 0 5 5"]]);
    assert_eq!((history.faces(), history.games()[0].players[1].total), ([5, 5, 0, 0, 0, 0], 517));
}

#[test]
fn an_unfinished_game_gives_only_its_finished_turns() {
    let history =
        history(&[game("", &["Ann", "Bo"], "11111 22222 66666"), game("", &["Cy"], "finish")]);
    assert_eq!((history.games().len(), history.faces()), (0, [5, 5, 0, 0, 0, 0]));
    assert_eq!(rows(&history), [["Ann 0 0 5 0"]]);
}

/// From scipy's `chisquare`, `tstd` and `norm.sf`, with the exact moments from `rv_discrete`.
#[test]
fn the_statistics_are_scipys() {
    let scores =
        [[0; 4].into(), [3, 7, 8, 12, 15, 17, 20, 22, 26, 31, 38, 44].repeat(3), vec![71, 90]];
    let turns: Vec<String> = scores.concat().iter().map(|score| format!("={score}")).collect();
    let sample = history(&[game("rounds 42", &["Ann"], &turns.join(" "))]).by_rules()[0].sample();
    let uneven = history(&[
        game("", &["Ann"], "11111 11111 33333 33333 44444 44444 66666 22255 undo 22222"),
        game("", &["Bo"], "55555"),
    ]);
    for (ours, scipys) in [
        (sample.mean.seen, 21.190476190),
        (sample.spread.seen, 18.691641663),
        (sample.mean.chance_if_fair.unwrap(), 0.037577200),
        (sample.spread.chance_if_fair.unwrap(), 0.303640256),
        (uneven.chance_if_fair().unwrap(), 0.415880187),
    ] {
        assert!((ours - scipys).abs() < 1e-7, "{ours} is not {scipys}");
    }
}

#[test]
fn fair_turns_look_odd_about_one_time_in_twenty() {
    let rules = Rules::classic(20).unwrap();
    let (exact, mut odd) = (odds::turn(&rules), [0, 0]);
    for seed in 0..2_000 {
        let mut tally = Tally::new();
        tally.play(Game::new(&rules, seed));
        let Sample { mean, spread, .. } = Sample::of(tally.turn_scores(), &exact);
        for (count, estimate) in odd.iter_mut().zip([mean, spread]) {
            *count += u32::from(estimate.chance_if_fair.unwrap() < 0.05);
        }
    }
    assert!(odd.iter().all(|count| (40..140).contains(count)), "{odd:?}");
}
