//! The list of hints. It is also where the player agrees to the price of the solver's.

use crate::screens::prelude::*;
use crate::screens::screen::{HintEntry, HintList};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Entry(#[expect(dead_code, reason = "it makes the entry's id unique")] usize),
    Practice,
    Back,
    Next,
}

impl Tree for HintList {
    type Item = Item;

    fn view(&self, app: &AppState) -> Node<Item> {
        let entries = self.entries.iter().enumerate().map(|(index, entry)| {
            let (source, words) = match entry {
                HintEntry::Author(words) => (format!("Hint {}", index + 1), words),
                HintEntry::Solver(0, words) => ("The solver, at the start".into(), words),
                HintEntry::Solver(count, words) => {
                    (format!("The solver, after move {count}"), words)
                }
            };
            let entry = column([caption(&source), text(words, 15.5).ink(Ink::Hint)]);
            let entry = entry.gap(2.0).padding(12.0, 8.0).on(Surface::Card);
            entry.control(Role::Entry, &format!("{source}. {words}"), Item::Entry(index))
        });
        // The button that loses nothing has the focus.
        let back = button("Back", Item::Back).wants_focus(!self.has_practice);
        let practice = self.has_practice.then(|| {
            let offer = text("Try the same idea on a small board first. It costs nothing.", 15.5);
            let play = button("Practise", Item::Practice).wants_focus(true);
            column([offer.ink(Ink::Hint).centred(), play]).gap(8.0)
        });
        let next = self.next.map(|label| button(label, Item::Next).hint(self.footnote));
        let entries = (!self.entries.is_empty()).then(|| column(entries).gap(2.0));
        let rest =
            [text(self.footnote, 15.0).centred(), button_row([back].into_iter().chain(next))];
        dialog(app.viewport, "Hints", 540.0, practice.into_iter().chain(entries).chain(rest))
    }

    fn choose(&mut self, item: Item, _: &mut AppState) -> Transition {
        match item {
            Item::Next => Transition::Close(Reply::Chose(LevelChoice::NextHint)),
            Item::Practice => Transition::Close(Reply::Chose(LevelChoice::Practice)),
            Item::Entry(_) | Item::Back => Transition::BACK,
        }
    }
}

impl Screen for HintList {
    fn name(&self) -> String {
        "Hints".into()
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
