//! The title screen.

use super::house::Picture;
use super::prelude::*;
use super::screen::Question;
use crate::campaign::Tally;
use crate::scene::House;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Play,
    House,
    Endless,
    Editor,
    Settings,
    Help,
    Quit,
}

pub(super) struct Title {
    /// The top left of all that is on the screen.
    corner: Vec2,
    menu: Menu<Item>,
    house: Picture,
}

impl Title {
    pub fn new(shared: &mut Shared) -> Self {
        shared.refresh_library();
        let house = Picture::new(shared.journey());
        Self { corner: Vec2::ZERO, menu: Menu::new(Some(Item::Play)), house }
    }
}

fn new_puzzle(shared: &Shared) -> Route {
    let folder = shared.storage.home().puzzles();
    Route::Editor(
        shared.storage.unused_path(&|number| folder.join(format!("puzzle-{number}.toml"))),
    )
}

fn make_a_puzzle(shared: &mut Shared) -> Route {
    shared.refresh_library();
    if shared.library.first_authored().is_none() {
        return new_puzzle(shared);
    }
    Route::Ask(Question {
        heading: "Make a puzzle",
        detail: "Start a new one, or go to those that you have saved.".into(),
        choices: &[Choice::NewPuzzle, Choice::OwnPuzzles],
    })
}

impl Screen for Title {
    fn name(&self) -> String {
        String::new()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        Transition::Open(match self.menu.chosen(input, &mut shared.sounds) {
            Some(Item::Play) => shared.journey().current().map_or(Route::House(None), Route::Level),
            Some(Item::House) => Route::House(None),
            Some(Item::Endless) => Route::EndlessMenu,
            Some(Item::Editor) => make_a_puzzle(shared),
            Some(Item::Settings) => Route::Settings,
            Some(Item::Help) => Route::Help,
            Some(Item::Quit) => return Transition::Quit,
            None => return Transition::Stay,
        })
    }

    fn resume(&mut self, reply: Reply, shared: &mut Shared) -> Transition {
        match reply {
            Reply::Answered(Choice::NewPuzzle) => Transition::Open(new_puzzle(shared)),
            Reply::Answered(Choice::OwnPuzzles) => {
                Transition::Open(Route::Levels(shared.library.first_authored()))
            }
            _ => Transition::Stay,
        }
    }

    fn music(&self, _: &Shared) -> Option<Music> {
        Some(self.house.music())
    }

    fn layout(&mut self, viewport: Viewport, shared: &Shared) {
        let width = (viewport.size.x - 90.0).min(1060.0);
        self.corner = viewport.centre() - vec2(width / 2.0, 250.0);
        let port = Rect::new(300.0, -20.0, width - 270.0, 530.0).moved(self.corner);
        self.house = Picture::new(shared.journey());
        self.house.plot = House::get().plot(viewport.pixels(port), false);
        let play = if shared.progress.current.is_some() { "Continue" } else { "Play" };
        let rows: [&[_]; 6] = [
            &[(Item::Play, play)],
            &[(Item::House, "The house")],
            &[(Item::Endless, "Endless")],
            &[(Item::Editor, "Make a puzzle")],
            &[(Item::Settings, "Settings"), (Item::Help, "Help")],
            &[(Item::Quit, "Quit")],
        ];
        self.menu.clear();
        for (row, items) in
            layout::column(Rect::new(0.0, 152.0, 270.0, 43.0).moved(self.corner), 11.0).zip(rows)
        {
            self.menu.add_buttons(layout::split(row, items.len(), 10.0), items);
        }
    }

    fn draw(&self, ui: &mut Ui, shared: &Shared) {
        self.house.draw(ui);
        let (palette, mut pen) = (ui.palette, ui.pen());
        let mut pen = pen.inner(self.corner, 1.0);
        pen.text("Tautline", [-2.0, 40.0], 68.0, palette.text).bold().left();
        let underline = [vec2(2.0, 86.0), vec2(268.0, 86.0)];
        pen.haze(underline, 30.0, palette.wire.alpha(0.4));
        pen.line(underline, 5.0, palette.wire);
        underline.into_iter().for_each(|end| pen.disc(end, 6.0, palette.light));
        pen.text("One robot. One wire. No slack.", [0.0, 116.0], 17.0, palette.text).left();
        let Tally { solved, all, .. } = shared.journey().tally();
        if solved > 0 {
            pen.text(&format!("{solved} of {all} solved"), [135.0, 490.0], 14.0, palette.muted);
        }
        self.menu.draw(ui);
    }
}
