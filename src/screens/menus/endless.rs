//! The choice of a difficulty for endless mode, and the daily puzzle.

use itertools::Itertools;

use crate::authoring::Mechanic;
use crate::campaign::{daily_puzzle, weekday};
use crate::save::{Generated, Series};
use crate::screens::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Series(Series),
    EarlierDaily,
}

pub(crate) struct EndlessMenu;

/// The latest daily puzzle that was begun before today, and is not finished.
fn earlier_daily(app: &AppState) -> Option<&Generated> {
    let begun = app.progress.unfinished(Series::Daily).filter(|(key, generated)| {
        generated.number != app.today && !app.progress.attempt(key).is_empty()
    });
    begun.map(|(_, generated)| generated).max_by_key(|generated| generated.number)
}

fn describe(series: Series, app: &AppState) -> String {
    let passed = app.progress.passed(series);
    let words = match series {
        Series::Daily => {
            let (day, puzzle) = (weekday(app.today), daily_puzzle(app.today));
            let used = Mechanic::ALL.into_iter().filter(|mechanic| mechanic.is_in(&puzzle));
            let names = used.map(Mechanic::plural).join(" and ");
            let state = if passed == app.today { " You have solved it." } else { "" };
            return format!("The same for everyone. {day} has {names}.{state}");
        }
        Series::Easy => "Small boards, and one thing at a time",
        Series::Medium => "Two things that you have met, together",
        Series::Hard => "The same, with more to mislead you",
    };
    if passed == 0 { format!("{words}.") } else { format!("{words}. {passed} behind you.") }
}

impl Tree for EndlessMenu {
    type Item = Item;

    fn view(&self, app: &AppState) -> Node<Item> {
        let offer = |label, item, words: &str| {
            let button = button(label, item).hint(words).width(150.0 * app.viewport.text_scale);
            row([button, caption(words).grow_from(120.0)]).wrapping().aligned().gap(10.0)
        };
        let series = [Series::Easy, Series::Medium, Series::Hard, Series::Daily].into_iter();
        let offers = series.map(|it| offer(it.name(), Item::Series(it), &describe(it, app)));
        let earlier = "A daily puzzle that you began on another day.";
        let earlier = earlier_daily(app).map(|_| offer("Unfinished", Item::EarlierDaily, earlier));
        let body = column(offers.chain(earlier)).and([command_button("Back", Command::Back)]);
        dialog(app.viewport, "Endless", 560.0, [body.gap(9.0)])
    }

    fn choose(&mut self, item: Item, app: &mut AppState) -> Transition {
        let route = match item {
            Item::Series(series) => Some(Route::Endless(series)),
            Item::EarlierDaily => earlier_daily(app).cloned().map(Route::Unfinished),
        };
        route.map_or(Transition::Stay, Transition::Open)
    }
}

impl Screen for EndlessMenu {
    fn name(&self) -> String {
        "Endless".into()
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
