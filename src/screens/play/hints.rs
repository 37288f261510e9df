//! Hints, a rung at a time, worked out in the background.

use crate::grid::{Direction, Mover, Point, Side};
use crate::rules::Game;
use crate::scene::View;
use crate::screens::host::{Answer, Job, Jobs, Task};
use crate::screens::prelude::*;
use crate::solve::{Advice, GaveUp};

#[derive(Clone, Copy, PartialEq)]
enum Rung {
    Author(usize),
    /// How far back the wire is still right.
    Sound,
    Corner,
    Move,
}

#[derive(Default)]
pub(super) struct Hints {
    /// The last that was given. The last of all is given again at each press.
    rung: Option<Rung>,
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
            self.rung = Some(Rung::Sound);
            return *undo;
        }
        let puzzle = game.position().puzzle().clone();
        self.rung = Some(match self.rung {
            None if puzzle.hints.is_empty() && game.wire().bend_count() == 0 => Rung::Corner,
            None if puzzle.hints.is_empty() => Rung::Sound,
            None => Rung::Author(0),
            Some(Rung::Author(given)) if given + 1 < puzzle.hints.len() => Rung::Author(given + 1),
            Some(Rung::Author(_) | Rung::Sound) => Rung::Corner,
            // Once the marked corner is caught, the next corner is a gentler hint than a move.
            Some(Rung::Corner) if !self.showing && self.corner.is_none() => Rung::Corner,
            Some(Rung::Corner | Rung::Move) => Rung::Move,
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
        self.showing &= matches!(self.rung, Some(Rung::Author(_))) && !game.is_solved();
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
        let leads = matches!(self.rung, Some(Rung::Corner | Rung::Move));
        self.has_led |= leads && matches!(self.advice, Some(Ok(Advice::Winnable { .. })));
        if let (Some(Rung::Corner), Some(Ok(Advice::Winnable { next_corner, next_push, .. }))) =
            (self.rung, &self.advice)
        {
            let corner = next_corner.filter(|_| next_push.is_none() && !game.is_solved());
            let corner = corner.filter(|_| game.twin().is_none());
            self.corner = corner.map(|bend| (bend.at, bend.side));
        }
    }

    pub fn message(&self, game: &Game, shared: &Shared) -> Option<String> {
        let (rung, key) =
            (self.rung.filter(|_| self.showing)?, shared.key_for(Command::Do(Action::Hint)));
        let hints = game.position().puzzle().hints.len();
        let is_last_free =
            rung == Rung::Sound || hints.checked_sub(1).map(Rung::Author) == Some(rung);
        let price = if is_last_free && !self.has_led { ", but no star" } else { "" };
        let more = |hint: &str| Some(format!("{hint}  ({key} for more{price})"));
        let (steps, sound, corner, push, stint) = match (&self.advice, rung) {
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
            (_, Rung::Author(index)) => return more(game.position().puzzle().hints.get(index)?),
            (None, _) => return Some("Thinking…".into()),
            (Some(Err(GaveUp)), _) => {
                return Some("The solver gave up: there is too much to search from here.".into());
            }
            (Some(Ok(Advice::Impossible)), _) => {
                return Some("This puzzle cannot be won, even from the start.".into());
            }
            (
                Some(Ok(Advice::Winnable { steps, sound_bends, next_corner, next_push, stint })),
                _,
            ) => (steps, *sound_bends, next_corner, next_push, stint),
        };
        let unwind = match sound {
            _ if sound == game.wire().bend_count() => "The wire is right so far.",
            0 => "Walk back until the wire is straight again.",
            _ => "The wire is right as far as the green ring. Unwind it to there.",
        };
        let name = |direction: Direction| ["left", "up", "right", "down"][direction as usize];
        let first = steps.first()?;
        let robot = if first.mover == Mover::Twin { "round" } else { "square" };
        match (rung, push, corner) {
            (Rung::Move, ..) if stint.is_some() => {
                Some(format!("Step {} with the {robot} robot.", name(first.direction)))
            }
            (Rung::Move, ..) => Some(format!("Step {}.", name(first.direction))),
            (Rung::Corner, ..) if stint.is_some() => {
                more(&format!("Take the {robot} robot to the marked cell, by the right way round."))
            }
            _ if stint.is_some() => more(&format!("The {robot} robot moves next.")),
            (Rung::Corner, Some(push), _) => {
                more(&format!("The next push: the marked crate, {}.", name(push.direction)))
            }
            (Rung::Corner, _, Some(bend)) => {
                let way = if bend.side == Side::Cw { "clockwise" } else { "anticlockwise" };
                more(&format!("{unwind} Next, wrap the marked corner {way}."))
            }
            (Rung::Corner, ..) => more(&format!("{unwind} It needs no more corners.")),
            _ => more(unwind),
        }
    }

    pub fn draw(&self, ui: &mut Ui, view: &View, game: &Game) {
        let (palette, extent, layer) =
            (ui.palette, game.position().solids().extent(), ui.scene.top());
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
        let (true, Some(Ok(Advice::Winnable { steps, sound_bends, next_push, stint, .. }))) =
            (self.showing, &self.advice)
        else {
            return;
        };
        let arrow = match self.rung {
            Some(Rung::Move) => {
                steps.first().map(|step| (game.position().cell_of(step.mover), step.direction))
            }
            Some(Rung::Corner | Rung::Sound) if let Some((_, stop)) = stint => {
                for at in copies(stop.centre()).filter(|_| self.rung == Some(Rung::Corner)) {
                    let mut pen = view.pen(layer, at);
                    pen.glow(Vec2::ZERO, 0.6, palette.eyes.alpha(0.4));
                    pen.ring(Vec2::ZERO, 0.32, 0.07, palette.eyes);
                }
                return;
            }
            Some(Rung::Corner) => next_push.map(|push| (push.from, push.direction)),
            Some(Rung::Sound) => None,
            _ => return,
        };
        if let Some((cell, direction)) = arrow {
            let along = direction.vector();
            for at in copies(cell.centre()) {
                let mut pen = view.pen(layer, at);
                // A push is drawn on its crate, since the robot may be standing in front of it.
                if self.rung == Some(Rung::Move) {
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
