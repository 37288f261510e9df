//! The title screen.

use super::ask::Ask;
use super::help::Help;
use super::play::Showpiece;
use super::prelude::*;
use super::settings::SettingsScreen;
use super::{Editor, Levels, Play};

const SHOWPIECE: &str = "solution = 'RUUURRRRRDDLLLLDDDDRRRRRU'
map = ['--......-', '-..*..O..', '-........', 'C@....*..', '-........', '-...*...X', '--.......']";

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Play,
    Levels,
    Endless,
    Editor,
    Settings,
    Help,
    Quit,
}

pub(in crate::app) struct Title {
    menu: Menu<Item>,
    showpiece: Showpiece,
}

impl Title {
    pub fn new(shared: &mut Shared) -> Self {
        shared.endless.prepare(shared.progress.endless.wrapping_add(1));
        shared.library.refresh(&shared.home, &shared.progress);
        Self { menu: Menu::new(Some(Item::Play)), showpiece: Showpiece::new(SHOWPIECE) }
    }
}

impl Screen for Title {
    fn name(&self) -> String {
        String::new()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Go {
        match self.menu.chosen(input, shared) {
            Some(Item::Play) => Play::current(shared).map_or(Go::Stay, Go::open),
            Some(Item::Levels) => Go::open(Levels::new(shared)),
            Some(Item::Endless) => Play::endless(shared).map_or(Go::Stay, Go::open),
            Some(Item::Editor) => {
                shared.library.refresh(&shared.home, &shared.progress);
                match shared.library.first_authored() {
                    Some(_) => Go::open(Ask::new(
                        "Make a puzzle",
                        "Start a new one, or go to those that you have saved.",
                        &["New puzzle", "Your puzzles"],
                    )),
                    None => self.resume(Reply::Choice(0), shared),
                }
            }
            Some(Item::Settings) => Go::open(SettingsScreen::new()),
            Some(Item::Help) => Go::open(Help::new()),
            Some(Item::Quit) => Go::Quit,
            None => Go::Stay,
        }
    }

    fn resume(&mut self, reply: Reply, shared: &mut Shared) -> Go {
        match reply {
            Reply::Choice(0) => Editor::go_to(&Editor::unused_path(shared), shared),
            Reply::Choice(_) => Go::open(Levels::on(shared.library.first_authored())),
            _ => Go::Stay,
        }
    }

    fn update(&mut self, seconds: f32, _: bool, shared: &mut Shared) -> Go {
        self.showpiece.update(seconds, shared);
        Go::Stay
    }

    fn draw(&mut self, ui: &mut Ui, shared: &Shared) {
        let (palette, width) = (ui.palette, (ui.size.x - 90.0).min(1000.0));
        let corner = vec2((ui.size.x - width) / 2.0, ui.size.y / 2.0 - 250.0);
        self.showpiece.draw(ui, Rect::new(320.0, 10.0, width - 310.0, 470.0).moved(corner));
        ui.new_layer();
        let mut pen = ui.pen();
        let mut pen = pen.inner(corner, 1.0);
        pen.text("Tautline", [-2.0, 40.0], 68.0, palette.text).bold().left();
        let underline = [vec2(2.0, 86.0), vec2(268.0, 86.0)];
        pen.haze(underline, 30.0, palette.wire.alpha(0.4));
        pen.line(underline, 5.0, palette.wire);
        underline.into_iter().for_each(|end| pen.disc(end, 6.0, palette.light));
        pen.text("One robot. One wire. No slack.", [0.0, 116.0], 17.0, palette.muted).left();
        let (solved, _, all) = shared.library.tally(&shared.progress);
        if solved > 0 {
            pen.text(&format!("{solved} of {all} solved"), [135.0, 490.0], 14.0, palette.muted);
        }
        let play = if shared.progress.current.is_some() { "Continue" } else { "Play" };
        let wide = [
            (Item::Play, play),
            (Item::Levels, "Levels"),
            (Item::Endless, "Endless"),
            (Item::Editor, "Make a puzzle"),
        ];
        self.menu.clear();
        self.menu.buttons(
            ui,
            Rect::new(0.0, 152.0, 270.0, 43.0).moved(corner),
            vec2(0.0, 54.0),
            &wide,
        );
        let narrow = [(Item::Settings, "Settings"), (Item::Help, "Help")];
        self.menu.buttons(
            ui,
            Rect::new(0.0, 368.0, 130.0, 43.0).moved(corner),
            vec2(140.0, 0.0),
            &narrow,
        );
        self.menu.button(ui, Rect::new(0.0, 422.0, 270.0, 43.0).moved(corner), Item::Quit, "Quit");
    }

    fn is_lively(&self) -> bool {
        true
    }
}
