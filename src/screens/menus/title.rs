//! The title screen.

use crate::campaign::{Shelf, Tally};
use crate::scene::House;
use crate::screens::host::Request;
use crate::screens::house::HousePicture;
use crate::screens::prelude::*;
use crate::screens::screen::Question;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Play,
    House,
    Endless,
    Editor,
    Settings,
    Help,
    Open,
    Quit,
}

pub(in crate::screens) struct Title {
    /// The top left of the game's name, and its scale.
    logo: (Vec2, f32),
    tally: Vec2,
    menu: Menu<Item>,
    house: HousePicture,
}

impl Title {
    pub fn new(app: &mut AppState) -> Self {
        app.refresh_library();
        let house = HousePicture::new(app.journey());
        Self {
            logo: (Vec2::ZERO, 1.0),
            tally: Vec2::ZERO,
            menu: Menu::new(Some(Item::Play)),
            house,
        }
    }

    /// Places the name, and returns where the buttons and the house go.
    fn place(&mut self, viewport: Viewport) -> (Rect, Rect) {
        let width = (viewport.size.x - viewport.pick(90.0, 40.0, 40.0)).min(1060.0);
        let height = viewport.pick(500.0, viewport.size.y - 30.0, 330.0);
        let page = Rect::around(viewport.centre(), vec2(width, height));
        let part = |x, y, width, height| Rect::new(x, y, width, height).moved(page.min);
        match viewport.form {
            Form::Roomy => {
                self.logo = (page.min, 1.0);
                (part(0.0, 152.0, 270.0, 314.0), part(300.0, -20.0, width - 270.0, 530.0))
            }
            Form::Upright => {
                self.logo = (page.min.with_x(page.centre().x - 135.0), 1.0);
                let buttons = part(0.0, height - 240.0, width, 215.0);
                (buttons, part(0.0, 136.0, width, height - 392.0))
            }
            Form::Sideways => {
                self.logo = (page.min + vec2(46.0, 0.0), 0.76);
                (part(0.0, 106.0, 300.0, 197.0), part(320.0, 0.0, width - 320.0, height))
            }
        }
    }
}

fn make_a_puzzle(app: &mut AppState) -> Route {
    app.refresh_library();
    if app.library.first_authored().is_none() {
        return Route::Editor(Subject::NewPuzzle);
    }
    let has_drafts = app.library.chapters.iter().any(|chapter| chapter.shelf == Shelf::Drafts);
    let (detail, choices): (_, &[_]) = if has_drafts {
        ("You have unsaved drafts, under Your puzzles.", &[Choice::OwnPuzzles, Choice::NewPuzzle])
    } else {
        (
            "Start a new one, or go to those that you have saved.",
            &[Choice::NewPuzzle, Choice::OwnPuzzles],
        )
    };
    Route::Ask(Question { heading: "Make a puzzle", detail: detail.into(), choices })
}

impl Screen for Title {
    fn name(&self) -> String {
        String::new()
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        Transition::Open(match self.menu.chosen(input, &mut app.sounds) {
            Some(Item::Play) => app.journey().current().map_or(Route::House(None), Route::Level),
            Some(Item::House) => Route::House(None),
            Some(Item::Endless) => Route::EndlessMenu,
            Some(Item::Editor) => make_a_puzzle(app),
            Some(Item::Settings) => Route::Settings,
            Some(Item::Help) => Route::Help,
            Some(Item::Open) => {
                app.requests.push(Request::ChooseFiles);
                return Transition::Stay;
            }
            Some(Item::Quit) => return Transition::Quit,
            None => return Transition::Stay,
        })
    }

    fn resume(&mut self, reply: Reply, app: &mut AppState) -> Transition {
        match reply {
            Reply::Answered(Choice::NewPuzzle) => {
                Transition::Open(Route::Editor(Subject::NewPuzzle))
            }
            Reply::Answered(Choice::OwnPuzzles) => {
                Transition::Open(Route::Levels(app.library.first_authored()))
            }
            _ => Transition::Stay,
        }
    }

    fn music(&self, _: &AppState) -> Option<Music> {
        Some(self.house.music())
    }

    fn layout(&mut self, viewport: Viewport, app: &AppState) {
        let play = (Item::Play, if app.progress.current.is_some() { "Continue" } else { "Play" });
        let [house, endless, editor, settings, help] = [
            (Item::House, "The house"),
            (Item::Endless, "Endless"),
            (Item::Editor, "Make a puzzle"),
            (Item::Settings, "Settings"),
            (Item::Help, "Help"),
        ];
        let last =
            if app.page.is_some() { (Item::Open, "Open a file") } else { (Item::Quit, "Quit") };
        let rows: &[&[_]] = match viewport.form {
            Form::Roomy => &[&[play], &[house], &[endless], &[editor], &[settings, help], &[last]],
            _ => &[&[play], &[house, endless], &[editor, last], &[settings, help]],
        };
        let (buttons, port) = self.place(viewport);
        self.tally = vec2(buttons.centre().x, buttons.max.y + viewport.pick(25.0, 20.0, 16.0));
        self.house = HousePicture::new(app.journey());
        self.house.plot = House::get().plot(viewport.pixels(port), false);
        self.menu.clear();
        for (row, items) in
            layout::fill(buttons, rows.len(), 1, viewport.pick(10.0, 9.0, 7.0)).zip(rows)
        {
            self.menu.add_buttons(layout::split(row, items.len(), 10.0), items);
        }
    }

    fn draw(&self, frame: &mut Frame, app: &AppState) {
        self.house.draw(frame);
        let (palette, mut pen) = (frame.palette, frame.pen());
        let mut pen = pen.inner(self.logo.0, self.logo.1);
        pen.text("Tautline", [-2.0, 40.0], 68.0, palette.text).bold().left();
        let underline = [vec2(2.0, 86.0), vec2(268.0, 86.0)];
        pen.haze(underline, 30.0, palette.wire.alpha(0.4));
        pen.line(underline, 5.0, palette.wire);
        underline.into_iter().for_each(|end| pen.disc(end, 6.0, palette.light));
        pen.text("One robot. One wire. No slack.", [0.0, 116.0], 17.0, palette.text).left();
        let Tally { solved, all, .. } = app.journey().tally();
        if solved > 0 {
            frame.pen().text(&format!("{solved} of {all} solved"), self.tally, 14.0, palette.muted);
        }
        self.menu.draw(frame);
    }
}
