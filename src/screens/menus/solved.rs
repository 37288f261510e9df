//! The banner under a solved level. It leaves the finished wire in view.

use crate::screens::prelude::*;
use crate::screens::screen::Banner;

pub(crate) struct Solved {
    banner: Banner,
    /// Seconds since it opened, or since jump was last pressed.
    quiet_for: f32,
}

impl Solved {
    pub fn new(banner: Banner) -> Self {
        Self { banner, quiet_for: 0.0 }
    }
}

impl Tree for Solved {
    type Item = LevelChoice;

    fn view(&self, app: &AppState) -> Node<LevelChoice> {
        let Banner { heading: title, verdict, has_star, at_par, next, away } = &self.banner;
        let levels =
            || small_button(if *away == LevelChoice::House { "House" } else { "Levels" }, *away);
        let (first, last) = match *next {
            Some(LevelChoice::Edit) => (button("Edit", LevelChoice::Edit), None),
            Some(next) => (button("Next", next), Some(levels())),
            None => (levels(), None),
        };
        let others = [
            ("Watch", LevelChoice::Replay),
            ("Try again", LevelChoice::Restart),
            ("Share", LevelChoice::Share),
        ];
        let others =
            others.into_iter().map(|(label, choice)| small_button(label, choice)).chain(last);
        let others = row(others.map(Node::grow)).wrapping().gap(7.0).grow();
        let sign = match has_star {
            true => icon(48.0, icons::star).spoken(Role::Text, "A star"),
            false => icon(42.0, icons::tick),
        };
        let verdict = row([text(verdict, 14.0).ink(Ink::Muted)])
            .and(at_par.then(|| tag("Par", Some(Ink::Good))));
        let words = column([heading(title, 24.0), verdict.wrapping().aligned().gap(6.0)]);
        let parts = [
            row([sign, words]).aligned().gap(12.0).grow(),
            first.grow().at_least(110.0, 44.0),
            others,
        ];
        let banner =
            row(parts).wrapping().aligned().gap(8.0).padding(14.0, 10.0).on(Surface::Panel);
        let strip =
            row([banner.width(772.0 * app.viewport.text_scale)]).centred().padding(10.0, 8.0);
        column([space(), strip])
    }

    fn choose(&mut self, choice: LevelChoice, _: &mut AppState) -> Transition {
        Transition::Close(Reply::Chose(choice))
    }
}

impl Screen for Solved {
    fn name(&self) -> String {
        "Solved".into()
    }

    /// A player who is still tapping jump has not seen the banner yet.
    fn captures(&self, input: &Input) -> bool {
        self.quiet_for < 1.0 && input.is(Command::Do(Action::Jump))
    }

    fn input(&mut self, input: &Input, _: &mut AppState) -> Transition {
        let is_playtest = self.banner.next == Some(LevelChoice::Edit);
        let choice = match input.fresh().and_then(|press| press.command) {
            _ if is_playtest && (input.toggles_playtest() || input.is(Command::Back)) => {
                LevelChoice::Edit
            }
            Some(Command::Do(Action::Undo)) => LevelChoice::Undo,
            Some(Command::Do(Action::Restart)) => LevelChoice::Restart,
            Some(Command::Back) => self.banner.away,
            _ if self.captures(input) => {
                self.quiet_for = 0.0;
                return Transition::Stay;
            }
            _ => return Transition::Stay,
        };
        Transition::Close(Reply::Chose(choice))
    }

    fn update(&mut self, seconds: f32, _: bool, app: &mut AppState) -> Transition {
        self.quiet_for += seconds;
        if std::mem::take(&mut app.reloaded) { Transition::BACK } else { Transition::Stay }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
