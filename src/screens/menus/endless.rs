//! The choice of a difficulty for endless mode, and the daily puzzle.

use itertools::Itertools;

use crate::campaign::weekday;
use crate::save::{Generated, Series};
use crate::screens::prelude::*;
use crate::ui::icons;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Series(Series),
    EarlierDaily,
    Back,
}

pub(in crate::screens) struct EndlessMenu {
    items: Vec<(Item, &'static str)>,
    panel: Rect,
    menu: Menu<Item>,
}

/// The latest daily puzzle that was begun before today, and is not finished.
fn earlier_daily(app: &AppState) -> Option<&Generated> {
    let begun = app.progress.unfinished(Series::Daily).filter(|(key, generated)| {
        generated.number != app.today && !app.progress.attempt(key).is_empty()
    });
    begun.map(|(_, generated)| generated).max_by_key(|generated| generated.number)
}

impl EndlessMenu {
    pub fn new() -> Self {
        let menu = Menu::new(Some(Item::Series(Series::Easy)));
        Self { items: Vec::new(), panel: Rect::default(), menu }
    }

    fn describe(item: Item, app: &AppState) -> String {
        let (day, mechanics) = weekday(app.today);
        let series = match item {
            Item::Series(series) => series,
            Item::EarlierDaily => return "A daily puzzle that you began on another day.".into(),
            Item::Back => return String::new(),
        };
        let words = match series {
            Series::Daily => {
                let names = mechanics.iter().map(|mechanic| mechanic.plural()).join(" and ");
                return format!("The same for everyone. {day} has {names}.");
            }
            Series::Easy => "Small boards, and one thing at a time",
            Series::Medium => "Two things that you have met, together",
            Series::Hard => "The same, with the pieces moved to mislead",
            Series::Classic => "The seeds, from where you left off",
        };
        match app.progress.passed(series) {
            0 => format!("{words}."),
            passed => format!("{words}. {passed} behind you."),
        }
    }
}

impl Screen for EndlessMenu {
    fn name(&self) -> String {
        "Endless".into()
    }

    fn layout(&mut self, viewport: Viewport, app: &AppState) {
        let series = [Series::Easy, Series::Medium, Series::Hard, Series::Daily];
        let series =
            series.into_iter().chain(app.progress.from_format_1.then_some(Series::Classic));
        self.items = series.map(|series| (Item::Series(series), series.name())).collect();
        self.items.extend(earlier_daily(app).map(|_| (Item::EarlierDaily, "Unfinished")));
        self.items.push((Item::Back, "Back"));
        let (pitch, top) = viewport.pick((54.0, 78.0), (66.0, 72.0), (53.0, 50.0));
        let pitch = ((viewport.size.y - top - 6.0) / self.items.len() as f32).min(pitch);
        let bottom = viewport.pick(22.0, 0.0, 6.0);
        self.panel = viewport.dialog(660.0, top + pitch * self.items.len() as f32 + bottom);
        let (left, width) = viewport.pick((30.0, 170.0), (14.0, 116.0), (20.0, 170.0));
        let first = Rect::new(left, top, width, THUMB).moved(self.panel.min);
        self.menu.clear();
        self.menu.add_buttons(layout::column(first, pitch - THUMB), &self.items);
    }

    fn draw(&self, frame: &mut Frame, app: &AppState) {
        let (panel, palette) = (self.panel, frame.palette);
        frame.dim();
        frame.panel(panel);
        let first = self.menu.targets().next().map_or(panel.min, |(rect, _)| rect.min);
        let heading = first.with_y(panel.min.y.midpoint(first.y) + 2.0);
        frame.pen().text("Endless", heading, 24.0, palette.text).bold().left();
        for (rect, item) in self.menu.targets() {
            let (words, left) = (Self::describe(item, app), rect.max.x + 14.0);
            let room = panel.max.x - left - 36.0;
            let rise = 8.5 * (font::wrap(&words, 13.0, room, 3).len() as f32 - 1.0);
            frame.lines(&words, vec2(left, rect.centre().y - rise), room, 3);
            let (mut pen, badge) = (frame.pen(), vec2(panel.max.x - 22.0, rect.centre().y));
            if item == Item::Series(Series::Daily)
                && app.progress.passed(Series::Daily) == app.today
            {
                icons::tick(&mut pen, badge, 10.0, palette);
            }
        }
        self.menu.draw(frame);
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        let back = input.is(Command::Back).then_some(Item::Back);
        let route = match self.menu.chosen(input, &mut app.sounds).or(back) {
            Some(Item::Back) => return Transition::BACK,
            Some(Item::Series(series)) => Some(Route::Endless(series)),
            Some(Item::EarlierDaily) => earlier_daily(app).cloned().map(Route::Unfinished),
            None => None,
        };
        route.map_or(Transition::Stay, Transition::Open)
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
