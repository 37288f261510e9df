//! The title screen.

use crate::campaign::{Shelf, Tally};
use crate::scene::House;
use crate::screens::host::Request;
use crate::screens::house::HousePicture;
use crate::screens::prelude::*;
use crate::screens::screen::Question;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Play,
    House,
    Endless,
    Editor,
    Settings,
    Help,
    Open,
    Quit,
    Picture,
}

pub(crate) struct Title;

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
        let last = if app.page.is_some() {
            button("Open a file", Item::Open)
        } else {
            button("Quit", Item::Quit)
        };
        let [house, endless] = [button("The house", Item::House), button("Endless", Item::Endless)];
        let editor = button("Make a puzzle", Item::Editor);
        let aids = button_row([button("Settings", Item::Settings), button("Help", Item::Help)]);
        let buttons = match viewport.is_tall() || viewport.is_short() {
            true => column([play, button_row([house, endless]), button_row([editor, last]), aids]),
            false => column([play, house, endless, editor, aids, last]),
        };
        let tally = (solved > 0).then(|| caption(&format!("{solved} of {all} solved")).centred());
        let buttons = buttons.and(tally).gap(9.0);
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
            Item::Play => app.journey().current().map_or(Route::House(None), Route::Level),
            Item::House | Item::Picture => Route::House(None),
            Item::Endless => Route::EndlessMenu,
            Item::Editor => make_a_puzzle(app),
            Item::Settings => Route::Settings,
            Item::Help => Route::Help,
            Item::Open => {
                app.requests.push(Request::ChooseFiles);
                return Transition::Stay;
            }
            Item::Quit => return Transition::Quit,
        })
    }

    fn paint(&self, _: &Item, frame: &mut Frame, app: &AppState) {
        HousePicture::new(app.journey()).draw(House::get().plot(frame.canvas, false), frame);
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
        Transition::Open(match reply {
            Reply::Answered(Choice::NewPuzzle) => Route::Editor(Subject::NewPuzzle),
            Reply::Answered(Choice::OwnPuzzles) => Route::Levels(app.library.first_authored()),
            _ => return Transition::Stay,
        })
    }

    fn music(&self, app: &AppState) -> Option<Music> {
        Some(HousePicture::new(app.journey()).music())
    }
}
