//! A small board that plays itself once, silently, as a picture for another screen.

use super::animator::{Animator, Cue};
use crate::grid::Step;
use crate::level::Puzzle;
use crate::rules::Game;
use crate::scene::View;
use crate::screens::prelude::*;

pub(in crate::screens) struct Demo {
    game: Game,
    animator: Animator,
    script: std::vec::IntoIter<Step>,
    view: Option<View>,
}

impl Demo {
    pub fn new(text: &str) -> Self {
        let puzzle: Puzzle = text.parse().expect("a demo is a puzzle");
        let script =
            puzzle.read_walk(puzzle.solution().unwrap_or_default()).unwrap_or_default().steps;
        let game = Game::start(&puzzle);
        let mut animator = Animator::new(&game);
        animator.pace = 0.7;
        Self { game, animator, script: script.into_iter(), view: None }
    }

    pub fn update(&mut self, seconds: f32, shared: &mut Shared) {
        let count = if shared.settings.reduced_motion {
            usize::MAX
        } else {
            usize::from(self.animator.is_still())
        };
        for step in self.script.by_ref().take(count) {
            let made = self.game.step_with(step, drop).is_ok();
            debug_assert!(made, "a demo's moves are allowed");
            self.animator.follow(Cue::Step(step), &self.game);
        }
        let heard = shared.sounds.len();
        self.animator.update(seconds, shared);
        shared.sounds.truncate(heard);
    }

    pub fn layout(&mut self, viewport: Viewport, rect: Rect) {
        let mut view =
            View::fitting(self.game.position().puzzle().board.extent, viewport.pixels(rect));
        // Light and confetti may spill out of its place.
        let window = viewport.pixels(viewport.bounds());
        view.centre -= ((view.port.centre() - window.centre()) / view.scale).as_dvec2();
        view.port = window;
        self.view = Some(view);
    }

    pub fn draw(&self, ui: &mut Ui) {
        if let Some(view) = &self.view {
            self.animator.draw(ui, view, ui.ambience.energy == 0.0);
        }
    }
}
