//! Showing a game: as JSON, as plain text, or drawn on a screen. Nothing here reads or waits.

mod chart;
mod dice;
pub mod figures;
pub mod json;
mod names;
mod output;
pub mod result;
pub mod sheet;
mod standings;

use std::io::{self, Write};
use std::mem;

use game_os::Result;
use mud_core::record::Header;
use mud_core::{Action, Change, Event, Goal, Match, Rules, Throw};
use mud_play::{Correction, History, Session, Step};
use textwrap::core::display_width;

use crate::json::Object;
use crate::terminal::{Ink, Look, wrap};
use mud_play::words::{self, counted, grouped, round_title, with_verb};
pub use names::Names;
use output::Output;
use standings::Standings;

pub struct View {
    pub standings: Standings,
    /// Throws that were played but not drawn, and that the screen has not yet mentioned.
    pub undrawn: u64,
    pub look: Look,
    pub is_json: bool,
    /// Whether people throw, and are not just watching.
    pub has_people: bool,
    pub names: Names,
    header: Header,
    out: Output,
    /// The round and the player whose headings were printed last.
    announced: Option<(u32, usize)>,
}

impl View {
    pub fn new(header: &Header, look: Look, is_json: bool, has_people: bool) -> View {
        View {
            standings: Standings::new(Match::new(header.rules())),
            undrawn: 0,
            look,
            is_json,
            has_people,
            header: header.clone(),
            names: Names::new(header.names(), look),
            out: Output::default(),
            announced: None,
        }
    }

    pub fn is_drawn(&self) -> bool {
        self.look.is_screen && !self.is_json
    }

    pub fn start(&mut self) -> Result {
        let (rules, seed) = (self.header.rules(), self.header.seed().map(|seed| seed.to_string()));
        let length = match rules.goal() {
            Goal::Rounds(rounds) => counted(rounds, "round"),
            Goal::Target(points) => format!("Playing to {}", counted(points, "point")),
        };
        let shown = seed.as_ref().map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let starts = with_verb(&self.names.all[rules.first()], "start");
        self.say(&format!("{length}{shown}. {starts}."));
        self.emit(json::start(seed, &self.names.all[..self.header.names().len()]))
    }

    /// Prints whichever of the round's and the turn's headings are new.
    pub fn announce(&mut self, round: u32, player: usize) {
        let previous = self.announced.replace((round, player));
        if previous.is_none_or(|(previous, _)| previous != round) {
            self.say(&format!("\n{}", self.look.heading(&round_title(self.header.rules(), round))));
        }
        if previous != self.announced {
            let throws = with_verb(&self.names.all[player], "throw");
            self.say(&format!("\n{}", self.look.paint(Ink::Player(player), throws)));
        }
    }

    /// Prints the headings for the throw that `game` is waiting for. Returns whether any were new.
    pub fn announce_next(&mut self, game: &Match) -> bool {
        self.mention_undrawn();
        let before = self.announced;
        game.player().into_iter().for_each(|player| self.announce(game.round(), player));
        self.announced != before
    }

    /// Says what the steps of a correction came to.
    pub fn correction(
        &mut self,
        session: &Session,
        steps: &[Step],
        correction: &Correction,
    ) -> Result {
        let &Correction { player, round, is_undo, .. } = correction;
        let old = self.names.all[player].clone();
        self.names.follow(session);
        let name = self.names.all[player].clone();
        let title = if is_undo { "Undone" } else { "Corrected" };
        let Some(round) = round else {
            self.say(&format!("  {title}: the name {old} is now {name}."));
            return self.emit(json::renamed(player, &name));
        };
        let score: u64 = session.turn(round, player).iter().flatten().map(Event::points).sum();
        let (scores, total) = (with_verb(&name, "score"), session.state().totals()[player]);
        self.say(&format!("  {title}: {scores} {score} in round {round}, for a total of {total}."));
        if self.is_json { steps.iter().try_for_each(|step| self.step(step)) } else { Ok(()) }
    }

    pub fn twinkle(&mut self, game: &Match, frame: usize) -> Result {
        self.draw_live(&format!("\n{}", result::banner(&self.names, game, frame).join("\n")))
    }

    pub fn step(&mut self, step: &Step) -> Result {
        if let Step::Played(Event {
            player,
            action: Action::Change(Change::Join { name, .. }),
            ..
        })
        | Step::Renamed(player, name) = step
        {
            self.names.set(*player, name);
        }
        match step {
            Step::Played(event) if self.is_json => {
                self.emit(json::played(event, &self.names.all[event.player]))?
            }
            Step::Undone(event) if self.is_json => self.emit(json::undone(event))?,
            Step::Played(event) => self.played(event),
            Step::Undone(event) => {
                self.say(&format!("  {}", words::undone(&self.names.all[event.player], event)))
            }
            &Step::Renamed(player, _) => {
                self.emit(json::renamed(player, &self.names.all[player]))?
            }
            Step::Corrected(_) => {}
        }
        if self.out.waiting.len() > 8 << 10 && !self.is_drawn() { self.flush() } else { Ok(()) }
    }

    /// Prints what is waiting. With a hint, the live lines follow: any dice in the air, the
    /// standings and the hint.
    pub fn frame(&mut self, in_the_air: Option<&Throw>, hint: Option<String>) -> Result {
        let Some(hint) = hint else { return self.flush() };
        // In a narrow window, each key gets a line.
        let fits = display_width(&hint) <= self.look.size().0;
        let hint = if fits { hint } else { hint.replace("   ", "\n  ") };
        let dice = in_the_air.map(|throw| dice::tumbling(throw, self.dice_height(), self.look));
        let below = [vec![String::new()], self.standings.draw(&self.names), vec![hint]].concat();
        self.draw_live(&[dice.unwrap_or_default(), below].concat().join("\n"))
    }

    fn draw_live(&mut self, text: &str) -> Result {
        let live: Vec<String> = wrap(text).split('\n').map(String::from).collect();
        // Lines that scrolled off the top could never be erased.
        Ok(self.out.draw(&live[live.len().saturating_sub(self.look.size().1 - 1)..])?)
    }

    /// A person is about to be asked for a line.
    pub fn before_prompt(&mut self) -> Result {
        if self.is_drawn() {
            self.say(&format!("\n{}\n", self.standings.draw(&self.names).join("\n")));
        }
        self.flush()
    }

    /// The last throw has been made, though it may yet be taken back.
    pub fn result(&mut self, session: &Session, earlier: &History) -> Result {
        self.mention_undrawn();
        if !self.is_json {
            let names = Names::new(session.names(), self.look);
            self.say(&match self.has_people {
                true => result::for_people(&names, session, earlier),
                false => result::for_watchers(&names, session),
            });
        }
        self.flush()
    }

    /// The result stands.
    pub fn end(&mut self, game: &Match) -> Result {
        self.emit(json::end(game))?;
        self.flush()
    }

    /// Prints what is waiting, and erases the live lines.
    pub fn flush(&mut self) -> Result {
        Ok(self.out.draw(&[])?)
    }

    /// Adds an object, if the view is JSON.
    fn emit(&mut self, object: Object) -> Result {
        Ok(if self.is_json { object.write(&mut self.out.waiting) } else { Ok(()) }?)
    }

    /// Adds whole lines, unless the view is JSON.
    pub fn say(&mut self, lines: &str) {
        if !self.is_json {
            let wrapped = self.look.is_screen.then(|| wrap(lines));
            self.out.waiting.extend(wrapped.as_deref().unwrap_or(lines).as_bytes());
            self.out.waiting.push(b'\n');
        }
    }

    fn played(&mut self, event: &Event) {
        if let Some(change) = words::change(&self.names.all[event.player], event) {
            return self.say(&format!("  {change}"));
        }
        self.announce(event.round, event.player);
        if let Some(throw) = event.throw() {
            let sum = self.has_people.then(|| words::sum(throw)).flatten();
            self.say(&match self.is_drawn() {
                true => dice::landed(throw, sum, self.dice_height(), self.look).join("\n"),
                false => {
                    dice::plain(throw) + &sum.map(|sum| format!("\n  {sum}")).unwrap_or_default()
                }
            });
        }
        if let Some(score) = event.finished_turn() {
            self.say(&format!(
                "  {}{} {}, for a total of {}.",
                if event.throw().is_some() { "All stuck. " } else { "" },
                with_verb(&self.names.all[event.player], "score"),
                self.look.paint(Ink::Strong, grouped(score)),
                self.look.paint(Ink::Strong, grouped(event.total)),
            ));
        }
    }

    /// The lines that the standings, the hint and a turn's last words leave for the dice.
    fn dice_height(&self) -> usize {
        self.look.size().1.saturating_sub(self.standings.draw(&self.names).len() + 4)
    }

    fn mention_undrawn(&mut self) {
        if let count @ 1.. = mem::take(&mut self.undrawn) {
            self.say(&format!("\n({} not drawn; --pace 0 draws all.)", counted(count, "throw")));
        }
    }
}

pub fn greet(rules: &Rules, look: Look) -> Result {
    let welcome = look.paint(Ink::Strong, "Welcome to Stuck in the Mud!");
    let greeting = format!("{welcome}\n\n{}\n\n", words::how_to_play(rules));
    Ok(io::stdout().write_all(wrap(&greeting).as_bytes())?)
}
