//! A frame that is being drawn.

use glam::Vec2;

use super::Viewport;
use crate::scene::{Ambience, Palette, Pen, Rect, Scene, Stage, View};

pub(crate) struct Frame {
    pub scene: Scene,
    pub viewport: Viewport,
    pub palette: &'static Palette,
    pub ambience: Ambience,
    /// The canvas that a screen has been asked to paint, in pixels.
    pub canvas: Rect,
}

impl Frame {
    pub fn new(viewport: Viewport, palette: &'static Palette, ambience: Ambience) -> Self {
        let scene = Scene::new(viewport.pixels(viewport.bounds()).max, palette.background);
        Self { canvas: scene.bounds(), scene, viewport, palette, ambience }
    }

    /// It draws in the viewport's units.
    pub fn pen(&mut self) -> Pen<'_> {
        Pen::new(self.scene.top(), Vec2::ZERO, self.viewport.unit)
    }

    /// What is drawn next covers all so far, text too.
    pub fn new_layer(&mut self) {
        self.scene.new_layer(self.scene.bounds());
    }

    pub fn stage(&mut self, stage: &Stage<'_>, view: &View) {
        stage.draw_surroundings(&mut self.scene, view, self.palette);
        stage.draw(&mut self.scene, view, self.palette, self.ambience);
    }
}
