//! Times Tautline's rope beside a rapier2d chain with the same links and tiles, in one run.

// The product keeps these private, so they are compiled in from its source.
#[allow(dead_code, unused_imports)]
#[path = "../../../src/grid/mod.rs"]
mod grid;
#[allow(dead_code, unused_imports)]
#[path = "../../../src/rope/mod.rs"]
mod rope;

mod ours;
mod rapier;
mod scene;

use std::time::{Duration, Instant};

use scene::{Engine, Scene, TICKS};

/// The engines take turns, and the fastest round of each counts.
const ROUNDS: usize = 7;

struct Figures {
    tick: Duration,
    /// The worst in any tick, as shares of the rest length.
    rope_stretch: f64,
    link_stretch: f64,
    /// The share of nodes that moved by over 0.0001 cell, averaged over the ticks.
    moving: f64,
}

fn run<E: Engine>(scene: &Scene) -> Figures {
    let mut engine = E::new(scene);
    let mut figures =
        Figures { tick: Duration::ZERO, rope_stretch: 0.0, link_stretch: 0.0, moving: 0.0 };
    let mut before = engine.nodes();
    for tick in 1..=TICKS {
        let (end, start) = (scene.end(tick), Instant::now());
        engine.tick(end);
        figures.tick += start.elapsed() / TICKS as u32;
        let nodes = engine.nodes();
        let links = nodes.windows(2).map(|ends| ends[0].distance(ends[1]));
        figures.rope_stretch =
            figures.rope_stretch.max(links.clone().sum::<f64>() / scene.length() - 1.0);
        figures.link_stretch =
            figures.link_stretch.max(links.fold(0.0, f64::max) / rope::LINK - 1.0);
        let moved = nodes.iter().zip(&before).filter(|(now, then)| now.distance(**then) > 1e-4);
        figures.moving += moved.count() as f64 / (nodes.len() * TICKS) as f64;
        before = nodes;
    }
    figures
}

fn main() {
    println!(
        "| Nodes | Engine | µs a tick | ns a node | Rope stretch | Worst link | Moving | Speed |"
    );
    println!("|--:|---|--:|--:|--:|--:|--:|--:|");
    for count in [100, 1_000, 10_000] {
        let scene = Scene::new(count);
        let rounds = (0..ROUNDS).map(|_| (run::<ours::Ours>(&scene), run::<rapier::Chain>(&scene)));
        let (ours, theirs): (Vec<_>, Vec<_>) = rounds.unzip();
        let [ours, theirs] = [ours, theirs]
            .map(|all| all.into_iter().min_by_key(|round| round.tick).expect("there are rounds"));
        for (name, figures) in [("Tautline", &ours), ("rapier2d", &theirs)] {
            let seconds = figures.tick.as_secs_f64();
            println!(
                "| {count} | {name} | {:.1} | {:.0} | {:.2}% | {:.2}% | {:.0}% | {:.1}x |",
                seconds * 1e6,
                seconds * 1e9 / count as f64,
                figures.rope_stretch * 100.0,
                figures.link_stretch * 100.0,
                figures.moving * 100.0,
                theirs.tick.div_duration_f64(figures.tick),
            );
        }
    }
}
