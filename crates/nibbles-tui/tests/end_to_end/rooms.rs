//! Hosting and joining, on loopback.

use std::process::Stdio;

use test_terminal::Pty;

use crate::home::Home;

fn link_on(pty: &mut Pty) -> String {
    let link = |pty: &mut Pty| {
        let screen = pty.screen();
        screen
            .split_whitespace()
            .find(|word| word.split_once("/r/").is_some_and(|it| it.1.len() == 9))
            .map(String::from)
    };
    pty.wait_until("a link", link)
}

#[test]
fn a_host_and_a_guest_play_keep_the_replay_and_part() {
    let (ann, bo) = (Home::new(), Home::new());
    let mut host = ann.play("host 0.02 --listen 127.0.0.1:0 --name Ann --seed 7");
    let link = link_on(&mut host);
    host.wait_for("█▀▀▀▀▀█");
    let mut guest = bo.play(&format!("join {link} --name Bo"));
    host.wait_for("Bo               here");
    host.wait_for(" ms");
    guest.click_on("[Enter] Ready");
    host.send("\r");
    host.wait_for("N I B B L E S");
    host.send("w");
    for (pty, home) in [(&mut host, &ann), (&mut guest, &bo)] {
        pty.wait_for("[v] Lobby");
        let kept = pty.wait_until("the replay", |_| home.stored("replays").pop());
        assert!(
            home.run(&format!("replay {} --verify", kept.display()), "").out.contains("seed 7")
        );
    }
    host.send("qq");
    assert!(host.wait_for_exit().success() && host.screen().contains("Nibbles, games won: Ann"));
    guest.wait_for("The server was stopped");
    let run = bo.run(&format!("join {link}"), "");
    assert!(run.code == Some(1) && run.errors.contains("check the link"), "{}", run.errors);
}

#[test]
fn the_menu_hosts_where_the_settings_say_and_joins_a_pasted_link() {
    let (ann, bo) = (Home::new(), Home::new());
    ann.write("config/nibbles-tui/settings.toml", "listen = '127.0.0.1:0'");
    let (mut host, mut guest) = (ann.play(""), bo.play(""));
    host.click_on("Play with friends");
    host.click_on("Host a game");
    let link = link_on(&mut host);
    guest.click_on("Play with friends");
    guest.click_on("Your name");
    guest.send("quid");
    guest.click_on("Link");
    guest.send("wrong\r");
    guest.wait_for("A link looks like");
    guest.click_on("Back");
    guest.wait_for("Join that game");
    guest.send(&format!("{link}\r"));
    host.wait_for("quid");
    guest.wait_for("[n] Name");
    guest.click_on("Leave");
    host.wait_for("a free seat");
}

#[test]
fn bots_take_seats_with_no_terminal_while_one_screen_watches() {
    let home = Home::new();
    home.write(
        "up",
        r#"while read -r state; do case $state in *'"running"'*) echo up ;; esac; done"#,
    );
    let mut screen = home.play("host 0.02 --listen 127.0.0.1:0 --watch");
    let link = link_on(&mut screen);
    let bot = || {
        let mut command = home.command(&format!("join {link}"));
        command
            .args(["--bot", "sh up"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let bots = [bot(), bot()];
    screen.wait_for("Bot 2 wins!");
    let late = bot().wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&late.stderr).contains("no seat is free"));
    screen.send("\x03");
    for bot in bots {
        assert!(
            String::from_utf8_lossy(&bot.wait_with_output().unwrap().stdout)
                .contains("Game 1: Bot 2 wins!")
        );
    }
}

#[test]
fn a_terminal_that_is_killed_gets_its_seat_back_and_a_second_is_another_player() {
    use std::os::unix::fs::PermissionsExt;
    let (ann, bo) = (Home::new(), Home::new());
    let mut host = ann.play("host --listen 127.0.0.1:0 --name Ann --worms you,you,you");
    let link = link_on(&mut host);
    let mut first = bo.shell(&format!("echo $$ > id; exec \"$GAME\" join {link}"), (80, 23));
    first.wait_for("[n] Name");
    first.send("nやまだたろうのチーム\r");
    host.wait_for("やまだたろう...  here");
    let _second = bo.play(&format!("join {link} --name Cy"));
    host.wait_for("Cy");
    std::process::Command::new("kill").args(["-9", bo.read("id").trim()]).status().unwrap();
    host.wait_for("away    1:5");
    bo.write("data/nibbles-tui/menu", "nibbles menu 1\n");
    let mut again = bo.play(&format!("join {link}"));
    again.wait_for("[n] Name");
    host.wait_for("やまだたろう...  here");
    for token in std::fs::read_dir(bo.path().join("data/nibbles-tui/tokens")).unwrap() {
        assert_eq!(token.unwrap().metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    host.send("jx");
    host.wait_for("again to remove");
    host.send("x");
    again.wait_for("The leader has removed you");
}
