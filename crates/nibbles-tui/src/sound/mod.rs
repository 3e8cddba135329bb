//! The game's sounds.

#[cfg(audio)]
mod device;

use std::sync::mpsc::Sender;

use nibbles_play::Cue;

#[cfg_attr(not(audio), expect(dead_code, reason = "nothing listens without a device"))]
enum Request {
    Play(Cue),
    /// Whether sounds may come at any moment, so that the device should keep running.
    StayAwake(bool),
}

/// Never waits: the device is opened and fed by a thread of its own.
#[derive(Default)]
pub struct Speaker {
    /// Started at the first need, so that a silent game never loads an audio library.
    device: Option<Sender<Request>>,
    is_awake: bool,
}

impl Speaker {
    pub fn play(&mut self, cue: Cue) {
        self.send(Request::Play(cue));
    }

    pub fn stay_awake(&mut self, awake: bool) {
        if std::mem::replace(&mut self.is_awake, awake) != awake {
            self.send(Request::StayAwake(awake));
        }
    }

    fn send(&mut self, request: Request) {
        // With no device nobody is listening, and the game plays on in silence.
        let _ = self.device.get_or_insert_with(start_device).send(request);
    }
}

fn start_device() -> Sender<Request> {
    let (sender, _requests) = std::sync::mpsc::channel();
    #[cfg(audio)]
    std::thread::spawn(move || device::serve(&_requests));
    sender
}
