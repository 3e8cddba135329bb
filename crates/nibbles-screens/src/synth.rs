//! What an [`Effect::Sound`](crate::Effect::Sound) sounds like.

use std::f32::consts::TAU;

use nibbles_play::Cue;

/// The samples in a second.
pub const SAMPLE_RATE: usize = 48_000;

/// The wall warning climbs an A major chord, nearest first.
const WARNING_HERTZ: [f32; Cue::WARNING_STEPS] = [880.0, 659.3, 554.4, 440.0];

/// The sound of a cue, on one channel, from -1 to 1.
pub fn samples(cue: Cue) -> Vec<f32> {
    let note = |hertz, seconds, volume| tone((hertz, hertz), seconds, volume);
    match cue {
        Cue::Eat => [note(1108.7, 0.05, 0.10), note(1318.5, 0.09, 0.10)].concat(),
        Cue::BonusFell => {
            [1108.7, 1318.5, 1760.0, 1318.5].map(|hertz| note(hertz, 0.05, 0.07)).concat()
        }
        Cue::BonusTaken => {
            [880.0, 1108.7, 1318.5, 1760.0].map(|hertz| note(hertz, 0.07, 0.07)).concat()
        }
        Cue::Portal => tone((300.0, 1200.0), 0.12, 0.08),
        Cue::Defeat => {
            [note(440.0, 0.15, 0.14), note(415.3, 0.15, 0.14), note(329.6, 0.4, 0.14)].concat()
        }
        Cue::Crash => tone((260.0, 70.0), 0.4, 0.2),
        Cue::Win => {
            let notes = [(440.0, 0.1), (554.4, 0.1), (659.3, 0.1), (880.0, 0.4)];
            notes.map(|(hertz, seconds)| note(hertz, seconds, 0.14)).concat()
        }
        Cue::Wall(distance) => {
            let hertz = WARNING_HERTZ.get(distance.wrapping_sub(1));
            hertz.map_or(Vec::new(), |&hertz| note(hertz, 0.05, 0.06))
        }
    }
}

/// A soft tone that glides between two pitches. It fades in and out, so that it does not click.
fn tone((from, to): (f32, f32), seconds: f32, volume: f32) -> Vec<f32> {
    const FADE_IN_SECONDS: f32 = 0.004;
    let sample = |index: usize| {
        let time = index as f32 / SAMPLE_RATE as f32;
        let phase = TAU * time * (from + (to - from) * time / seconds / 2.0);
        let envelope = (time / FADE_IN_SECONDS).min(1.0) * (1.0 - time / seconds);
        volume * envelope * (0.85 * phase.sin() + 0.15 * (2.0 * phase).sin())
    };
    (0..(seconds * SAMPLE_RATE as f32) as usize).map(sample).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hertz(samples: &[f32]) -> f32 {
        let rises = samples.windows(2).filter(|pair| pair[0] <= 0.0 && pair[1] > 0.0).count();
        rises as f32 * SAMPLE_RATE as f32 / samples.len() as f32
    }

    #[test]
    fn the_warning_rises_as_the_wall_nears_and_is_silent_in_the_open() {
        for (distance, expected) in [(4, 440.0), (3, 554.0), (2, 659.0), (1, 880.0)] {
            let heard = hertz(&samples(Cue::Wall(distance)));
            assert!((heard - expected).abs() <= 20.0, "{heard} Hz at {distance}");
        }
        assert!(samples(Cue::Wall(5)).is_empty());
    }

    #[test]
    fn eating_and_winning_rise_and_crashing_falls() {
        let rises = |cue| {
            let samples = samples(cue);
            let (first, second) = samples.split_at(samples.len() / 2);
            hertz(second) > hertz(first)
        };
        assert_eq!([Cue::Eat, Cue::Win, Cue::Crash].map(rises), [true, true, false]);
    }

    #[test]
    fn every_cue_is_short_quiet_and_free_of_clicks() {
        for cue in [
            Cue::Eat,
            Cue::BonusFell,
            Cue::BonusTaken,
            Cue::Portal,
            Cue::Crash,
            Cue::Win,
            Cue::Defeat,
            Cue::Wall(1),
        ] {
            let samples = [&[0.0], &samples(cue)[..], &[0.0]].concat();
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!(samples.len() < SAMPLE_RATE && (0.03..=0.2).contains(&peak), "{cue:?}");
            assert!(samples.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.025), "{cue:?}");
        }
    }
}
