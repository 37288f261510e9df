//! A solution as `solve --list` and `check --unique` give it in JSON.

use serde::Serialize;

use super::trace::as_points;
use crate::level::moves;
use crate::solve::Solution;
use crate::wire::Wire;

#[derive(Serialize)]
pub(super) struct Listed {
    pub moves: String,
    #[serde(serialize_with = "as_points")]
    points: Wire,
    crates: Vec<[i32; 2]>,
}

impl From<Solution> for Listed {
    fn from(Solution { steps, ending }: Solution) -> Self {
        let crates = ending.crates.iter().map(|cell| [cell.x, cell.y]).collect();
        Self { moves: moves::format_steps(steps), points: ending.wire, crates }
    }
}
