//! The processors that all the rooms' pilots may use together.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering::Relaxed},
};

const MAX_LOAD: f64 = 2.0;
/// Loads are added up in millionths, so that taking one away leaves exactly what was there.
const UNIT: f64 = 1e6;

/// One room's part of the load. Dropping it gives that back.
#[derive(Debug, Default)]
pub struct Share {
    total: Arc<AtomicI64>,
    own: i64,
}

impl Share {
    pub fn another(&self) -> Self {
        Self { total: Arc::clone(&self.total), own: 0 }
    }

    /// The most that this one may have, beside the others.
    pub fn spare(&self) -> f64 {
        MAX_LOAD - (self.total.load(Relaxed) - self.own) as f64 / UNIT
    }

    pub fn set(&mut self, load: f64) {
        let own = (load * UNIT) as i64;
        if own != self.own {
            self.total.fetch_add(own - std::mem::replace(&mut self.own, own), Relaxed);
        }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.set(0.0);
    }
}
