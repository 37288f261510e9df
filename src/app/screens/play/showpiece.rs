//! A small board that plays itself once, silently, as a picture for another screen.

use super::puppet::{Cue, Puppet};
use crate::app::screens::prelude::*;
use crate::grid::Direction;
use crate::level::{Puzzle, moves};
use crate::rules::Game;
use crate::scene::View;

pub(in crate::app::screens) struct Showpiece {
    game: Game,
    puppet: Puppet,
    script: std::vec::IntoIter<Direction>,
}

impl Showpiece {
    pub fn new(text: &str) -> Self {
        let puzzle: Puzzle = text.parse().expect("a showpiece is a puzzle");
        let script = moves::parse_steps(puzzle.solution().unwrap_or_default()).unwrap_or_default();
        let game = Game::start(&puzzle);
        let mut puppet = Puppet::new(&game);
        puppet.pace = 0.7;
        Self { game, puppet, script: script.into_iter() }
    }

    pub fn update(&mut self, seconds: f32, shared: &mut Shared) {
        let count = if shared.settings.reduced_motion {
            usize::MAX
        } else {
            usize::from(self.puppet.is_still())
        };
        for step in self.script.by_ref().take(count) {
            let made = self.game.step(step).is_ok();
            debug_assert!(made, "a showpiece's moves are allowed");
            self.puppet.follow(Cue::Step(step), &self.game);
        }
        let heard = shared.sounds.len();
        self.puppet.update(seconds, shared);
        shared.sounds.truncate(heard);
    }

    pub fn draw(&self, ui: &mut Ui, rect: Rect) {
        let mut view = View::fitting(self.game.position().puzzle().board.extent, ui.pixels(rect));
        // Light and confetti may spill out of its place.
        view.centre -= ((view.port.centre() - ui.scene.bounds().centre()) / view.scale).as_dvec2();
        view.port = ui.scene.bounds();
        self.puppet.draw(ui, &view, ui.ambience.energy == 0.0);
    }
}
