//! `mud-cli table` and `--manual`.

use test_terminal::Pty;

use crate::home::{Home, Player};

#[test]
fn enter_alone_starts_a_game_and_last_times_answers_are_offered() {
    let home = Home::new();
    let mut pty = home.start("table");
    pty.sit_down(["", "", "", ""]);
    pty.wait_for("Round 1 of 5: You to throw");
    pty.wait_for("You, press Space to throw 5 dice.");

    let mut pty = home.start("table");
    pty.sit_down(["Ann, Mary Jane and Bo", "2", "to 50", "real"]);
    pty.wait_for("Computer 2   0");

    let mut pty = home.start("table");
    for offer in ["[Ann, Mary Jane, Bo]", "[2]", "[to 50]", "[real]"] {
        pty.answer(offer, "");
    }
    pty.wait_for("Ann, throw 5 dice");
}

#[test]
fn the_questions_explain_refuse_and_go_back() {
    let home = Home::new();
    let answers = "?\nAnn, Ann\nAnn, computer\n16\nundo\n3\n\n1.5\nsoon\n100 points\nyes\nr\nq\n";
    let run = home.run("table --seed 7", answers);
    insta::assert_snapshot!(format!("{}{}", run.err.clone(), run.text()));
    assert!(!home.path("mud-cli").exists(), "output that is not a terminal leaves no files");
}

#[test]
fn the_seed_gives_the_same_dice_whoever_throws() {
    let home = Home::new();
    home.run("--rounds 2 --seed 7 --record alone", "").text();
    let mut pty = home.start("--rounds 2 --seed 7 --manual --pace 0 --record by-key");
    pty.throw_to_the_end();
    pty.succeeds();
    assert_eq!(
        home.read("by-key").split("throws").last(),
        home.read("alone").split("throws").last()
    );

    let alone = home.run("--rounds 2 --seed 7 --json", "").text();
    assert_eq!(home.run("--rounds 2 --seed 7 --json --manual", &"\n".repeat(99)).text(), alone);
    home.run("--rounds 2 --manual", "\n").assert_fails(1, "the input ends before the game does");
}

#[test]
fn the_end_has_a_score_sheet_and_offers_another_game() {
    let home = Home::new();
    let mut pty = home.start_in(28, "table --seed 7 --pace 0");
    pty.sit_down(["Ann, Abe", "0", "3", "drawn"]);
    pty.throw_to_the_end();
    pty.wait_for_prompt("[yes]");
    insta::assert_snapshot!(pty.text());
    assert!(home.kept().is_empty());

    pty.answer("[yes]", "");
    pty.wait_for("3 rounds, seed 8. Abe starts.");
}

#[test]
fn a_computer_throws_its_own_dice_and_undo_reaches_past_them_from_the_end() {
    let home = Home::new();
    let mut pty = home.start("table --seed 7 --pace 0");
    pty.sit_down(["Ann", "", "1", "real"]);
    pty.answer("undo or q):", "22222");
    pty.wait_for("Computer wins with 8 points!");
    pty.answer("[yes]", "undo");
    pty.answer("Ann, throw 5 dice:", "11111");
    pty.answer("Ann, throw 5 dice:", "22222");
    pty.wait_for_prompt("[yes]");
    assert!(pty.text().contains("Ann        5      5\n  Computer   8      8"), "{}", pty.text());
    pty.answer("[yes]", "no");
    pty.succeeds();
}

#[test]
fn sixteen_players_the_round_and_the_turn_stay_in_view() {
    let assert_in_view = |pty: &mut Pty, prompt| {
        pty.wait_for_prompt(prompt);
        let text = pty.text();
        assert!(text.contains("Round 1 of 9: Player 1 to throw"), "{text}");
        assert!((1..=16).all(|n| text.contains(&format!("Player {n:<2}  "))), "{text}");
    };
    let home = Home::new();
    let mut pty = home.start("table --dice 12 --pace 0");
    pty.sit_down(["16", "", "9", "real"]);
    assert_in_view(&mut pty, "undo or q):");
    pty.press("111111111111\n", &["Player 1, throw 12 dice"]);
    assert_in_view(&mut pty, "12 dice:");

    let mut pty = home.start("table --dice 12 --pace 0 --seed 7");
    pty.answer("for a new game:", "");
    pty.sit_down(["", "", "", "drawn"]);
    assert_in_view(&mut pty, "q: quit");
    pty.press(" ", &["press Space"]);
    assert_in_view(&mut pty, "q: quit");
    assert!(pty.text().contains("total 0"), "the dice are in view too");
}

#[test]
fn a_long_score_sheet_goes_on_in_blocks_and_adds_up() {
    for rounds in [30, 1_025] {
        let args = format!("--rounds {rounds} --dice 1 --players Ann --manual --seed 7");
        let text = Home::new().run(&args, &"\n".repeat(9_999)).text();
        let rows = text.lines().filter_map(|line| line.strip_prefix("  Ann  "));
        let cells = rows.flat_map(str::split_whitespace).map(|cell| cell.replace(',', ""));
        let mut scores: Vec<u64> = cells.map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(scores.pop(), Some(scores.iter().sum()));
        assert_eq!(scores.len(), if rounds == 30 { 30 } else { 257 });
        assert!(text.lines().all(|line| line.len() < 80));
    }
}

#[test]
fn a_slip_neither_throws_drawn_dice_nor_prints_the_chances_again() {
    let home = Home::new();
    assert_eq!(home.run("--rounds 1 --manual --json", "shet\n13544\nq\n").json().len(), 1);

    let mut pty = home.start("--throws - --rounds 1");
    for slip in ["1 2", "help", "x"] {
        pty.answer("undo or q):", slip);
    }
    pty.wait_for("\"x\" is not a face");
    assert_eq!(pty.written().matches("to win").count(), 2, "one bar for each player");
}
