//! The solver's hints, each stronger than the last, worked out in the background.

use itertools::Itertools;

use super::describe::{place, robot_name, turn_name};
use crate::grid::{Cell, Direction, Extent, Mover, Point, Side};
use crate::rules::Game;
use crate::scene::View;
use crate::screens::host::{Answer, Job, Jobs, Task};
use crate::screens::play::session::{Counsel, Depth};
use crate::screens::play::turn::way_name;
use crate::screens::prelude::*;
use crate::solve::{Advice, GaveUp};

/// A hint names no more of a walk than this many straight runs.
const MOST_RUNS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum HintLevel {
    /// Only whether the position can be won.
    Check,
    /// The next corner, push or walk.
    Plan,
    Move,
}

#[derive(Default)]
pub(super) struct Adviser {
    /// What has been asked of the present position.
    asked: Option<HintLevel>,
    /// A single move has been given, so each later hint is one too.
    gives_moves: bool,
    search: Option<Job>,
    advice: Option<Result<Advice, GaveUp>>,
    /// The corner that a hint has marked. It stays marked until the wire catches it.
    corner: Option<(Point, Side)>,
}

impl Adviser {
    pub fn ask(&mut self, depth: Depth) {
        // Once the marked corner is caught, the next corner is a gentler hint than a move.
        let has_plan = self.asked == Some(HintLevel::Plan) || self.corner.is_some();
        self.gives_moves |= depth == Depth::Lead && has_plan;
        self.asked = Some(match depth {
            Depth::Check => HintLevel::Check,
            Depth::Lead if self.gives_moves => HintLevel::Move,
            Depth::Lead => HintLevel::Plan,
        });
    }

    pub fn moved(&mut self, game: &Game) {
        (self.asked, self.search, self.advice) = (None, None, None);
        let recent = || game.wire().bends().rev().take(8);
        let caught = |mark: &mut (Point, Side)| recent().any(|bend| (bend.at, bend.side) == *mark);
        self.corner.take_if(|mark| caught(mark) || game.is_solved());
    }

    /// The board, whose size was `old`, has been turned or turned back.
    pub fn turn(&mut self, is_clockwise: bool, old: Extent) {
        (self.search, self.advice) = (None, None);
        if let Some((at, _)) = &mut self.corner {
            *at = match is_clockwise {
                true => Point::new(2 * old.height - at.y, at.x),
                false => Point::new(at.y, 2 * old.width - at.x),
            };
        }
    }

    /// Searches for what has been asked, and tells whether advice has just arrived.
    pub fn update(&mut self, game: &Game, jobs: &mut Jobs) -> bool {
        if self.asked.is_some() && self.advice.is_none() && self.search.is_none() {
            let puzzle = game.position().puzzle().clone();
            self.search = Some(jobs.start(Task::Hint(puzzle.into(), game.steps().collect())));
        }
        let answer = self.search.as_ref().and_then(Job::poll);
        let has_arrived = answer.is_some();
        if let Some(answer) = answer {
            self.search = None;
            self.advice = Some(if let Answer::Advice(it) = answer { it } else { Err(GaveUp) });
        }
        if let (Some(HintLevel::Plan), Some(Ok(Advice::Winnable { next_corner, next_push, .. }))) =
            (self.asked, &self.advice)
        {
            let corner = next_corner.filter(|_| next_push.is_none() && game.twin().is_none());
            self.corner = corner.map(|bend| (bend.at, bend.side));
        }
        has_arrived
    }

    /// The robot that moves next and the start of its walk, if that is what the plan comes to.
    fn walk(&self) -> Option<(Mover, Vec<Direction>)> {
        let Some(Ok(Advice::Winnable { steps, next_corner, next_push, stint, .. })) = &self.advice
        else {
            return None;
        };
        let mover = steps.first()?.mover;
        let ways = steps.iter().map_while(|step| step.direction().filter(|_| step.mover == mover));
        let runs = ways.dedup_with_count().take(MOST_RUNS);
        let ways = runs.flat_map(|(count, way)| std::iter::repeat_n(way, count)).collect_vec();
        let has_no_other = stint.is_some() || next_corner.is_none() && next_push.is_none();
        (self.asked == Some(HintLevel::Plan) && has_no_other && !ways.is_empty())
            .then_some((mover, ways))
    }

    pub fn counsel(&self, game: &Game) -> Option<Counsel> {
        let level = self.asked?;
        let (steps, sound, corner, push, tug_from) = match &self.advice {
            None => return Some(Counsel::Thinking),
            Some(Err(GaveUp)) => {
                let why = "The solver gave up: there is too much to search from here.";
                return Some(Counsel::Stumped(why));
            }
            Some(Ok(Advice::Impossible)) => {
                return Some(Counsel::Stumped("This puzzle cannot be won, even from the start."));
            }
            &Some(Ok(Advice::Lost { undo })) => return Some(Counsel::Lost { undo, is_sure: true }),
            &Some(Ok(Advice::LostSince { undo })) => {
                return Some(Counsel::Lost { undo, is_sure: false });
            }
            _ if level == HintLevel::Check => return Some(Counsel::CanWin),
            Some(Ok(Advice::Winnable {
                steps,
                sound_bends,
                next_corner,
                next_push,
                tug_from,
                ..
            })) => (steps, *sound_bends, next_corner, next_push, tug_from),
        };
        let (first, extent) = (steps.first()?, game.position().solids().extent());
        let robot = robot_name(game.position(), first.mover);
        let act = first.direction().map_or("Tug".into(), |way| format!("Step {}", way_name(way)));
        // A screen reader cannot show the marks, so the words also name their cells.
        let at = |cell| place(extent.fold(cell));
        let words = match (level, self.walk(), push, corner) {
            (_, Some((_, ways)), ..) => {
                let runs = ways.into_iter().dedup_with_count();
                let mut runs = runs.map(|(count, way)| format!("{} {count}", way_name(way)));
                format!("Take the {robot} along the dots: {}.", runs.join(", "))
            }
            (HintLevel::Plan, _, Some(haul), _) if let Some((_, stand)) = tug_from => format!(
                "Haul the marked crate ({}) {}, with a tug from the ring ({}).",
                at(haul.from),
                way_name(haul.direction),
                at(*stand)
            ),
            (HintLevel::Plan, _, Some(push), _) => format!(
                "The next push: the marked crate ({}), {}.",
                at(push.from),
                way_name(push.direction)
            ),
            (HintLevel::Plan, _, _, Some(bend)) => {
                let unwind = match sound {
                    _ if game.wire().bend_count() == 0 => "",
                    _ if sound == game.wire().bend_count() => "The wire is right so far. ",
                    0 => "Walk back until the wire is straight again. ",
                    _ => "The wire is right as far as the small ring. Unwind it to there. ",
                };
                let holder = game.position().solids().holder(bend.at).map(at).unwrap_or_default();
                format!("{unwind}Next, wrap the marked corner {} ({holder}).", turn_name(bend.side))
            }
            _ if game.twin().is_some() => format!("{act} with the {robot}."),
            _ => format!("{act}."),
        };
        Some(Counsel::Lead { words, has_more: level == HintLevel::Plan })
    }

    pub fn draw(&self, frame: &mut Frame, view: &View, game: &Game) {
        let (palette, extent, layer) =
            (frame.palette, game.position().solids().extent(), frame.scene.top());
        let copies = |at: Point| view.copies_of(extent, at.in_cells());
        for (at, side) in
            self.corner.iter().flat_map(|&(at, side)| copies(at).map(move |at| (at, side)))
        {
            let (mut pen, way) = (view.pen(layer, at), side.sign() as f32);
            pen.glow(Vec2::ZERO, 0.6, palette.eyes.alpha(0.55));
            pen.disc(Vec2::ZERO, 0.08, palette.text);
            pen.arc(Vec2::ZERO, 0.26, (-0.25 - 0.72 * way, -0.25), 0.06, palette.eyes);
            pen.arrowhead(vec2(0.18 * way, -0.25), vec2(0.19 * way, 0.02), palette.eyes);
        }
        let (
            Some(level @ (HintLevel::Plan | HintLevel::Move)),
            Some(Ok(Advice::Winnable { steps, sound_bends, next_push, tug_from, .. })),
        ) = (self.asked, &self.advice)
        else {
            return;
        };
        let walk = self.walk().map(|(mover, ways)| {
            let step = |cell: &mut Cell, way| {
                *cell = cell.step(way);
                Some(*cell)
            };
            ways.into_iter().scan(game.position().cell_of(mover), step).collect_vec()
        });
        for at in walk.iter().flatten().flat_map(|cell| copies(cell.centre())) {
            view.pen(layer, at).disc(Vec2::ZERO, 0.14, palette.shadow);
            view.pen(layer, at).disc(Vec2::ZERO, 0.1, palette.eyes);
        }
        let stop = walk.as_ref().map_or(tug_from.map(|it| it.1), |walk| walk.last().copied());
        for at in
            stop.iter().filter(|_| level == HintLevel::Plan).flat_map(|it| copies(it.centre()))
        {
            let mut pen = view.pen(layer, at);
            pen.glow(Vec2::ZERO, 0.6, palette.eyes.alpha(0.4));
            pen.ring(Vec2::ZERO, 0.32, 0.07, palette.eyes);
        }
        let arrow = match steps.first().and_then(|step| Some((step.mover, step.direction()?))) {
            _ if walk.is_some() => return,
            _ if level == HintLevel::Plan => next_push.map(|push| (push.from, push.direction)),
            Some((mover, way)) => Some((game.position().cell_of(mover), way)),
            // A tug needs no mark, since its crate shows an arrow already.
            None => return,
        };
        if let Some((cell, direction)) = arrow {
            let along = direction.vector();
            for at in copies(cell.centre()) {
                let mut pen = view.pen(layer, at);
                // A push is drawn on its crate, since the robot may be standing in front of it.
                if level == HintLevel::Move {
                    pen.glow(along * 0.7, 0.6, palette.eyes.alpha(0.4));
                    pen.arrowhead(along * 0.9, along * 0.36, palette.eyes);
                } else {
                    pen.frame(
                        Rect::around(Vec2::ZERO, Vec2::splat(0.94)),
                        0.15,
                        0.07,
                        palette.eyes,
                    );
                    pen.disc(Vec2::ZERO, 0.3, palette.glass);
                    pen.arrowhead(along * 0.22, along * 0.33, palette.eyes);
                }
            }
        } else if (1..game.wire().bend_count()).contains(sound_bends) {
            for at in game
                .wire()
                .bends()
                .nth(sound_bends - 1)
                .into_iter()
                .flat_map(|bend| copies(bend.at))
            {
                view.pen(layer, at).ring(Vec2::ZERO, 0.25, 0.07, palette.good);
            }
        }
    }
}
