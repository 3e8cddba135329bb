//! The help overlay, which names the keys that are really bound.

use nibbles_core::Direction;
use nibbles_play::text::joined;
use ratatui::{
    layout::{Margin, Rect, Size},
    style::Style,
    widgets::{Block, Clear, Widget},
};

use crate::{
    draw::Canvas,
    keys::Action::{self, *},
};

const RULES: &str = "Eat the food and grow. Do not hit a wall or a worm. Each click makes one turn: \
    left or right if it is further from the head across than up or down, and otherwise up or down.";

/// With the meaning in full, and for a narrow window.
const ACTIONS: [(&[Action], &str, &str); 12] = [
    (&[Pause, Restart], "pause; start again", "pause; start again"),
    (&[Pilot], "hand your worm to a pilot, or take it back", "pilot on or off"),
    (&[Path], "show where the pilots mean to go", "show pilots' paths"),
    (&[Faster, Slower], "watch pilots or a replay faster, slower", "watch faster, slower"),
    (&[Retry, Ghost], "play the same seed again; hide or show its ghost", "same seed; ghost"),
    (&[Watch, Name], "after a game: watch it; put your name to it", "watch; give a name"),
    (&[Share], "after a game or in a list: write its replay and a GIF", "write a replay, a GIF"),
    (
        &[Steer(0, Direction::Left), Steer(0, Direction::Right)],
        "in a replay: one step back, on",
        "replay: one step",
    ),
    (&[Rewind, Forward, Start, End], "in a replay: jump, or click the timeline", "replay: jump"),
    (&[Mute], "turn the sound off or on", "sound off or on"),
    (&[Back], "go back, keeping the game", "go back"),
    (&[Quit], "quit, keeping the game", "quit"),
];

pub fn draw(canvas: &mut Canvas<'_>, settings_file: Option<&str>) {
    let (keys, is_narrow) = (canvas.keys, canvas.area().width < 74);
    let area = canvas.centred(if is_narrow { Size::new(40, 24) } else { Size::new(78, 21) });
    Clear.render(area, &mut canvas.buffer);
    let block = Block::bordered().border_set(canvas.theme.glyphs.border);
    block
        .title(" Help ")
        .title_bottom(" Any key or click closes this ")
        .render(area, &mut canvas.buffer);

    let others = (1..4).filter(|&it| keys.can_steer(it)).map(|it| keys.steering_label(it));
    let steering = [
        (keys.steering_label(0), "steer (of several people, the one on the right)", "steer"),
        (joined(others, " "), "steer (the others, from left to right)", "steer the others"),
    ];
    let label =
        |actions: &[Action]| actions.iter().map(|&it| keys.label(it)).collect::<Vec<_>>().join(" ");
    let actions = steering
        .into_iter()
        .chain(ACTIONS.map(|(actions, long, short)| (label(actions), long, short)));

    let (margin, rules) = if is_narrow { (2, 7) } else { (3, 4) };
    let inside = area.inner(Margin::new(margin, 1));
    canvas.write_wrapped(
        Rect { height: rules, ..inside }.intersection(inside),
        &[RULES.into()],
        Style::new(),
    );
    for ((label, long, short), row) in actions.zip(inside.rows().skip(rules.into())) {
        let rest = canvas.write(row, &format!("{label:<14} "), Style::new().bold());
        canvas.write(rest, if is_narrow { short } else { long }, Style::new());
    }
    if let Some((file, row)) =
        settings_file.zip(inside.rows().nth(usize::from(rules) + 2 + ACTIONS.len()))
    {
        canvas.write(row, &format!("Settings: {file}"), canvas.theme.quiet);
    }
}
