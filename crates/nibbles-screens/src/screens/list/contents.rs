//! What each list holds, in words.

use std::{cmp::Reverse, time::Duration};

use nibbles_play::{
    Campaign, Date, Difficulty, Entry, Library, Save, Verdict,
    text::{ago, clock_time, counted, joined},
};

use super::Kind;
use crate::{draw::Theme, screens::panel};

#[derive(Default)]
pub struct Contents {
    pub rows: Vec<Row>,
    pub games: Vec<Entry>,
}

pub enum Row {
    Heading(String),
    Fact(String),
    /// A place among the games, and its words.
    Game(usize, String),
}

impl Contents {
    /// `time` is since 1970.
    pub fn of(kind: Kind, library: &Library, time: Duration, theme: Theme) -> Self {
        let mut contents = Self::default();
        match kind {
            Kind::Unfinished => {
                contents.add_dated(library.unfinished(), time, how_far);
                let older = Some(library.older_unfinished()).filter(|&older| older > 0);
                contents.rows.extend(older.map(|it| Row::Fact(format!("And {it} older ones"))));
            }
            Kind::Recent => contents.add_dated(library.recent(), time, how_it_ended),
            Kind::Scores => library.tables().for_each(|table| contents.add_table(table, time)),
            Kind::Runs => {
                Difficulty::ALL.iter().for_each(|&it| contents.add_runs(library, it, theme))
            }
            Kind::Days => contents.add_days(library),
        }
        contents
    }

    fn add_game(&mut self, game: Entry, words: String) {
        self.rows.push(Row::Game(self.games.len(), words));
        self.games.push(game);
    }

    fn add_dated(&mut self, games: &[Entry], time: Duration, describe: fn(&Save) -> String) {
        for game in games {
            let (age, names) = (ago(game.save().time(), time), game.save().player_names());
            let is_duel = names.len() > 1 && game.save().setup().run().is_none();
            let title = if is_duel {
                joined(names, " v ")
            } else {
                game.save().setup().contest_name_on_screen()
            };
            self.rows.push(Row::Heading(format!("{age}: {title}")));
            self.add_game(game.clone(), describe(game.save()));
        }
    }

    fn add_table(&mut self, table: &[Entry], time: Duration) {
        self.rows.push(Row::Heading(table[0].save().setup().contest_name_on_screen()));
        for (rank, game) in (1..).zip(table) {
            let (save, name) = (game.save(), game.save().name().unwrap_or_default());
            let words =
                format!("{rank:>2}. {:<4} {:<12} {name}", save.score(), ago(save.time(), time));
            self.add_game(game.clone(), words.trim_end().into());
        }
    }

    /// The best run at one difficulty, any that is under way, and the best win of each stage.
    fn add_runs(&mut self, library: &Library, difficulty: Difficulty, theme: Theme) {
        let campaign = Campaign::built_in();
        let results = library.stage_results(&campaign, difficulty);
        let stars: u64 = results.iter().map(|result| u64::from(result.stars)).sum();
        if stars == 0 {
            return;
        }
        self.rows
            .push(Row::Heading(format!("On {difficulty}: {stars} of {} stars", 3 * results.len())));
        let unfinished = library.unfinished().iter().filter_map(|game| game.save().setup().run());
        let under_way =
            unfinished.filter(|run| run.source.is_empty() && run.difficulty == difficulty);
        let runs = [
            ("Best run", library.best_run(&campaign, difficulty)),
            ("Under way", under_way.max_by_key(|run| run.score).cloned()),
        ];
        for (label, run) in runs {
            self.rows
                .extend(run.map(|run| Row::Fact(format!("{label}: {}", panel::run_result(&run)))));
        }
        for (stage, result) in (1..).zip(results) {
            let Some(best) = result.best else { continue };
            let (name, stars) =
                (best.setup().level_name().unwrap_or_default(), panel::stars(result.stars, theme));
            let words = format!(
                "{stage:>2}. {name:<14} {stars} {:>3} in {}",
                best.score(),
                clock_time(best.duration())
            );
            self.add_game(Entry::new(best.clone(), 0), words);
        }
    }

    fn add_days(&mut self, library: &Library) {
        let mut days: Vec<Date> =
            library.bests().iter().filter_map(|game| game.save().setup().date()).collect();
        days.sort_by_key(|&day| Reverse(day));
        days.dedup();
        for (day, best) in days.into_iter().filter_map(|day| Some((day, library.daily_best(day)?)))
        {
            self.add_game(Entry::new(best.clone(), 0), format!("{day}  {}", points(best)));
        }
    }
}

fn points(game: &Save) -> String {
    counted(game.score().into(), "point")
}

fn how_far(game: &Save) -> String {
    match game.setup().run() {
        Some(run) => panel::lives_and_total(run),
        None if game.setup().wins_needed().is_some() => {
            format!("Won: {}", panel::each(&game.player_names(), game.tally().iter().copied()))
        }
        None => format!("{} after {}", points(game), counted(game.replay().ticks(), "step")),
    }
}

fn how_it_ended(game: &Save) -> String {
    let (board, verdict) = (game.replay().end().board(), game.verdict());
    let Some(Verdict { headline, reasons }) = verdict else { return points(game) };
    match (board.worms().len(), reasons.first().filter(|_| board.first_worm().crash().is_some())) {
        (1, crash) => format!("{} {}", crash.unwrap_or(&headline), points(game)),
        _ => format!("{headline} ({})", joined(board.worms().map(|worm| worm.score()), " to ")),
    }
}
