//! The menu over a level.

use crate::level::Puzzle;
use crate::screens::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Resume,
    Level(LevelChoice),
    Help,
    Settings,
    Home,
    Quit,
}

pub(crate) struct Pause {
    pub puzzle: Box<Puzzle>,
    /// The choices that only some levels can grant.
    pub extras: Vec<LevelChoice>,
}

impl Tree for Pause {
    type Item = Item;

    fn view(&self, app: &AppState) -> Node<Item> {
        let always = |label, choice| Some(button(label, Item::Level(choice)));
        let extra = |label, choice| always(label, choice).filter(|_| self.extras.contains(&choice));
        let buttons = [
            Some(button("Resume", Item::Resume)),
            extra("Another puzzle", LevelChoice::Skip).or(always("Levels", LevelChoice::Levels)),
            extra("The house", LevelChoice::House),
            always("Restart", LevelChoice::Restart),
            extra("Show the solution", LevelChoice::ShowSolution),
            always("Hints so far", LevelChoice::Hints),
            extra("Edit", LevelChoice::Edit),
            extra(app.share_label(), LevelChoice::Share),
            Some(button("Help", Item::Help)),
            Some(button("Settings", Item::Settings)),
            app.library.is_campaign().then(|| button("Main menu", Item::Home)),
            app.page.is_none().then(|| button("Quit the game", Item::Quit)),
        ];
        menu(app.viewport, "Paused", buttons.into_iter().flatten().collect())
    }

    fn choose(&mut self, item: Item, _: &mut AppState) -> Transition {
        match item {
            Item::Resume => Transition::BACK,
            Item::Level(choice) => Transition::Close(Reply::Chose(choice)),
            Item::Help => Transition::Open(Route::Help(Some(self.puzzle.clone()))),
            Item::Settings => Transition::Open(Route::Settings),
            Item::Home => Transition::Home,
            Item::Quit => Transition::Quit,
        }
    }
}

impl Screen for Pause {
    fn name(&self) -> String {
        "Paused".into()
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
