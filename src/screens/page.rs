//! An open screen together with its presenter, which the stack can hold whatever the screen's type.

use super::prelude::*;
use crate::screens::host::Request;
use crate::ui::{Event, Presenter};

pub(super) trait AnyPage {
    fn screen(&self) -> &dyn Screen;
    fn screen_mut(&mut self) -> &mut dyn Screen;
    fn presenter(&self) -> &Presenter;
    fn presenter_mut(&mut self) -> &mut Presenter;
    /// Asks the screen for its tree, and lays that out.
    fn refresh(&mut self, is_on_top: bool, app: &AppState);
    fn draw(&self, frame: &mut Frame, app: &AppState);
    /// Does something to the presenter, and tells the screen what came of it.
    fn act(&mut self, act: &dyn Fn(&mut Presenter) -> Vec<Event>, app: &mut AppState)
    -> Transition;
}

struct Page<S: Tree> {
    screen: S,
    presenter: Presenter,
    /// One for each of the presenter's widgets.
    items: Vec<Option<S::Item>>,
}

pub(super) fn page_of(screen: impl Tree + 'static) -> Box<dyn AnyPage> {
    Box::new(Page { screen, presenter: Presenter::default(), items: Vec::new() })
}

impl<S: Tree> AnyPage for Page<S> {
    fn screen(&self) -> &dyn Screen {
        &self.screen
    }

    fn screen_mut(&mut self) -> &mut dyn Screen {
        &mut self.screen
    }

    fn presenter(&self) -> &Presenter {
        &self.presenter
    }

    fn presenter_mut(&mut self) -> &mut Presenter {
        &mut self.presenter
    }

    fn refresh(&mut self, is_on_top: bool, app: &AppState) {
        let notice = app.notice_text().filter(|_| is_on_top && !self.screen.shows_notices());
        let strip =
            notice.map(|notice| column([notice]).padding(12.0, 9.0).on(Surface::Background));
        let tree = column([self.screen.view(app).grow()]).and(strip);
        self.items = self.presenter.show(tree, app.viewport);
        if let Some(board) = self.presenter.find(Role::Board) {
            self.screen.place_board(self.presenter.widgets[board].rect, app);
        }
    }

    fn draw(&self, frame: &mut Frame, app: &AppState) {
        self.presenter.paint(frame, &|index, frame| {
            self.items[index].iter().for_each(|item| self.screen.paint(item, frame, app))
        });
    }

    fn act(
        &mut self,
        act: &dyn Fn(&mut Presenter) -> Vec<Event>,
        app: &mut AppState,
    ) -> Transition {
        let (before, mut transition) = (self.presenter.pointed(), Transition::Stay);
        let events = act(&mut self.presenter);
        if let Some(index) = self.presenter.pointed().filter(|&index| Some(index) != before) {
            self.screen.point(self.items[index].as_ref(), &self.presenter.widgets[index].hint);
            app.sounds.extend(self.presenter.find(Role::Board).is_none().then_some(Sound::Tick));
        }
        for event in events {
            match event {
                Event::Chosen(index) => {
                    match (&self.items[index], self.presenter.widgets[index].command) {
                        (Some(item), _) => {
                            app.sounds.retain(|sound| *sound != Sound::Tick);
                            app.sounds.push(Sound::Choose);
                            transition = self.screen.choose(item.clone(), app);
                        }
                        (None, Some(command)) => {
                            transition = self.screen.input(&Input::of(command), app)
                        }
                        (None, None) => {}
                    }
                }
                Event::Slid(index, value) => self.items[index]
                    .iter()
                    .for_each(|item| self.screen.slide(item.clone(), value, app)),
                Event::Typed(text) => self.screen.typed(text),
                Event::Clipboard(request) => app.requests.push(Request::Clipboard(request)),
                Event::Input(input) => transition = self.screen.input(&input, app),
            }
        }
        transition
    }
}
