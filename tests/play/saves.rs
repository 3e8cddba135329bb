//! The save format.

use nibbles_play::{Pace, Save, SaveError};

const SAMPLE: &str = include_str!("../../crates/nibbles-tui/tests/samples/v1-save.nibbles");

fn read(text: impl AsRef<[u8]>) -> Result<Save, SaveError> {
    Save::from_bytes(text.as_ref(), Pace::default())
}

#[test]
fn the_format_1_sample_opens_whole_however_it_was_saved() {
    let save = read(SAMPLE).unwrap();
    assert_eq!(save.setup().contest_name(), "Pillars, 0.125 s, you v rival");
    assert_eq!((save.tally(), save.time().unwrap().as_secs()), (&[2, 1][..], 1_798_178_400));
    assert_eq!(
        save.to_string(),
        SAMPLE.replace("save 1", "save 4").replace("nibbles replay", "player\nnibbles replay")
    );

    let spaced = SAMPLE.replace('\n', " \r\n\r\n").replace("worms you", "WORMS You");
    let windows = format!("\u{FEFF}\r\n{}", spaced.trim_end());
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.into_bytes(), utf16, SAMPLE.replace('\n', "\r").into_bytes()] {
        assert_eq!(read(bytes).as_ref(), Ok(&save));
    }
}

#[test]
fn the_format_2_samples_open_whole() {
    let samples = [
        include_str!("samples/v2-match.nibbles"),
        include_str!("samples/v2-daily.nibbles"),
        include_str!("samples/v2-stage.nibbles"),
    ];
    let [duel, daily, stage] = samples.map(|text| {
        let save = read(text).unwrap();
        assert_eq!(read(save.to_string()).as_ref(), Ok(&save));
        assert_eq!(read(format!("\u{FEFF}{}", text.replace('\n', " \r\n"))).as_ref(), Ok(&save));
        save
    });
    assert_eq!((duel.setup().wins_needed(), duel.setup().speeds_up()), (Some(3), true));
    assert_eq!((duel.name(), duel.tally()), (Some("Zoë"), &[1, 0][..]));
    assert!(duel.replay().forfeits().eq([1]) && duel.is_won());
    assert_eq!((daily.setup().date(), daily.score()), (Some("2027-01-01".parse().unwrap()), 2));
    let run = stage.setup().run().unwrap();
    assert_eq!((run.stage, run.stages, run.lives, run.difficulty.lives()), (2, 20, 3, 3));
    assert!(run.score > 0 && stage.is_unfinished());
}

#[test]
fn the_format_3_sample_opens_whole() {
    let save = read(include_str!("samples/v3-names.nibbles").replace('\n', " \r\n")).unwrap();
    assert_eq!(save.player_names(), ["Player 1", "Sly", "Zoë B"]);
    assert_eq!(read(save.to_string()), Ok(save));
}

#[test]
fn the_format_4_sample_opens_whole() {
    let save = read(include_str!("samples/v4-stopped.nibbles")).unwrap();
    assert_eq!(save.player_names(), ["Zoë B", "Sly", "Cy"]);
    assert_eq!(save.verdict().unwrap().reasons, ["The game was stopped."]);
    assert_eq!(read(save.to_string()), Ok(save));
}

#[test]
fn a_zero_is_no_time_no_version_and_no_run() {
    assert_eq!(read(SAMPLE.replace("time 1798178400000", "time 0")).unwrap().time(), None);
    assert!(matches!(read(SAMPLE.replace("save 1", "save 0")), Err(SaveError::Replay(_))));
    let lifeless = include_str!("samples/v2-stage.nibbles").replace("lives 3", "lives 0");
    assert!(matches!(read(lifeless), Err(SaveError::Damaged { line: 12, .. })));
}

#[test]
fn a_fault_in_a_save_is_named_with_its_line() {
    let fault = |from, to| read(SAMPLE.replacen(from, to, 1)).unwrap_err().to_string();
    let faults = [
        fault("save 1", "save 9"),
        fault("speed 0.125", "speed 5"),
        fault("you,rival\ntally 2,1", "you\ntally 2"),
        fault("tally 2,1", "tally 2"),
        fault("nibbles replay", "nibbles"),
        fault("seed 7", "seed x"),
    ];
    insta::assert_snapshot!(faults.join("\n"), @r#"
    the file is from a newer release: it has format 9, and this one reads up to 4
    the save is damaged at line 3: expected `speed SECONDS`
    the save is damaged at line 5: expected `worms, with a name for each worm in the replay`
    the save is damaged at line 6: expected `tally WINS,WINS`
    the save is damaged at line 9: expected `nibbles replay VERSION`
    the replay is damaged at line 10: expected `seed NUMBER`, but found "seed x"
    "#);
    for cut in "nibbles save 1\n".len()..SAMPLE.trim_end().len() {
        let error = read(&SAMPLE[..cut]).unwrap_err().to_string();
        assert!(error.contains("cut off"), "{cut}: {error}");
    }
}

#[test]
fn an_edited_header_is_refused_or_reads_back() {
    crate::common::accepts_some(256, (0..130_usize, "[0-9a-z ]{1,2}|.{0,3}"), |(at, noise)| {
        let save = read(format!("{}{noise}{}", &SAMPLE[..at], &SAMPLE[at + 1..]));
        save.map(|save| assert_eq!(read(save.to_string()), Ok(save))).is_ok()
    });
}
