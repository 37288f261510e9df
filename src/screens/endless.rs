//! The choice of a difficulty for endless mode, and the daily puzzle.

use itertools::Itertools;

use super::prelude::*;
use crate::campaign::{mechanics_met, weekday};
use crate::save::Series;
use crate::solve::Mechanic;
use crate::ui::icons;

pub(super) struct EndlessMenu {
    met: Vec<Mechanic>,
    /// `None` goes back.
    items: Vec<(Option<Series>, &'static str)>,
    panel: Rect,
    menu: Menu<Option<Series>>,
}

impl EndlessMenu {
    pub fn new(shared: &Shared) -> Self {
        let series = [Series::Easy, Series::Medium, Series::Hard, Series::Daily];
        let series =
            series.into_iter().chain(shared.progress.from_format_1.then_some(Series::Classic));
        let items =
            series.map(|series| (Some(series), series.name())).chain([(None, "Back")]).collect();
        let (met, panel) = (mechanics_met(shared.journey()), Rect::default());
        let first_open = if met.contains(&Mechanic::Lamps) { Series::Easy } else { Series::Daily };
        Self { met, items, panel, menu: Menu::new(Some(Some(first_open))) }
    }

    /// Every generated puzzle but the daily one is made of what the player knows, and needs a task.
    fn is_open(&self, series: Series) -> bool {
        matches!(series, Series::Daily | Series::Classic) || self.met.contains(&Mechanic::Lamps)
    }

    fn describe(&self, series: Series, shared: &Shared) -> String {
        let (day, mechanics) = weekday(shared.today);
        let words = match series {
            _ if !self.is_open(series) => {
                return "Win a level with a lamp in it to open this.".into();
            }
            Series::Daily => {
                let names = mechanics.iter().map(|mechanic| mechanic.plural()).join(" and ");
                return format!("The same for everyone. {day} has {names}.");
            }
            Series::Easy => "Small boards, and one thing at a time",
            Series::Medium => "Two things that you have met, together",
            Series::Hard => "The same, with the pieces moved to mislead",
            Series::Classic => "The seeds, from where you left off",
        };
        match shared.progress.passed(series) {
            0 => format!("{words}."),
            passed => format!("{words}. {passed} behind you."),
        }
    }
}

impl Screen for EndlessMenu {
    fn name(&self) -> String {
        "Endless".into()
    }

    fn layout(&mut self, viewport: Viewport, _: &Shared) {
        let (pitch, top) = viewport.pick((54.0, 78.0), (66.0, 72.0), (53.0, 50.0));
        let pitch = ((viewport.size.y - top - 6.0) / self.items.len() as f32).min(pitch);
        let bottom = viewport.pick(22.0, 0.0, 6.0);
        self.panel = viewport.dialog(660.0, top + pitch * self.items.len() as f32 + bottom);
        let (left, width) = viewport.pick((30.0, 170.0), (14.0, 116.0), (20.0, 170.0));
        let first = Rect::new(left, top, width, THUMB).moved(self.panel.min);
        self.menu.clear();
        self.menu.add_buttons(layout::column(first, pitch - THUMB), &self.items);
    }

    fn draw(&self, ui: &mut Ui, shared: &Shared) {
        let (panel, palette) = (self.panel, ui.palette);
        ui.dim();
        ui.panel(panel);
        let first = self.menu.targets().next().map_or(panel.min, |(rect, _)| rect.min);
        let heading = first.with_y(panel.min.y.midpoint(first.y) + 2.0);
        ui.pen().text("Endless", heading, 24.0, palette.text).bold().left();
        for (rect, series) in self.menu.targets().filter_map(|(rect, item)| Some((rect, item?))) {
            let (words, left) = (self.describe(series, shared), rect.max.x + 14.0);
            let room = panel.max.x - left - 36.0;
            let rise = 8.5 * (font::wrap(&words, 13.0, room, 3).len() as f32 - 1.0);
            ui.lines(&words, vec2(left, rect.centre().y - rise), room, 3);
            let (mut pen, badge) = (ui.pen(), vec2(panel.max.x - 22.0, rect.centre().y));
            if !self.is_open(series) {
                icons::lock(&mut pen, badge, 9.0, palette.muted);
            } else if series == Series::Daily && shared.progress.passed(series) == shared.today {
                icons::tick(&mut pen, badge, 10.0, palette);
            }
        }
        self.menu.draw(ui);
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        match self
            .menu
            .chosen(input, &mut shared.sounds)
            .or(input.is(Command::Back).then_some(None))
        {
            Some(None) => return Transition::BACK,
            Some(Some(series)) if self.is_open(series) => {
                return Transition::Open(Route::Endless(series));
            }
            Some(Some(_)) => shared.sounds = vec![Sound::Refuse],
            None => {}
        }
        Transition::Stay
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
