//! Help, and flags that are refused.

use crate::run::run;

#[test]
fn help_version_and_completions_work() {
    for command in ["", "table", "history", "odds", "simulate"] {
        assert!(run(&format!("{command} --help")).text().contains("Examples:"));
    }
    assert_eq!(run("--version").text(), format!("mud-cli {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&format!("completions {shell}")).text().contains("scoring"));
    }
}

#[test]
fn a_bad_value_exits_with_2_and_says_what_is_accepted() {
    let seventeen: Vec<String> = ('a'..).take(17).map(String::from).collect();
    let cases = [
        ("--rounds 0", "'0' for '--rounds <N>': expected a whole number from 1 to 1,000,000"),
        ("--rounds -1", "from 1 to 1,000,000"),
        ("--target 10000001", "from 1 to 10,000,000"),
        ("--rounds 1 --target 5", "cannot be used with"),
        ("--seed 18446744073709551616", "from 0 to 18,446,744,073,709,551,615"),
        ("--dice 33", "from 1 to 32"),
        ("--stuck 2,7", "faces from 1 to 6"),
        ("--stuck=", "a turn would never end"),
        ("--stuck 123456 --target 1", "never be reached"),
        ("--dice 1 --target 7000001", "over 1000000 rounds"),
        ("--scoring fair", "clean, free"),
        ("--pace NaN", "seconds from 0 to 3600"),
        ("--pace 1e300", "seconds from 0 to 3600"),
        ("--players Ann,Ann", "names must differ"),
        ("--players ann,Ann --manual", "names must differ"),
        ("--players Ann,,Bo", "1 to 200 characters"),
        (&format!("--players {}", seventeen.join(",")), "1 to 16 players"),
        ("--first Bo", "player, computer, random or a name (You or Computer)"),
        ("--players Ann --first computer", "player, random or a name (Ann)"),
        ("--rounds 1 --record -", "takes a file"),
        ("odds --rounds 1001", "from 1 to 1,000"),
        ("--stuck 1-3", "faces from 1 to 6"),
        ("--resume --rounds 2", "cannot be used with"),
        ("--manual --throws -", "cannot be used with"),
        ("odds --target 10001", "10000 points ahead of the leader, not 10001"),
        ("odds --target 9 --rounds 1", "cannot be used with"),
        ("odds --target 9 --csv", "--csv needs a number of rounds"),
        ("odds --target 9 --at-least 1", "--at-least needs a number of rounds"),
        ("odds --totals 1,-2", "expected a whole number"),
        ("odds --totals 1,2 --players 3", "expected 3 totals"),
        ("odds --csv --json", "cannot be used with"),
        ("odds --players 0", "from 1 to 16"),
        ("simulate", "--games"),
        ("simulate --games 1 --threads 0", "from 1 to 1,024"),
    ];
    for (args, message) in cases {
        let run = run(args);
        run.assert_fails(2, message);
        assert_eq!(run.out, "", "{args}");
    }
}

#[test]
fn control_characters_never_reach_the_output() {
    let evil = "a\u{1b}[2J\u{9b}\u{202e}b";
    for flag in ["--rounds 1 --players", "odds --players", "--first", "--dice", "--throws"] {
        let run = run(&format!("{flag} {evil}"));
        assert!((run.out + &run.err).contains("a?[2J??b"), "{flag}");
    }
}

#[test]
fn only_ascii_may_come_before_a_command() {
    assert_eq!(run("--ascii odds").text(), run("odds --ascii").text());
    run("--rounds 3 odds").assert_fails(2, "a command comes before its flags");
}
