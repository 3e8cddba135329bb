//! Makes the README's pictures by playing each game in a pseudo-terminal. It needs Unix.
//!
//!     cargo build && cargo run --example pictures

#[cfg(unix)]
mod svg;

#[cfg(not(unix))]
fn main() {
    println!("Making the pictures needs Unix.");
}

#[cfg(unix)]
fn main() -> std::io::Result<()> {
    let home = tempfile::tempdir()?;
    let programs =
        std::env::current_exe()?.ancestors().nth(2).expect("the target folder").to_owned();
    let run = |script: &str, size| {
        let mut command = test_terminal::CommandBuilder::new("/bin/sh");
        command.args(["-c", script]);
        command.env_clear();
        command.env("PATH", format!("{}:/usr/bin:/bin", programs.display()));
        command.env("TERM", "xterm-256color");
        command.env("LANG", "C.UTF-8");
        command.env("HOME", home.path());
        command.cwd(home.path());
        test_terminal::Pty::spawn(command, size)
    };
    let keep = |name: &str, pty: &test_terminal::Pty| {
        let path = format!("{}/docs/pictures/{name}.svg", env!("CARGO_MANIFEST_DIR"));
        std::fs::write(path, svg::of(pty.emulator.screen()))
    };

    let mut mud = run("mud-cli --rounds 3 --seed 7 --pace 0.6", (80, 23));
    mud.wait_for("+4"); // The third throw.
    while mud.read(std::time::Duration::from_millis(50)) {}
    keep("mud", &mud)?;

    // A pilot grows the worm, and then the game is carried on with one click.
    let grow = "yes '' | head -n 2500 | nibbles-tui pipe --seed 7 --worms perfect --record game >/dev/null";
    let mut nibbles = run(&format!("{grow}; nibbles-tui --resume game --sound off"), (80, 23));
    nibbles.click_on("Resume");
    nibbles.wait_for("Get ready");
    nibbles.wait_until("the first move", |pty| pty.find("Get ready").is_none().then_some(()));
    nibbles.click((22, 10));
    nibbles.wait_until("the click's mark", |pty| {
        pty.screen().contains(['↑', '→', '↓', '←', '×']).then_some(())
    });
    keep("nibbles", &nibbles)
}
