//! The `tautline` program.

fn main() -> std::process::ExitCode {
    tautline::run_program()
}
