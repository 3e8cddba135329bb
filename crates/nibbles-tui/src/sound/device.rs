//! The audio device. Nothing else in the program knows which library plays it.

use std::{
    collections::VecDeque,
    mem,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use game_os::locked;
use maudio::{
    MaResult,
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};

use nibbles_screens::synth;

use super::Request;

/// Longer than any cue. After it an idle device is closed, so that a paused game uses no CPU.
const RING_OUT: Duration = Duration::from_millis(900);
/// Cues that overlap at high speed are held to this.
const LOUDEST: f32 = 0.3;
/// The real ones: the library's null backend would spend time playing to nobody.
const BACKENDS: [Backend; 4] =
    [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa];
/// A device that takes no samples for this long has gone, as when its server is restarted.
const PULSE_CHECK: Duration = Duration::from_secs(1);

/// What the device and the thread that feeds it share.
#[derive(Default)]
struct Feed {
    pending: VecDeque<f32>,
    was_read: bool,
}

/// Plays requests until the program ends. With no device, it tries again whenever play begins.
pub fn serve(requests: &Receiver<Request>) {
    let (mut stays_awake, mut has_worked) = (false, false);
    loop {
        // A device that was lost in mid-game is looked for without being asked.
        let patience = if stays_awake && has_worked { PULSE_CHECK } else { Duration::MAX };
        match requests.recv_timeout(patience) {
            Ok(Request::StayAwake(awake)) => stays_awake = awake,
            Ok(Request::Play(_)) => continue,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if stays_awake {
            has_worked |= play_until_idle(requests, &mut stays_awake).is_some();
        }
    }
}

/// Plays a feed until the sender that it gives is dropped. The device has a thread of its own,
/// because closing one whose server has gone never returns.
fn open(feed: Arc<Mutex<Feed>>) -> Option<Sender<()>> {
    const _: () = assert!(synth::SAMPLE_RATE == 48_000);
    let ((opened, is_open), (close, is_closed)) = (mpsc::channel(), mpsc::channel());
    thread::spawn(move || -> MaResult<()> {
        let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
        let mut device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(1)
            .sample_rate(SampleRate::Sr48000)
            .with_callback(move |_, out| {
                let mut feed = locked(&feed);
                feed.was_read = true;
                out.fill_with(|| feed.pending.pop_front().unwrap_or(0.0));
            })?;
        device.device_start()?;
        let _ = opened.send(close);
        let _ = is_closed.recv();
        device.device_stop()
    });
    is_open.recv().ok()
}

/// Holds the device open until it is idle or has gone. It is `None` if there is no device.
fn play_until_idle(requests: &Receiver<Request>, stays_awake: &mut bool) -> Option<()> {
    let feed = Arc::new(Mutex::new(Feed::default()));
    let _device = open(Arc::clone(&feed))?;

    // Cues that piled up while the device was opening are stale.
    let wake = |request| if let Request::StayAwake(awake) = request { Some(awake) } else { None };
    *stays_awake = requests.try_iter().filter_map(wake).last().unwrap_or(*stays_awake);
    let mut checked = Instant::now();
    loop {
        match requests.recv_timeout(RING_OUT) {
            Ok(Request::StayAwake(awake)) => *stays_awake = awake,
            Ok(Request::Play(cue)) => {
                let samples = synth::samples(cue);
                mix(&mut locked(&feed).pending, &samples);
            }
            Err(RecvTimeoutError::Timeout) if *stays_awake => {}
            Err(_) => return Some(()),
        }
        if checked.elapsed() >= PULSE_CHECK {
            checked = Instant::now();
            if !mem::take(&mut locked(&feed).was_read) {
                return Some(());
            }
        }
    }
}

fn mix(pending: &mut VecDeque<f32>, samples: &[f32]) {
    pending.resize(pending.len().max(samples.len()), 0.0);
    for (mixed, sample) in pending.iter_mut().zip(samples) {
        *mixed = (*mixed + sample).clamp(-LOUDEST, LOUDEST);
    }
}
