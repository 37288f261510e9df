//! The solver, running behind the editor.

use crate::app::job::Job;
use crate::grid::Direction;
use crate::level::{Mode, Puzzle};
use crate::rules::Position;
use crate::solve::{self, Census, GaveUp};

const ENDINGS_KEPT: usize = 200;

/// Each is sent as soon as it is known.
enum Finding {
    Shortest(Result<Option<Vec<Direction>>, GaveUp>),
    Least(Option<f64>),
    Census(Result<Census, GaveUp>),
    Idle(Vec<String>),
    /// The stored solution is flawless. A rope level must have one.
    SolutionHolds(bool),
}

/// What is still being worked out is `None`.
#[derive(Default)]
pub(super) struct Analysis {
    job: Option<Job<Finding>>,
    pub shortest: Option<Result<Option<Vec<Direction>>, GaveUp>>,
    /// The tightest length, if any length wins.
    pub least: Option<Option<f64>>,
    pub census: Option<Result<Census, GaveUp>>,
    idle: Vec<String>,
    solution_holds: Option<bool>,
}

impl Analysis {
    pub fn start(puzzle: &Puzzle) -> Self {
        let puzzle = puzzle.clone();
        let job = Job::search(move |sender, budget| {
            let send = |finding| drop(sender.send(finding));
            let holds = |par| solve::flaw_in_solution(&puzzle, par).is_none();
            if puzzle.mode == Mode::Rope {
                return send(Finding::SolutionHolds(puzzle.solution.is_some() && holds(None)));
            }
            let shortest = solve::shortest(&Position::new(&puzzle), budget);
            send(Finding::Shortest(shortest.clone()));
            if let Ok(Some(steps)) = &shortest {
                send(Finding::SolutionHolds(holds(Some(steps.len()))));
            }
            let least =
                puzzle.has_socket().then(|| solve::least_wire(&puzzle, budget).ok().flatten());
            send(Finding::Least(least.flatten().map(solve::tightest_length)));
            let Ok(Some(steps)) = shortest else { return };
            let census = solve::census(&puzzle, ENDINGS_KEPT, budget);
            send(Finding::Census(census.clone()));
            let idle = census.and_then(|census| {
                solve::idle_pieces(&puzzle, steps.len(), census.solutions, budget)
            });
            send(Finding::Idle(idle.unwrap_or_default().iter().map(ToString::to_string).collect()));
        });
        Self { job: Some(job), ..Self::default() }
    }

    /// Tells whether anything new is known.
    pub fn poll(&mut self) -> bool {
        let Some(finding) = self.job.as_ref().and_then(Job::poll) else { return false };
        match finding {
            Finding::Shortest(found) => self.shortest = Some(found),
            Finding::Least(least) => self.least = Some(least),
            Finding::Census(census) => self.census = Some(census),
            Finding::Idle(idle) => self.idle = idle,
            Finding::SolutionHolds(holds) => self.solution_holds = Some(holds),
        }
        true
    }

    pub fn endings(&self) -> &[solve::Ending] {
        self.census.iter().flatten().next().map_or(&[], |census| &census.endings)
    }

    /// Whether all is well, a headline, and some advice.
    pub fn verdict(&self, puzzle: &Puzzle) -> (bool, String, String) {
        let least =
            self.least.flatten().map(|least| format!(" · least wire {least}")).unwrap_or_default();
        let rope_wins = self.solution_holds.filter(|_| puzzle.mode == Mode::Rope);
        let steps = match (&self.shortest, rope_wins) {
            _ if !puzzle.has_socket() => {
                return (
                    false,
                    "There is no socket".into(),
                    "It can be played, but needs a socket to be won.".into(),
                );
            }
            (_, Some(true)) => return (true, "The stored solution wins".into(), String::new()),
            (_, Some(false)) => {
                return (
                    false,
                    "Not proved yet".into(),
                    "Win a playtest, then store the solution.".into(),
                );
            }
            (None, _) => return (true, "Solving…".into(), String::new()),
            (Some(Err(GaveUp)), _) => {
                return (
                    false,
                    "The solver gave up".into(),
                    "A shorter length leaves less to search.".into(),
                );
            }
            (Some(Ok(None)), _) => return (false, format!("Cannot be won{least}"), String::new()),
            (Some(Ok(Some(steps))), _) => steps,
        };
        let solutions = match &self.census {
            None => "counting…".into(),
            Some(Err(GaveUp)) => "too many states to count".into(),
            Some(Ok(Census { solutions: 1, .. })) => "1 solution".into(),
            Some(Ok(census)) => format!("{} solutions", census.solutions),
        };
        let advice = match (self.solution_holds, self.idle.first()) {
            (Some(false), _) => "The stored solution is out of date; store it again.".into(),
            (_, Some(idle)) => format!("No difference: {idle}."),
            _ => String::new(),
        };
        (true, format!("Solvable · par {} · {solutions}{least}", steps.len()), advice)
    }
}
