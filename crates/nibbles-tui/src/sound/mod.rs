//! The game's sounds, and the choice of how they are heard.

#[cfg(audio)]
mod device;
#[cfg(any(audio, test))]
mod synth;

use std::sync::mpsc::Sender;

use clap::ValueEnum;
use nibbles_play::Cue;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Mode {
    On,
    Bell,
    Off,
}

#[cfg_attr(not(audio), expect(dead_code, reason = "nothing listens without a device"))]
enum Request {
    Play(Cue),
    /// Whether sounds may come at any moment, so that the device should keep running.
    StayAwake(bool),
}

/// Never waits: the device is opened and fed by a thread of its own.
pub struct Speaker {
    is_bell: bool,
    /// Started at the first need, so that a silent game never loads an audio library.
    device: Option<Sender<Request>>,
    is_awake: bool,
}

impl Speaker {
    /// The speaker, and whether it starts muted. A flag wins over a remembered mute.
    pub fn choose(
        flag: Option<Mode>,
        setting: Option<Mode>,
        was_muted: bool,
        is_remote: bool,
    ) -> (Self, bool) {
        let mode = flag.or(setting).unwrap_or(if is_remote { Mode::Off } else { Mode::On });
        // Unmuting over SSH must not make a machine in another room beep.
        let is_bell = mode == Mode::Bell || (mode == Mode::Off && is_remote);
        let is_muted = mode == Mode::Off || (was_muted && flag.is_none());
        (Self { is_bell, device: None, is_awake: false }, is_muted)
    }

    /// Plays a cue, or else says whether the terminal's bell should ring for it.
    #[must_use]
    pub fn play(&mut self, cue: Cue) -> bool {
        self.send(Request::Play(cue));
        self.is_bell && !matches!(cue, Cue::Wall(_) | Cue::Portal)
    }

    pub fn is_bell(&self) -> bool {
        self.is_bell
    }

    pub fn use_bell(&mut self, is_bell: bool) {
        self.is_bell = is_bell;
    }

    pub fn stay_awake(&mut self, awake: bool) {
        if std::mem::replace(&mut self.is_awake, awake) != awake {
            self.send(Request::StayAwake(awake));
        }
    }

    fn send(&mut self, request: Request) {
        if !self.is_bell {
            // With no device nobody is listening, and the game plays on in silence.
            let _ = self.device.get_or_insert_with(start_device).send(request);
        }
    }
}

fn start_device() -> Sender<Request> {
    let (sender, _requests) = std::sync::mpsc::channel();
    #[cfg(audio)]
    std::thread::spawn(move || device::serve(&_requests));
    sender
}

#[cfg(test)]
mod tests {
    use super::{Mode::*, *};

    #[test]
    fn flags_win_then_a_remembered_mute_then_settings_then_ssh() {
        let heard = |flag, setting, was_muted, is_remote| match Speaker::choose(
            flag, setting, was_muted, is_remote,
        ) {
            (_, true) => Off,
            (speaker, false) => {
                if speaker.is_bell {
                    Bell
                } else {
                    On
                }
            }
        };
        assert_eq!(heard(None, None, false, false), On);
        assert_eq!(heard(None, None, false, true), Off);
        assert_eq!(heard(None, Some(Bell), false, true), Bell);
        assert_eq!(heard(None, Some(On), true, false), Off);
        assert_eq!(heard(Some(On), Some(Off), true, true), On);
        assert!(
            Speaker::choose(None, None, false, true).0.is_bell,
            "unmuting over SSH rings the bell"
        );
    }
}
