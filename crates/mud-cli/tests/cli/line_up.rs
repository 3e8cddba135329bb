//! An evening when people come and go.

use serde_json::json;

use crate::family::type_lines;
use crate::home::{Home, Player};

#[test]
fn an_evening_is_played_corrected_and_found_again() {
    let home = Home::new();
    let mut pty = home.start_in(24, "table --pace 0");
    pty.sit_down(["Ann, Bo, Cy, Di", "0", "9", "real"]);
    type_lines(&mut pty, &["66666", "22222", "=7", "=8", "=9"]);
    type_lines(&mut pty, &["join Ed, 10", "leave Bo", "=1", "=3", "=4", "=12"]);
    type_lines(
        &mut pty,
        &["=6", "join bo", "edit 1 Ann", "=13", "finish", "=0", "=0", "=0", "=20"],
    );
    pty.wait_for_prompt("[yes]");
    insta::assert_snapshot!(pty.text());

    type_lines(&mut pty, &["leave Cy", "leave Di", "undo"]);
    pty.answer("Another game with Ann, Bo, Di and Ed? (yes, no or undo) [yes]", "");
    type_lines(&mut pty, &["=1", "=30", "=3", "=4", "finish"]);
    pty.wait_for("Games won: Ann 0, Bo 1, Di 1, Ed 0");
    type_lines(&mut pty, &["no"]);
    pty.succeeds();

    let rows = home.run("history --games --json", "").json();
    let rows = rows
        .iter()
        .map(|it| format!("{} {} {}", it["game"], it["name"].as_str().unwrap(), it["total"]));
    assert_eq!(
        rows.collect::<Vec<_>>().join(", "),
        "1 Ann 20, 1 Bo 27, 1 Cy 11, 1 Di 13, 1 Ed 22, 2 Ann 4, 2 Bo 1, 2 Di 30, 2 Ed 3"
    );
    assert!(home.run("history", "").text().lines().count() < 23);
    home.start("table").wait_for("[Ann, Bo, Di, Ed]");
}

#[test]
fn each_change_is_an_event_and_a_line_of_the_record() {
    let (home, typed) =
        (Home::new(), "=17\njoin Cy, 30\nleave You\nundo\nleave You\nfinish\n=0\n=3\n\n");
    let header = "mud-record 1\n# Boxing Day\ntarget 99\nplayer You\nplayer Bo\nthrows\n";
    std::fs::write(home.path("g"), header).unwrap();
    let events = home.run("--resume g --json", typed).json();
    assert_eq!(
        events[1..7],
        [
            json!({"event": "turn", "round": 1, "player": 0, "points": 17, "total": 17}),
            json!({"event": "join", "round": 1, "player": 2, "name": "Cy", "total": 30}),
            json!({"event": "leave", "round": 1, "player": 0, "total": 17}),
            json!({"event": "undo", "of": "leave", "round": 1, "player": 0,
                "faces": [], "turn_score": 0, "total": 17}),
            json!({"event": "leave", "round": 1, "player": 0, "total": 17}),
            json!({"event": "finish", "round": 1}),
        ]
    );
    assert_eq!(events[9], json!({"event": "end", "totals": [17, 0, 33], "winners": [2]}));
    assert!(
        home.read("g").starts_with("mud-record 2\n") && home.read("g").contains("# Boxing Day")
    );
    assert_eq!(home.run("--throws g --json", "").json(), events);
    assert_eq!(home.run("--throws - --target 99 --players You,Bo --json", typed).json(), events);
    assert_eq!(home.run("odds --throws g --json", "").last_json()["win"], json!([0.0, 0.0, 1.0]));
}

#[test]
fn a_near_miss_is_answered_with_what_was_meant() {
    let slips = "add Cy\nremove Bo\nend\n17\n=x\n=99999\njoin ann\nleave Cy\n13544\n=17\nq\n";
    insta::assert_snapshot!(Home::new().run("table", &format!("Ann, Bo\n0\n2\nreal\n{slips}")).err);
}

#[test]
fn the_commands_work_with_drawn_dice_and_help_fits() {
    let home = Home::new();
    let mut pty = home.start("table --pace 0 --seed 7");
    pty.sit_down(["Ann, Bo", "0", "to 50", "drawn"]);
    pty.wait_for("press Space");
    pty.press("join Quentin\n", &["Quentin joins"]);
    pty.press("leave Ann\n", &["Bo, press Space"]);
    pty.press("?", &["stops for now"]);
    pty.wait_for_prompt("q: quit");
    insta::assert_snapshot!(pty.text());
    pty.press("finish\n", &["Final scores after 0 rounds"]);
    pty.answer("[yes]", "undo");
    pty.wait_for_prompt("q: quit");
}

#[test]
fn the_line_up_can_change_while_a_turn_is_being_retyped() {
    let typed = "Ann, Bo\n0\n2\nreal\n=17\nedit 1 Ann\n11111\njoin Cy\nedit 1 Ann\n\nsheet\nq\n";
    let text = Home::new().run("table", typed).text();
    assert!(
        text.contains("[=17]") && text.contains("Ann    17     17\n  Bo      -      0\n  Cy"),
        "{text}"
    );
}
