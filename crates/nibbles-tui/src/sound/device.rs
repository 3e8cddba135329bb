//! The audio device. Nothing else in the program knows which library plays it.

use std::{
    collections::VecDeque,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::Duration,
};

use maudio::{
    MaResult,
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};

use super::{Request, synth};

/// Longer than any cue. After it an idle device is stopped, so that a paused game uses no CPU.
const RING_OUT: Duration = Duration::from_millis(900);
/// Cues that overlap at high speed are held to this.
const LOUDEST: f32 = 0.3;
/// The real ones: the library's null backend would spend time playing to nobody.
const BACKENDS: [Backend; 4] =
    [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa];

/// Plays requests until the game ends, or returns at once if there is no device.
pub fn serve(requests: &Receiver<Request>) -> MaResult<()> {
    const _: () = assert!(synth::SAMPLE_RATE == 48_000);
    let pending = Arc::new(Mutex::new(VecDeque::new()));
    let source = Arc::clone(&pending);
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .with_callback(move |_, out| {
            let mut source = source.lock().unwrap_or_else(PoisonError::into_inner);
            out.fill_with(|| source.pop_front().unwrap_or(0.0));
        })?;

    // Cues that piled up while the device was opening are stale.
    let wake = |request| if let Request::StayAwake(awake) = request { Some(awake) } else { None };
    let mut stays_awake = requests.try_iter().filter_map(wake).last().unwrap_or(false);
    let mut is_running = false;
    loop {
        if !is_running && (stays_awake || !pending.lock().is_ok_and(|pending| pending.is_empty())) {
            device.device_start()?;
            is_running = true;
        }
        let patience = if is_running && !stays_awake { RING_OUT } else { Duration::MAX };
        match requests.recv_timeout(patience) {
            Ok(Request::StayAwake(awake)) => stays_awake = awake,
            Ok(Request::Play(cue)) => {
                let samples = synth::samples(cue);
                mix(&mut pending.lock().unwrap_or_else(PoisonError::into_inner), &samples);
            }
            Err(RecvTimeoutError::Timeout) => {
                device.device_stop()?;
                is_running = false;
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

fn mix(pending: &mut VecDeque<f32>, samples: &[f32]) {
    pending.resize(pending.len().max(samples.len()), 0.0);
    for (mixed, sample) in pending.iter_mut().zip(samples) {
        *mixed = (*mixed + sample).clamp(-LOUDEST, LOUDEST);
    }
}
