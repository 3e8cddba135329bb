//! A histogram whose memory does not grow with the number of values.

use std::{collections::BTreeMap, ops::RangeInclusive};

const MOST_BINS: u64 = 14;

/// How often each value has come, to four significant digits.
///
/// ```
/// let mut histogram = nibbles_bots::Histogram::default();
/// [9_999, 10_000, 10_499, 13_001].into_iter().for_each(|value| histogram.add(value));
/// let bins = histogram.bins();
/// assert_eq!(bins[..3], [(9_500..=9_999, 1), (10_000..=10_499, 2), (10_500..=10_999, 0)]);
/// assert_eq!(bins[7..], [(13_000..=13_499, 1)]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram(BTreeMap<u64, u64>);

impl Histogram {
    /// Counts one more value.
    pub fn add(&mut self, value: u64) {
        *self.0.entry(value - value % resolution(value)).or_default() += 1;
    }

    /// Up to 14 ranges of one round width, from the least value to the greatest, with their counts.
    pub fn bins(&self) -> Vec<(RangeInclusive<u64>, u64)> {
        let (Some(&least), Some(&most)) = (self.0.keys().next(), self.0.keys().last()) else {
            return Vec::new();
        };
        // The resolution divides the width, so that every count is exact.
        let widths = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let mut widths = widths.filter(|&width| width >= resolution(most));
        let width =
            widths.find(|width| most / width - least / width < MOST_BINS).unwrap_or(u64::MAX);
        let bin = |number: u64| {
            let values = number * width..=(number * width).saturating_add(width - 1);
            (values.clone(), self.0.range(values).map(|(_, count)| count).sum())
        };
        (least / width..=most / width).map(bin).collect()
    }
}

fn resolution(value: u64) -> u64 {
    10_u64.pow(value.checked_ilog10().unwrap_or(0).saturating_sub(3))
}
