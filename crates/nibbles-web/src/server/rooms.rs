//! Every room, by its code.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex},
};

use game_os::locked;
use nibbles_core::Rules;
use nibbles_play::RoomRequest;
use rand::seq::IndexedRandom;
use tokio::sync::mpsc;

use super::{
    budget::Share,
    host::{self, Call},
};

/// No two of these look alike. Nine of them hold 44 bits.
const CODE_LETTERS: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
pub const CODE_LENGTH: usize = 9;
const RULES_KNOWN: usize = 16;

#[derive(Debug)]
pub struct Rooms {
    pub max: usize,
    table: Arc<Mutex<HashMap<String, mpsc::Sender<Call>>>>,
    budget: Share,
    /// The last few different rules that rooms were made with.
    known_rules: Mutex<VecDeque<Rules>>,
    /// Held from checking the limits until the room is in the table.
    admitting: Mutex<()>,
}

impl Rooms {
    pub fn new(max: usize) -> Self {
        Self {
            max,
            table: Arc::default(),
            budget: Share::default(),
            known_rules: Mutex::default(),
            admitting: Mutex::default(),
        }
    }

    pub fn find(&self, code: &str) -> Option<mpsc::Sender<Call>> {
        locked(&self.table).get(&code.to_ascii_lowercase()).cloned()
    }

    /// Makes a room if the limits allow, and gives its code.
    pub fn admit(&self, request: RoomRequest) -> Result<String, String> {
        let (_admitting, table) = (locked(&self.admitting), locked(&self.table));
        if table.len() >= self.max {
            return Err(format!(
                "the server has all the rooms that it may ({}): try again in a few minutes",
                self.max
            ));
        } else if request.pilot_load() > self.budget.spare().max(0.0) {
            return Err("the server's pilots have all the work that they may: play without them, or try again in a few minutes".into());
        }
        drop(table);
        Ok(self.open(request))
    }

    pub fn open(&self, mut request: RoomRequest) -> String {
        let mut known = locked(&self.known_rules);
        if !known.iter().any(|rules| request.share_rules(rules)) {
            known.truncate(RULES_KNOWN - 1);
            known.push_front(request.setup().rules().clone());
        }
        let letters = CODE_LETTERS
            .choose_iter(&mut rand::rng())
            .map(|all| all.take(CODE_LENGTH).copied().map(char::from).collect());
        let (code, (calls, inbox)): (String, _) = (letters.unwrap_or_default(), mpsc::channel(64));
        locked(&self.table).insert(code.clone(), calls);
        let (table, key, share) = (Arc::clone(&self.table), code.clone(), self.budget.another());
        tokio::spawn(async move {
            // In a task of its own, so that even a panic frees its place.
            let _ = tokio::spawn(host::run(request, inbox, share)).await;
            locked(&table).remove(&key);
        });
        code
    }

    /// Tells everyone that the server is stopping, and waits until they have been told.
    pub async fn close_all(&self) {
        let rooms: Vec<_> = locked(&self.table).values().cloned().collect();
        for room in &rooms {
            let _ = room.send(Call::Stop).await;
        }
        for room in &rooms {
            room.closed().await;
        }
    }
}
