//! What the program opens with.

use nibbles_play::{Campaign, Entry, Ghost, Pace, Save, Setup};

use super::{context::Context, map::Map, menu::Menu, play::Play, screen::Screen, watch::Watch};

pub enum Opening {
    Menu,
    /// With a seed for every game, or else a fresh one for each.
    Play(Setup, Option<u64>),
    Resume(Entry),
    Watch(Save),
    /// At this pace, or else the ghost's own.
    Race(Ghost, Option<Pace>),
    /// With the first game of a new run, or else at the map, and the seed for new runs.
    Campaign(Campaign, Option<Setup>, Option<u64>),
}

impl Opening {
    pub fn setup(&self) -> Option<Setup> {
        match self {
            Self::Menu => None,
            Self::Play(setup, _) => Some(setup.clone()),
            Self::Resume(entry) => Some(entry.save().setup().clone()),
            Self::Watch(save) => Some(save.setup().clone()),
            Self::Race(ghost, _) => Some(ghost.setup()),
            Self::Campaign(_, start, _) => start.clone(),
        }
    }

    /// The menu, and then each screen that is open over it.
    pub(super) fn screens(self, context: &mut Context) -> Result<Vec<Box<dyn Screen>>, String> {
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Menu::title())];
        match self {
            Self::Menu => {}
            Self::Play(setup, seed) => screens.push(Box::new(Play::new(setup, seed, context))),
            Self::Resume(entry) => screens.push(Box::new(Play::resume(entry, context)?)),
            Self::Watch(save) => screens.push(Box::new(Watch::new(save, context))),
            Self::Race(ghost, pace) => screens.push(Box::new(Play::race(ghost, pace, context))),
            Self::Campaign(campaign, start, seed) => {
                screens.push(Box::new(Map::new(campaign.clone(), seed)));
                if let Some(setup) = start {
                    screens.push(Box::new(Play::new(setup, seed, context).in_campaign(&campaign)));
                }
            }
        }
        Ok(screens)
    }
}
