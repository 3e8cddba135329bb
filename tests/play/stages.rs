//! The built-in stages are fair and never change, and anyone's files make a campaign.

use std::collections::BTreeSet;

use nibbles_core::{Board, Direction, Point, Rules};
use nibbles_pilot::{PilotKind, Trial};
use nibbles_play::{Campaign, Seat, Setup};

const OPEN: &str = ".......\n..>....\n.......\n....<..\n.......\n";

fn is_won(setup: &Setup, player: PilotKind, seed: u64) -> bool {
    let pilot_for = |worm: usize| match setup.seats()[worm] {
        Seat::Pilot(kind) => kind.pilot(),
        _ => player.pilot(),
    };
    Trial::new(setup.rules()).play(seed, pilot_for).winners() == [0]
}

/// Whether the points for food stay in one piece without this one.
fn is_connected_without(rules: &Rules, gone: Point) -> bool {
    let arena = rules.arena();
    let mut unseen: BTreeSet<Point> =
        arena.points().filter(|&at| at != gone && rules.allows_food(at)).collect();
    let mut pending = Vec::from_iter(unseen.pop_first());
    while let Some(at) = pending.pop() {
        let around = Direction::ALL.into_iter().filter_map(|way| arena.neighbour(at, way));
        pending.extend(around.filter(|next| unseen.remove(next)));
    }
    unseen.is_empty()
}

#[test]
fn nobody_starts_facing_a_wall_and_every_piece_has_a_second_way_out() {
    for stage in Campaign::built_in().stages() {
        let (rules, name) = (stage.setup().rules(), stage.file_name());
        let (arena, start) = (rules.arena(), Board::new(rules));
        assert!(
            start.worms().all(|worm| worm.wall_distance().is_none_or(|steps| steps > 5)),
            "{name}"
        );
        // In the open, any point can be gone round.
        let is_by_a_wall =
            |&at: &Point| Direction::ALL.iter().any(|&way| !arena.is_free(at.step(way)));
        assert!(
            arena.points().filter(is_by_a_wall).all(|at| is_connected_without(rules, at)),
            "{name}"
        );
        assert!(arena.width() <= 38 && arena.height() <= 19 && stage.intro().len() <= 56, "{name}");
    }
}

#[test]
fn rival_wins_four_in_five_of_each_solo_stage_and_each_duel_can_be_won() {
    for stage in Campaign::built_in().stages() {
        let (setup, name) = (stage.setup(), stage.file_name());
        if setup.seats().len() == 1 {
            let wins = (0..50).filter(|&seed| is_won(setup, PilotKind::Rival, seed)).count();
            assert!(wins >= 40, "{name}: {wins} of 50");
        } else {
            let players = [PilotKind::Rival, PilotKind::Master];
            assert!(
                (0..30).any(|seed| players.iter().any(|&it| is_won(setup, it, seed))),
                "{name}"
            );
        }
    }
}

#[test]
fn the_stages_never_change_and_the_pace_only_rises() {
    let campaign = Campaign::built_in();
    assert!(campaign.stages().is_sorted_by_key(|stage| std::cmp::Reverse(stage.setup().pace())));
    let stages = campaign.stages().iter().map(|stage| {
        let setup = stage.setup();
        format!("{}: {}\n{}", stage.file_name(), setup.contest_name(), Board::new(setup.rules()))
    });
    insta::assert_snapshot!(stages.collect::<String>());
}

#[test]
fn files_are_played_in_their_natural_order_and_get_a_goal() {
    let names = ["Level 10.txt", "level 2.txt", "level 01.txt", "boss.txt", "9.txt"];
    let campaign = Campaign::new("mine", names.map(|name| (name.into(), OPEN))).unwrap();
    let played = campaign.stages().iter().map(|stage| stage.setup().level_name().unwrap());
    assert!(played.eq(["9", "boss", "level 01", "level 2", "Level 10"]));
    let first = &campaign.stages()[0];
    assert_eq!(
        (first.setup().contest_name().as_str(), first.intro()),
        ("9, goal 2, 0.3 s", "Eat 2 pieces.")
    );
}

#[test]
fn a_bad_file_is_named_with_its_line() {
    let fault = |settings: &str| {
        let files =
            [("a.txt".into(), OPEN.into()), ("b\x1b.txt".into(), format!("\n{settings}\n{OPEN}"))];
        Campaign::new("mine", files).unwrap_err().to_string()
    };
    let faults =
        ["speed = 5", "worms = you,you", "worms = you,bot", "worms = me", "goal = 0"].map(fault);
    insta::assert_snapshot!(faults.join("\n"));
    assert!(Campaign::new("mine", Vec::<(String, &str)>::new()).is_err());
}
