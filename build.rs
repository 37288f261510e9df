//! The campaign is built in, so adding or changing a puzzle must rebuild the program.

fn main() {
    println!("cargo::rerun-if-changed=puzzles");
}
