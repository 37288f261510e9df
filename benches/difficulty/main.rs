//! The model player against real players of Sokoban:
//! `cargo bench --no-default-features --features cli --bench difficulty -- FILE`.
//!
//! The file is JSON: `{"levels": [{"map": ["#####", "#@$.#", "#####"], "completion_rate": 0.9}]}`.
//! Each level gets a line `score N`. If levels have a `completion_rate`, the rank correlation with
//! failure follows, and beside it that of the length of the shortest solution.
//!
//! The model is not public, so its modules are compiled in here.
#![allow(dead_code, unused_imports)]

#[path = "../../src/authoring/mod.rs"]
mod authoring;
#[path = "../../src/grid/mod.rs"]
mod grid;
#[path = "../../src/level/mod.rs"]
mod level;
#[path = "../../src/rope/mod.rs"]
mod rope;
#[path = "../../src/rules/mod.rs"]
mod rules;
mod sokoban;
#[path = "../../src/solve/mod.rs"]
mod solve;
#[path = "../../src/wire/mod.rs"]
mod wire;

use std::process::ExitCode;

use serde::Deserialize;

use authoring::grade::player::Player;
use sokoban::Sokoban;
use solve::Budget;

#[derive(Deserialize)]
struct File {
    levels: Vec<Level>,
}

#[derive(Deserialize)]
struct Level {
    map: Vec<String>,
    completion_rate: Option<f64>,
}

fn main() -> ExitCode {
    // Cargo adds `--bench`. A plain `cargo bench` runs every benchmark, and names no file.
    let Some(path) = std::env::args().skip(1).find(|arg| !arg.starts_with("--")) else {
        eprintln!("skipped: name a JSON file of Sokoban levels after `--`");
        return ExitCode::SUCCESS;
    };
    if let Err(cause) = report(&path) {
        eprintln!("error: {path}: {cause}");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}

fn report(path: &str) -> Result<(), Box<dyn std::error::Error>> {
    let file: File = serde_json::from_slice(&std::fs::read(path)?)?;
    let mut rated = Vec::new();
    for (number, level) in (1..).zip(&file.levels) {
        let game = || Sokoban::new(&level.map).map_err(|cause| format!("level {number}: {cause}"));
        let mut player = Player::new(game()?);
        let score = Budget::usual(Budget::DEFAULT_BYTES).search(|budget| player.score(budget));
        let score = score.map_err(|_| format!("level {number} is too large; leave it out"))?;
        println!("score {score:.2}");
        if let Some(rate) = level.completion_rate {
            rated.push((1.0 - rate, score, game()?));
        }
    }
    if rated.len() > 1 {
        let (failures, scores): (Vec<_>, Vec<_>) = rated.iter().map(|it| (it.0, it.1)).unzip();
        println!("correlation {:.3}", spearman(&scores, &failures));
        let lengths: Option<Vec<_>> =
            rated.into_iter().map(|mut it| it.2.solution_length().map(f64::from)).collect();
        if let Some(lengths) = lengths {
            println!("solution length alone {:.3}", spearman(&lengths, &failures));
        }
    }
    Ok(())
}

/// Spearman's rank correlation. Values that tie share the mean of their ranks.
fn spearman(first: &[f64], second: &[f64]) -> f64 {
    // The number of smaller values less the number of larger ones is a rank, centred on 0.
    let ranks = |all: &[f64]| -> Vec<f64> {
        let rank = |value: &f64| all.iter().map(|other| value.total_cmp(other) as i32).sum::<i32>();
        all.iter().map(rank).map(f64::from).collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (first, second) = (ranks(first), ranks(second));
    dot(&first, &second) / (dot(&first, &first) * dot(&second, &second)).sqrt()
}
