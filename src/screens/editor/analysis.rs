//! What the solver has found out about the draft, and the tools that use it.

use super::bars::{Status, Tool};
use super::draft::Draft;
use super::fields::Field;
use crate::grid::Step;
use crate::level::{Key, Mode, Puzzle, moves};
use crate::screens::host::{Answer, Job, Jobs, Task};
use crate::solve::{self, Count, GaveUp, Tally};

/// What is still being worked out is `None`.
#[derive(Default)]
pub(super) struct Analysis {
    job: Option<Job>,
    shortest: Option<Result<Option<Vec<Step>>, GaveUp>>,
    /// The tightest length, if any length wins.
    least: Option<Option<f64>>,
    census: Option<Tally>,
    idle: Vec<String>,
    solution_holds: Option<bool>,
    /// Which solution is on the board.
    shown: Option<usize>,
}

impl Analysis {
    pub fn start(puzzle: &Puzzle, jobs: &mut Jobs) -> Self {
        Self { job: Some(jobs.start(Task::Analyse(puzzle.clone()))), ..Self::default() }
    }

    /// Tells whether anything new is known.
    pub fn poll(&mut self) -> bool {
        let Some(answer) = self.job.as_ref().and_then(Job::poll) else { return false };
        match answer {
            Answer::Shortest(found) => self.shortest = Some(found),
            Answer::Least(least) => self.least = Some(least),
            Answer::Census(census) => self.census = Some(census),
            Answer::Idle(idle) => self.idle = idle,
            Answer::SolutionHolds(holds) => self.solution_holds = Some(holds),
            Answer::Failed => {
                self.shortest.get_or_insert(Err(GaveUp));
                self.least.get_or_insert(None);
                self.census.get_or_insert(Tally {
                    count: Count::AtLeast(1),
                    found: 1,
                    endings: vec![],
                });
            }
            Answer::Advice(_) | Answer::Endless(_) => {}
        }
        true
    }

    pub fn shown(&self) -> Option<&solve::Ending> {
        self.endings().get(self.shown?)
    }

    pub fn hide_solution(&mut self) {
        self.shown = None;
    }

    /// Uses `tool` if the solver has the answer that it needs, and tells whether it has.
    pub fn try_tool(&mut self, tool: Tool, draft: &mut Draft) -> bool {
        match (tool, &self.shortest, self.least) {
            (Tool::Tighten, _, None) | (_, None, _) => return false,
            (Tool::Tighten, _, Some(Some(length))) => {
                draft.remark = Field::Key(Key::Length).set(draft, &length.to_string()).err();
            }
            (Tool::Store, Some(Ok(Some(steps))), _) => {
                let moves = moves::format_steps(steps.iter().copied());
                draft.edit(|document| document.set(Key::Solution, moves.into()));
            }
            (Tool::NextSolution, Some(Ok(Some(_))), _) if self.census.is_none() => return false,
            (Tool::NextSolution, ..) if !self.endings().is_empty() => {
                let next = self.shown.map_or(0, |shown| shown + 1);
                self.shown = (next < self.endings().len()).then_some(next);
            }
            _ => draft.remark = Some("The solver has no solution to work from.".into()),
        }
        true
    }

    pub fn status(&self, puzzle: &Puzzle) -> Status {
        if let Some(shown) = self.shown {
            let headline = format!("Solution {} of {}", shown + 1, self.endings().len());
            return Status::good(&headline, "N shows the next.");
        }
        let least =
            self.least.flatten().map(|least| format!(" · least wire {least}")).unwrap_or_default();
        match (&self.shortest, self.solution_holds.filter(|_| puzzle.mode == Mode::Rope)) {
            _ if !puzzle.has_socket() => {
                Status::bad("There is no socket", "It can be played, but needs a socket to be won.")
            }
            (_, Some(true)) => Status::good("The stored solution wins", ""),
            (_, Some(false)) => {
                Status::bad("Not proved yet", "Win a playtest, then store the solution.")
            }
            (None, _) => Status::good("Solving…", ""),
            (Some(Err(GaveUp)), _) => {
                Status::bad("The solver gave up", "A shorter length leaves less to search.")
            }
            (Some(Ok(None)), _) => Status::bad(&format!("Cannot be won{least}"), ""),
            (Some(Ok(Some(steps))), _) => {
                let headline = format!("Solvable · par {} · {}{least}", steps.len(), self.count());
                Status::good(&headline, &self.advice())
            }
        }
    }

    fn endings(&self) -> &[solve::Ending] {
        self.census.as_ref().map_or(&[], |census| &census.endings)
    }

    fn count(&self) -> String {
        self.census.as_ref().map_or("counting…".into(), |tally| tally.count.to_string())
    }

    fn advice(&self) -> String {
        match (self.solution_holds, self.idle.first()) {
            (Some(false), _) => "The stored solution is out of date; store it again.".into(),
            (_, Some(idle)) => format!("No difference: {idle}."),
            _ => String::new(),
        }
    }
}
