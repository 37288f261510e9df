use crate::desk::{Desk, in_repository, read};

const COMMANDS: [&str; 12] = [
    "play",
    "edit",
    "trace",
    "solve",
    "check",
    "refine",
    "render",
    "share",
    "generate",
    "schema",
    "licences",
    "completions",
];

#[test]
fn each_command_has_help_with_an_example_and_its_flags_are_in_the_manual() {
    let (desk, page) = (Desk::new(), read(&in_repository("docs/commands.md")));
    let overview = desk.run("--help").exits(0).out;
    for command in COMMANDS {
        assert!(overview.contains(&format!("\n  {command} ")), "{command}");
        let help = desk.run(&format!("{command} --help")).exits(0).out;
        assert!(help.split_once("Example").unwrap().1.contains(&format!("tautline {command}")));
        let synopsis = format!("| `tautline {command}");
        let synopsis = page.lines().find(|line| line.starts_with(&synopsis)).unwrap();
        let lines = help.lines().map(str::trim_start).filter(|line| line.starts_with("--"));
        for flag in lines.filter_map(|line| line.split(' ').next()) {
            assert!(synopsis.contains(flag), "{command} {flag}");
        }
    }
}

#[test]
fn the_version_is_the_crates() {
    let expected = concat!("tautline ", env!("CARGO_PKG_VERSION"), "\n");
    assert_eq!(Desk::new().run("--version").exits(0).out, expected);
}

#[test]
fn the_program_carries_its_own_licence_and_the_fonts() {
    let text = Desk::new().run("licences").exits(0).out;
    assert!(text.contains("MIT License") && text.contains("SIL OPEN FONT LICENSE Version 1.1"));
}

#[test]
fn a_misspelt_command_gets_a_suggestion() {
    Desk::new().run("chek a.toml").is_refused_with("'check'");
}

#[test]
fn each_shell_completes_commands_and_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Desk::new().run(&format!("completions {shell}")).exits(0).out;
        assert!(
            COMMANDS.iter().chain(&["every-step"]).all(|word| script.contains(word)),
            "{shell}"
        );
    }
}

#[cfg(not(feature = "game"))]
#[test]
fn a_build_with_no_window_says_so() {
    for line in ["", "play a.toml", "edit a.toml"] {
        Desk::new().run(line).is_refused_with("this build has no window");
    }
}
