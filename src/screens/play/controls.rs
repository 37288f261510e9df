//! The keys of a level: as prompts, or as buttons and a stick for thumbs.

use itertools::Itertools;

use super::source::Source;
use crate::grid::Direction;
use crate::level::{Mode, Puzzle};
use crate::screens::prelude::*;
use crate::ui::Keypad;

/// The width of a column of buttons at the side of a phone.
const COLUMN: f32 = 84.0;
const STICK: f32 = 150.0;
const JUMP: f32 = 104.0;
const WAYS: [Action; 4] = [Action::Left, Action::Up, Action::Down, Action::Right];

/// What decides which keys there are.
pub(super) struct Situation<'a> {
    pub source: Source,
    pub puzzle: &'a Puzzle,
    pub is_solved: bool,
    pub is_paused: bool,
}

pub(super) struct Controls {
    pub prompts: Menu<Command>,
    /// The stick, and the jump button.
    pad: Option<[Rect; 2]>,
}

impl Controls {
    pub fn new() -> Self {
        Self { prompts: Menu::new(None), pad: None }
    }

    /// Returns the part of the stage that is left for the board.
    pub fn layout(&mut self, viewport: Viewport, now: &Situation<'_>, app: &AppState) -> Rect {
        let (stage, prompts) = (viewport.stage(), prompts(now, app));
        let is_rope = now.puzzle.mode == Mode::Rope;
        let has_pad = is_rope && viewport.is_touched && !now.source.plays_itself();
        let corner = |x: f32, side: f32| {
            Rect::around(vec2(x, stage.max.y - STICK / 2.0 - 6.0), Vec2::splat(side))
        };
        let inset = viewport.margin() + STICK / 2.0;
        self.pad = has_pad.then(|| [corner(inset, STICK), corner(stage.max.x - inset, JUMP)]);
        self.prompts.clear();
        if viewport.form != Form::Sideways {
            self.prompts.add_prompts(
                viewport,
                viewport.footer(viewport.pick(52.0, 60.0, 0.0)),
                prompts,
            );
            let is_crowded = has_pad && viewport.form == Form::Upright;
            return if is_crowded { stage.cut(-STICK * 0.9).0 } else { stage };
        }
        self.prompts.add_thumbs(prompts, |count| {
            // Undo is under the left thumb and the menu under the right, above any stick.
            let (rows, pitch) = (count.div_ceil(2), THUMB + 8.0);
            let top = if has_pad {
                stage.min.y + 6.0
            } else {
                stage.centre().y - pitch * rows as f32 / 2.0
            };
            [8.0, stage.max.x - COLUMN].into_iter().flat_map(move |left| {
                layout::column(Rect::new(left, top, COLUMN - 8.0, THUMB), 8.0).take(rows)
            })
        });
        if is_rope { stage } else { stage.narrowed(COLUMN + 4.0) }
    }

    pub fn keypad(&self) -> Keypad {
        let jump = self.pad.map(|[_, jump]| (jump.grown(24.0), Command::Do(Action::Jump)));
        let stick = self.pad.map(|[stick, _]| stick.grown(12.0));
        Keypad { buttons: self.prompts.targets().chain(jump).collect(), stick }
    }

    pub fn draw(&self, frame: &mut Frame, app: &AppState) {
        self.prompts.draw(frame);
        let Some([stick, jump]) = self.pad else { return };
        let (palette, mut pen) = (frame.palette, frame.pen());
        let ink =
            |action| if app.held.holds(action) { palette.wire } else { palette.text.alpha(0.8) };
        for Rect { min, max } in [stick, jump] {
            let (middle, radius) = (min.midpoint(max), (max.x - min.x) / 2.0 - 4.0);
            pen.disc(middle, radius, palette.background.alpha(0.45));
            pen.ring(middle, radius, 2.0, palette.text.alpha(0.3));
        }
        for action in WAYS {
            let way = action.direction().map(Direction::vector).unwrap_or_default();
            pen.arrowhead(stick.centre() + way * 58.0, way * 22.0, ink(action));
        }
        pen.text("Jump", jump.centre(), 17.0, ink(Action::Jump)).bold();
    }
}

fn prompts(now: &Situation<'_>, app: &AppState) -> Vec<Prompt<Command>> {
    let key = |command, label| Prompt::new(app.key_for(command), label, Some(command));
    let act = |action, label| key(Command::Do(action), label);
    let steer = |actions: &[Action], label| {
        let keys = actions.iter().map(|&action| app.key_for(Command::Do(action))).join(" ");
        Prompt::new(if app.device == Device::Pad { "Stick" } else { &keys }, label, None)
    };
    if now.source.plays_itself() {
        let (back, close) = (act(Action::Left, "Step back"), key(Command::Back, "Close"));
        let pause = key(Command::Confirm, if now.is_paused { "Play" } else { "Pause" });
        return match now.is_solved {
            true => vec![back, close],
            false => vec![pause, back, act(Action::Right, "Step"), close],
        };
    }
    let mut prompts = match now.puzzle.mode {
        Mode::Wire => {
            vec![steer(&WAYS, "Move"), act(Action::Undo, "Undo"), act(Action::Redo, "Redo")]
        }
        Mode::Rope => vec![
            steer(&[Action::Left, Action::Right], "Run"),
            Prompt { item: None, ..act(Action::Jump, "Jump") },
            steer(&[Action::Up, Action::Down], "Climb"),
            // Messages call a button by its action's name.
            act(Action::Undo, if app.device == Device::Touch { "Undo" } else { "Rewind" }),
        ],
    };
    if now.puzzle.twin().is_some() {
        prompts.insert(1, act(Action::Jump, "Swap"));
    }
    let back = if now.source == Source::Playtest { "Edit" } else { "Menu" };
    prompts.extend([
        act(Action::Restart, "Restart"),
        act(Action::Hint, "Hint"),
        key(Command::Back, back),
    ]);
    prompts
}
