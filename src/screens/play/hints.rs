//! Hints, each stronger than the last, worked out in the background.

use super::describe::{place, robot_name, turn_name, way_name};
use crate::grid::{Point, Side};
use crate::rules::Game;
use crate::scene::View;
use crate::screens::host::{Answer, Job, Jobs, Task};
use crate::screens::prelude::*;
use crate::solve::{Advice, GaveUp};

#[derive(Clone, Copy, PartialEq)]
enum HintLevel {
    Author(usize),
    /// How far back the wire is still right.
    Sound,
    Corner,
    Move,
}

#[derive(Default)]
pub(super) struct Hints {
    /// The last that was given. The last of all is given again at each press.
    level: Option<HintLevel>,
    showing: bool,
    /// The solver has pointed out a corner, a push or a move.
    pub has_led: bool,
    /// For the present position only.
    search: Option<Job>,
    advice: Option<Result<Advice, GaveUp>>,
    /// It stays marked until the wire catches it.
    corner: Option<(Point, Side)>,
}

impl Hints {
    /// Gives the next hint, and returns how many moves the player has agreed to undo.
    pub fn ask(&mut self, game: &Game, jobs: &mut Jobs) -> usize {
        if let (true, Some(Ok(Advice::Lost { undo } | Advice::LostSince { undo }))) =
            (self.showing, &self.advice)
        {
            // The author's hints were written for the start, not for a rescue.
            self.level = Some(HintLevel::Sound);
            return *undo;
        }
        let puzzle = game.position().puzzle().clone();
        self.level = Some(match self.level {
            None if puzzle.hints.is_empty() && game.wire().bend_count() == 0 => HintLevel::Corner,
            None if puzzle.hints.is_empty() => HintLevel::Sound,
            None => HintLevel::Author(0),
            Some(HintLevel::Author(given)) if given + 1 < puzzle.hints.len() => {
                HintLevel::Author(given + 1)
            }
            Some(HintLevel::Author(_) | HintLevel::Sound) => HintLevel::Corner,
            // Once the marked corner is caught, the next corner is a gentler hint than a move.
            Some(HintLevel::Corner) if !self.showing && self.corner.is_none() => HintLevel::Corner,
            Some(HintLevel::Corner | HintLevel::Move) => HintLevel::Move,
        });
        self.showing = true;
        if self.advice.is_none() && self.search.is_none() {
            self.search = Some(jobs.start(Task::Hint(puzzle.into(), game.steps().collect())));
        }
        self.mark_corner(game);
        0
    }

    pub fn moved(&mut self, game: &Game) {
        self.search = None;
        self.advice = None;
        // An author's hint is about the level, so it stays to be read while playing.
        self.showing &= matches!(self.level, Some(HintLevel::Author(_))) && !game.is_solved();
        let recent = || game.wire().bends().rev().take(8);
        let caught = |mark: &mut (Point, Side)| recent().any(|bend| (bend.at, bend.side) == *mark);
        self.corner.take_if(|mark| caught(mark) || game.is_solved());
    }

    /// Tells whether advice has just arrived.
    pub fn poll(&mut self, game: &Game) -> bool {
        let Some(answer) = self.search.as_ref().and_then(Job::poll) else { return false };
        self.search = None;
        self.advice = Some(if let Answer::Advice(advice) = answer { advice } else { Err(GaveUp) });
        self.mark_corner(game);
        true
    }

    fn mark_corner(&mut self, game: &Game) {
        let leads = matches!(self.level, Some(HintLevel::Corner | HintLevel::Move));
        self.has_led |= leads && matches!(self.advice, Some(Ok(Advice::Winnable { .. })));
        if let (
            Some(HintLevel::Corner),
            Some(Ok(Advice::Winnable { next_corner, next_push, .. })),
        ) = (self.level, &self.advice)
        {
            let corner = next_corner.filter(|_| next_push.is_none() && !game.is_solved());
            let corner = corner.filter(|_| game.twin().is_none());
            self.corner = corner.map(|bend| (bend.at, bend.side));
        }
    }

    pub fn message(&self, game: &Game, app: &AppState) -> Option<String> {
        let (level, key) =
            (self.level.filter(|_| self.showing)?, app.key_for(Command::Do(Action::Hint)));
        let hints = game.position().puzzle().hints.len();
        let is_last_free =
            level == HintLevel::Sound || hints.checked_sub(1).map(HintLevel::Author) == Some(level);
        let price = if is_last_free && !self.has_led { ", but no star" } else { "" };
        let more = |hint: &str| Some(format!("{hint}  ({key} for more{price})"));
        let (steps, sound, corner, push, tug_from, stint) = match (&self.advice, level) {
            (Some(Ok(lost @ (Advice::Lost { undo } | Advice::LostSince { undo }))), _) => {
                let result = if let Advice::Lost { .. } = lost {
                    ", back to where it can"
                } else {
                    "; it may take more"
                };
                let moves = if *undo == 1 { "1 move".to_owned() } else { format!("{undo} moves") };
                return Some(format!(
                    "This can no longer be won. Press {key} again to undo {moves}{result}."
                ));
            }
            (_, HintLevel::Author(index)) => {
                return more(game.position().puzzle().hints.get(index)?);
            }
            (None, _) => return Some("Thinking…".into()),
            (Some(Err(GaveUp)), _) => {
                return Some("The solver gave up: there is too much to search from here.".into());
            }
            (Some(Ok(Advice::Impossible)), _) => {
                return Some("This puzzle cannot be won, even from the start.".into());
            }
            (
                Some(Ok(Advice::Winnable {
                    steps,
                    sound_bends,
                    next_corner,
                    next_push,
                    tug_from,
                    stint,
                })),
                _,
            ) => (steps, *sound_bends, next_corner, next_push, tug_from, stint),
        };
        let unwind = match sound {
            _ if sound == game.wire().bend_count() => "The wire is right so far.",
            0 => "Walk back until the wire is straight again.",
            _ => "The wire is right as far as the green ring. Unwind it to there.",
        };
        let (first, extent) = (steps.first()?, game.position().solids().extent());
        let robot = robot_name(first.mover);
        let act = first.direction().map_or("Tug".into(), |way| format!("Step {}", way_name(way)));
        // The marks cannot be heard, so each is named by its place too.
        let at = |cell| place(extent.fold(cell));
        match (level, stint, push, corner) {
            (HintLevel::Move, Some(_), ..) => Some(format!("{act} with the {robot}.")),
            (HintLevel::Move, ..) => Some(format!("{act}.")),
            (HintLevel::Corner, Some((_, stop)), ..) => more(&format!(
                "Take the {robot} to the marked cell ({}), by the right way round.",
                at(*stop)
            )),
            (_, Some(_), ..) => more(&format!("The {robot} moves next.")),
            (HintLevel::Corner, _, Some(haul), _) if let Some((_, stand)) = tug_from => {
                more(&format!(
                    "Haul the marked crate ({}) {}, with a tug from the ring ({}).",
                    at(haul.from),
                    way_name(haul.direction),
                    at(*stand)
                ))
            }
            (HintLevel::Corner, _, Some(push), _) => more(&format!(
                "The next push: the marked crate ({}), {}.",
                at(push.from),
                way_name(push.direction)
            )),
            (HintLevel::Corner, _, _, Some(bend)) => {
                let holder = game.position().solids().holder(bend.at).map(at).unwrap_or_default();
                more(&format!(
                    "{unwind} Next, wrap the marked corner {} ({holder}).",
                    turn_name(bend.side)
                ))
            }
            (HintLevel::Corner, ..) => more(&format!("{unwind} It needs no more corners.")),
            _ => more(unwind),
        }
    }

    pub fn draw(&self, frame: &mut Frame, view: &View, game: &Game) {
        let (palette, extent, layer) =
            (frame.palette, game.position().solids().extent(), frame.scene.top());
        let copies = |at: Point| {
            view.copies(extent, at.in_cells(), at.in_cells())
                .map(move |shift| at.in_cells() + shift)
        };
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
            true,
            Some(Ok(Advice::Winnable { steps, sound_bends, next_push, tug_from, stint, .. })),
        ) = (self.showing, &self.advice)
        else {
            return;
        };
        for (_, stop) in
            stint.or(*tug_from).filter(|_| self.level == Some(HintLevel::Corner)).iter()
        {
            for at in copies(stop.centre()) {
                let mut pen = view.pen(layer, at);
                pen.glow(Vec2::ZERO, 0.6, palette.eyes.alpha(0.4));
                pen.ring(Vec2::ZERO, 0.32, 0.07, palette.eyes);
            }
        }
        let arrow = match self.level {
            // A tug needs no mark, since its crate shows an arrow already.
            Some(HintLevel::Move) => {
                match steps.first().and_then(|step| Some((step.mover, step.direction()?))) {
                    Some((mover, way)) => Some((game.position().cell_of(mover), way)),
                    None => return,
                }
            }
            Some(HintLevel::Corner | HintLevel::Sound) if stint.is_some() => return,
            Some(HintLevel::Corner) => next_push.map(|push| (push.from, push.direction)),
            Some(HintLevel::Sound) => None,
            _ => return,
        };
        if let Some((cell, direction)) = arrow {
            let along = direction.vector();
            for at in copies(cell.centre()) {
                let mut pen = view.pen(layer, at);
                // A push is drawn on its crate, since the robot may be standing in front of it.
                if self.level == Some(HintLevel::Move) {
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
