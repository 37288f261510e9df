//! The title screen.

use crate::campaign::house::House;
use crate::campaign::{Shelf, Tally};
use crate::scene::Brush;
use crate::screens::host::Request;
use crate::screens::play::HousePicture;
use crate::screens::prelude::*;
use crate::screens::screen::Question;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Play,
    Levels,
    Ending,
    Endless,
    Editor,
    Settings,
    Help,
    Open,
    Quit,
    Picture,
}

/// Behind the menu is the house, round where the robot stands.
pub(crate) struct Title(HousePicture);

impl Title {
    pub fn new(app: &AppState) -> Self {
        let walk = Some(app.progress.attempt(&House::key())).filter(|moves| !moves.is_empty());
        let moves = walk.or(app.journey().ending()).unwrap_or(FIRST_STEPS);
        Self(HousePicture::after(moves, app.journey()))
    }
}

/// A new player's picture has the wire laid round the cellar's lamp.
const FIRST_STEPS: &str = "3D3R";

/// The game's name, which is art and so keeps its size whatever the text size.
fn logo(scale: f32) -> Node<Item> {
    let name = row([]).size(270.0 * scale, 94.0 * scale).drawn(move |pen, rect, palette| {
        let (mut pen, underline) =
            (pen.inner(rect.min, scale), [vec2(2.0, 86.0), vec2(268.0, 86.0)]);
        pen.text("Tautline", [-2.0, 40.0], 68.0, palette.text).bold().left();
        pen.haze(underline, 30.0, palette.wire.alpha(0.4));
        pen.line(underline, 5.0, palette.wire);
        underline.into_iter().for_each(|end| pen.disc(end, 6.0, palette.light));
    });
    let motto = text("One robot. One wire. No slack.", 17.0 * scale).centred();
    column([name.spoken(Role::Heading, "Tautline"), motto]).aligned().gap(10.0 * scale)
}

fn make_a_puzzle(app: &mut AppState) -> Route {
    app.refresh_library();
    let (detail, choices): (_, &[_]) = match app.library.first_authored() {
        None => return Route::Editor(Subject::NewPuzzle),
        Some((chapter, _)) if app.library.chapters[chapter].shelf == Shelf::Drafts => (
            "You have unsaved drafts, under Your puzzles.",
            &[Choice::OwnPuzzles, Choice::NewPuzzle],
        ),
        Some(_) => (
            "Start a new one, or go to those that you have saved.",
            &[Choice::NewPuzzle, Choice::OwnPuzzles],
        ),
    };
    Route::Ask(Question { heading: "Make a puzzle", detail: detail.into(), choices })
}

impl Tree for Title {
    type Item = Item;

    fn view(&self, app: &AppState) -> Node<Item> {
        let (viewport, Tally { solved, all, .. }) = (app.viewport, app.journey().tally());
        let play =
            button(if app.progress.current.is_some() { "Continue" } else { "Play" }, Item::Play);
        let open = button("Open a file", Item::Open);
        let quit = app.page.is_none().then(|| button("Quit", Item::Quit));
        let [levels, endless] = [button("Levels", Item::Levels), button("Endless", Item::Endless)];
        let editor = button("Make a puzzle", Item::Editor);
        let aids = [button("Settings", Item::Settings), button("Help", Item::Help)];
        let buttons = match viewport.is_tall() || viewport.is_short() {
            true => {
                let last = button_row(aids.into_iter().chain(quit));
                column([play, button_row([levels, endless]), button_row([editor, open]), last])
            }
            false => {
                let last = button_row([open].into_iter().chain(quit));
                column([play, levels, endless, editor, button_row(aids), last])
            }
        };
        let tally = (solved > 0).then(|| caption(&format!("{solved} of {all} solved")).centred());
        let ending =
            app.journey().ending().map(|_| small_button("See the ending again", Item::Ending));
        let buttons = buttons.and(ending.or(tally)).gap(9.0);
        let (logo, picture) = (
            logo(if viewport.size.y < 560.0 { 0.76 } else { 1.0 }),
            space().backdrop(Item::Picture),
        );
        let page = match viewport.is_tall() {
            true => column([logo, picture.at_least(0.0, 40.0), buttons]).gap(14.0).width(480.0),
            false => {
                let width = if viewport.is_short() { 310.0 } else { 270.0 } * viewport.text_scale;
                let menu = column([logo, buttons]).gap(viewport.margin()).centred().width(width);
                row([menu, column([picture.at_most_high(530.0)]).centred().grow()])
                    .gap(20.0)
                    .width(1090.0)
            }
        };
        row([page]).centred().padding(1.6 * viewport.margin(), 12.0)
    }

    fn choose(&mut self, item: Item, app: &mut AppState) -> Transition {
        Transition::Open(match item {
            Item::Play => match app.journey().left_unsolved() {
                Some(level) if !app.library.is_in_house(level) => Route::Level(level),
                _ => Route::House(
                    app.journey().under_way().filter(|&id| app.library.is_in_house(id)),
                ),
            },
            Item::Levels | Item::Picture => Route::Levels(None),
            Item::Ending => Route::Ending,
            Item::Endless => Route::EndlessMenu,
            Item::Editor => make_a_puzzle(app),
            Item::Settings => Route::Settings,
            Item::Help => Route::Help(None),
            Item::Open => {
                app.requests.push(Request::ChooseFiles);
                return Transition::Stay;
            }
            Item::Quit => return Transition::Quit,
        })
    }

    fn paint(&self, _: &Item, frame: &mut Frame, app: &AppState) {
        let (all, picture, unit) = (frame.scene.bounds(), frame.canvas, frame.viewport.unit);
        let robot = self.0.game.robot().centre().in_cells();
        self.0.draw(robot - glam::DVec2::Y * 2.0, (46.0 * unit).round(), frame);
        // The house fades into the dark where the menu is.
        let shades = [0.0, 0.94].map(|alpha| frame.palette.background.alpha(alpha));
        let edges = match app.viewport.is_tall() {
            true => vec![(picture.min, Vec2::NEG_Y), (picture.max, Vec2::Y)],
            false => vec![(picture.min, Vec2::NEG_X)],
        };
        for (edge, outward) in edges {
            let brush =
                Brush::Linear([edge - outward * 70.0 * unit, edge + outward * 30.0 * unit], shades);
            frame.pen().inner(Vec2::ZERO, 1.0 / unit).cover(all, brush);
        }
    }
}

impl Screen for Title {
    fn name(&self) -> String {
        String::new()
    }

    /// There is nothing to go back to.
    fn input(&mut self, _: &Input, _: &mut AppState) -> Transition {
        Transition::Stay
    }

    fn resume(&mut self, reply: Reply, app: &mut AppState) -> Transition {
        *self = Self::new(app);
        Transition::Open(match reply {
            Reply::Answered(Choice::NewPuzzle) => Route::Editor(Subject::NewPuzzle),
            Reply::Answered(Choice::OwnPuzzles) => Route::Levels(app.library.first_authored()),
            _ => return Transition::Stay,
        })
    }

    fn music(&self, _: &AppState) -> Option<Music> {
        Some(self.0.music())
    }
}
