//! What the solver has found out about the draft as it stands.

use itertools::Itertools;

use super::listed_solution::ListedSolution;
use super::status::Status;
use crate::grid::{Cell, Step};
use crate::level::{Idea, Mode, Puzzle};
use crate::scene::font;
use crate::screens::host::{Finding, Job, Jobs, Study, Task};
use crate::solve::{Count, GaveUp};

/// A field is `None` or empty until the solver has found it.
#[derive(Default)]
pub(crate) struct Analysis {
    verdict: Option<Job>,
    listing: Option<Job>,
    proving_needs: Option<Job>,
    pub shortest: Option<Result<Option<Vec<Step>>, GaveUp>>,
    /// The tightest length, if any length is known to win.
    pub least: Option<Option<f64>>,
    pub count: Option<Count>,
    pub solutions: Vec<ListedSolution>,
    /// The cells that keep the puzzle from being won.
    pub culprits: Vec<Cell>,
    why_not: Option<String>,
    idle: Vec<String>,
    needs: Vec<Idea>,
    /// A win that does without an idea that the author intends.
    pub dodge: Option<(Idea, Vec<Step>)>,
    pub solution_holds: Option<bool>,
    pub rope_win: Option<String>,
}

impl Analysis {
    pub fn start(puzzle: &Puzzle, jobs: &mut Jobs) -> Self {
        let verdict = Some(jobs.start(Task::Study(Study::Verdict, puzzle.clone().into())));
        Self { verdict, ..Self::default() }
    }

    /// Tells whether anything new is known.
    pub fn poll(&mut self, puzzle: &Puzzle, jobs: &mut Jobs) -> bool {
        let running = [&mut self.verdict, &mut self.listing, &mut self.proving_needs];
        let findings: Vec<_> = running.into_iter().flat_map(Job::findings).collect();
        let is_new = !findings.is_empty();
        for finding in findings {
            match finding {
                Finding::Shortest(found) => {
                    if let Ok(Some(steps)) = &found {
                        let mut start =
                            |study| Some(jobs.start(Task::Study(study, puzzle.clone().into())));
                        self.listing = start(Study::Solutions);
                        self.proving_needs = start(Study::Needs(steps.clone()));
                    }
                    self.shortest = Some(found);
                }
                Finding::SolutionHolds(holds) => self.solution_holds = Some(holds),
                Finding::RopeWin(moves) => self.rope_win = Some(moves),
                Finding::WhyNot(words, cells) => {
                    self.why_not = Some(font::capitalised(&words) + ".");
                    self.culprits = cells;
                }
                Finding::Least(least) => self.least = Some(least),
                Finding::Count(count) => self.count = Some(count),
                Finding::Idle(idle) => self.idle = idle,
                Finding::Needs(needs) => self.needs = needs,
                Finding::Dodge(idea, steps) => self.dodge = Some((idea, steps)),
                Finding::Solution { steps, number, is_reordered } => {
                    self.solutions.push(ListedSolution::new(puzzle, steps, number, is_reordered))
                }
                Finding::BlockingPiece(..) | Finding::Variation(..) | Finding::End => {}
            }
        }
        if self.verdict.is_none() {
            self.shortest.get_or_insert(Err(GaveUp));
            self.least.get_or_insert(None);
        }
        is_new
    }

    /// Whether a first solution may yet be listed.
    pub fn awaits_solution(&self) -> bool {
        self.solutions.is_empty() && (self.shortest.is_none() || self.listing.is_some())
    }

    pub fn status(&self, puzzle: &Puzzle) -> Status {
        let least =
            self.least.flatten().map(|least| format!(" · least wire {least}")).unwrap_or_default();
        match (&self.shortest, self.solution_holds.filter(|_| puzzle.mode == Mode::Rope)) {
            _ if !puzzle.has_socket() => {
                Status::bad("There is no socket", "It can be played, but needs a socket to be won.")
            }
            (_, Some(true)) => Status::good("The stored solution wins", ""),
            (_, Some(false)) if self.rope_win.is_some() => Status::good(
                "The solver found a win",
                "Store the solution to keep it. It may not be the shortest.",
            ),
            (None, Some(false)) => {
                Status::good("Looking for a win…", "You can also win a playtest, and store that.")
            }
            (_, Some(false)) => Status::bad(
                "The solver found no win",
                "There may still be one. Win a playtest, then store the solution.",
            ),
            (None, _) => Status::good("Solving…", ""),
            (Some(Err(GaveUp)), _) => {
                Status::bad("The solver gave up", "A shorter length leaves less to search.")
            }
            (Some(Ok(None)), _) => Status::bad(
                &format!("Cannot be won{least}"),
                self.why_not.as_deref().unwrap_or("Looking for the reason…"),
            ),
            _ if let Some((idea, _)) = self.dodge => Status::bad(
                &format!("It can be won without {}", idea.in_words()),
                &format!("You meant it to need {idea}. Watch the dodge to see how."),
            ),
            (Some(Ok(Some(steps))), _) => {
                let needs = if self.needs.is_empty() { "" } else { " · needs " };
                let needs = format!("{needs}{}", self.needs.iter().join(", "));
                let headline =
                    format!("Solvable · par {} · {}{least}{needs}", steps.len(), self.tally());
                Status::good(&headline, &self.advice())
            }
        }
    }

    /// The number of listed solutions, not counting those that only reorder pushes.
    pub fn listed(&self) -> usize {
        self.solutions.iter().filter(|listed| !listed.is_reordered).count()
    }

    fn tally(&self) -> String {
        let so_far = Count::AtLeast(self.listed().max(1) as u64);
        match self.count {
            Some(count) => count.to_string(),
            None if self.verdict.is_some() => format!("{so_far}, counting…"),
            None => so_far.to_string(),
        }
    }

    fn advice(&self) -> String {
        let reordered = self.solutions.iter().find(|listed| listed.is_reordered);
        match (self.solution_holds, reordered, self.idle.first()) {
            (Some(false), ..) => "The stored solution is out of date; store it again.".into(),
            (_, Some(other), _) => {
                format!("Solution {} can also be reached by another order of pushes.", other.number)
            }
            (.., Some(idle)) => format!("No difference: {idle}."),
            _ => String::new(),
        }
    }
}
