//! Every screen at every size of window and of text, checked against what any screen must be.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::*;
use crate::campaign::Library;
use crate::grid::Direction;
use crate::save::{Action, TEXT_SIZES};
use crate::scene::{Rect, font};
use crate::screens::{Route, Transition};
use crate::ui::{Command, Device, Pad, THUMB, Widget};

const SIZES: [Vec2; 3] = [vec2(320.0, 500.0), vec2(844.0, 390.0), vec2(1280.0, 720.0)];
const ROPE: &str =
    "title = 'Rope'\nmode = 'rope'\nlaps = 1\nlength = 30\nmap = ['..*..', 'C@..X', '#####']";
/// It has every counter and every button.
const BUSY: &str = "title = 'Busy'\nauthor = 'Me'\ncrossing = false\nwinch = true\nlength = 12\nsolution = 'R'\n\
    map = ['X&@X', '*.$_']";

fn rig_for(size: Vec2, text_size: u8, device: Device) -> Rig {
    let rig = Rig::new("", |_| Launch::Title);
    rig.write("home/settings.toml", &format!("format = 3\ntext_size = {text_size}"));
    for (name, text) in [("1/a", BUSY), ("1/b", ROPE), ("2/c", ONE_LAMP), ("2/d", "map = 'C@X'")] {
        rig.write(&format!("home/puzzles/{name}.toml"), text);
    }
    let mut rig = rig.another();
    (rig.machine.app.device, rig.machine.app.page) = (device, Some("https://example.org/".into()));
    rig.machine.resize(size, 1.0);
    rig
}

fn widgets(rig: &mut Rig) -> Vec<Widget> {
    rig.machine.layout();
    rig.machine.presenter().unwrap().widgets.clone()
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.grown(0.6).union(inner) == outer.grown(0.6)
}

/// Nothing overlaps or is cut off, and every control has a label and is big enough.
fn check_layout(rig: &mut Rig, context: &str) {
    let (all, viewport) = (widgets(rig), rig.machine.app.viewport);
    let is_laid_over = |widget: &Widget| {
        widget.style.position == taffy::Position::Absolute && !widget.is_control()
    };
    for widget in all.iter().filter(|it| !it.is_hidden && !it.is_unseen) {
        let (Some(parent), name) = (widget.parent.map(|index| &all[index]), &widget.label) else {
            continue;
        };
        // Only the editor's gallery scrolls sideways.
        let is_sideways = widget.id.starts_with("Card");
        let room = match parent.scrolls() {
            true if is_sideways => widget.rect,
            true => Rect {
                max: parent.rect.max.with_y(f32::MAX),
                min: parent.rect.min.with_y(f32::MIN),
            },
            false => parent.rect,
        };
        assert!(
            holds(room, widget.rect),
            "{context}: `{name}` {} {:?} is outside {room:?}",
            widget.id,
            widget.rect
        );
        if let Some(text) = &widget.text {
            let size = text.size * viewport.text_scale;
            let lines = text.lines(viewport.text_scale, widget.rect.size().x);
            let is_whole = lines.join(" ").split_whitespace().eq(text.words.split_whitespace());
            // A value or a file's name that is too long for its one line is in a field when chosen.
            assert!(is_whole || text.most_lines == 1, "{context}: `{name}` is shown as {lines:?}");
            assert!(
                lines.len() as f32 * size <= widget.rect.size().y + 0.6,
                "{context}: `{name}` is too tall"
            );
            assert!(
                lines
                    .iter()
                    .all(|it| font::width(it, size, text.is_bold) <= widget.rect.size().x + 1.0)
            );
        }
        if widget.is_control() {
            assert!(!name.is_empty(), "{context}: {} has no label", widget.id);
            let side = widget.rect.size().min_element();
            assert!(
                !viewport.is_touched || side >= THUMB - 0.1,
                "{context}: `{name}` is {side} across"
            );
        }
    }
    for (_, siblings) in
        all.iter().filter(|it| !it.is_unseen && !is_laid_over(it)).into_group_map_by(|it| it.parent)
    {
        for [a, b] in siblings.into_iter().array_combinations() {
            assert!(
                a.rect.grown(-0.6).within(b.rect).is_none(),
                "{context}: {} meets {}",
                a.id,
                b.id
            );
        }
    }
    assert!(all.iter().map(|it| &it.id).all_unique(), "{context}: two controls share an id");
}

/// Each control has a key and a pad button of its own, or else the focus can be moved to it.
fn check_reach(rig: &mut Rig, context: &str) {
    let all = widgets(rig);
    let controls = all.iter().filter(|it| it.is_control() && !it.is_hidden);
    let (focusable, others): (Vec<_>, Vec<_>) = controls.partition(|it| it.is_focusable);
    for widget in others.iter().filter(|it| !matches!(it.role, Role::Field | Role::Stick)) {
        let command =
            widget.command.unwrap_or_else(|| panic!("{context}: `{}` has no key", widget.label));
        assert!(!rig.machine.app.key_for(command).is_empty() && !Pad::label(command).is_empty());
    }
    let has_field = rig.machine.typed().is_some();
    let Some(first) = rig.machine.outline().focus.filter(|_| !has_field) else { return };
    // The arrows alone must do, but for the presses that leave a board and go back to it.
    let pad = Direction::ALL.map(PadButton::Arrow);
    let (mut reached, mut open) = (BTreeSet::from([first.clone()]), vec![first.clone()]);
    while let Some(from) = open.pop() {
        let role = all.iter().find(|it| it.id == from).unwrap().role;
        for button in if role == Role::Board { &[PadButton::LeftStick][..] } else { &pad } {
            if matches!(
                (role, button),
                (Role::Slider { .. }, PadButton::Arrow(Direction::Left | Direction::Right))
            ) {
                continue;
            }
            let mut press = |is_pad: bool| {
                rig.machine.perform(&from, Gesture::Focus);
                let (key, command) = match *button {
                    PadButton::Arrow(way) => (
                        Key::Arrow(way),
                        Command::Do(
                            [Action::Left, Action::Up, Action::Right, Action::Down][way as usize],
                        ),
                    ),
                    _ => (Key::Tab, Command::Next),
                };
                let press = match is_pad {
                    true => Press { command: Some(command), from_pad: true, ..Press::default() },
                    false => Press { key, ..Press::default() },
                };
                rig.machine.input(&Input::Press(press));
                rig.machine.outline().focus.unwrap()
            };
            let to = press(false);
            assert_eq!(press(true), to, "{context}: the pad and the keys differ");
            open.extend(reached.insert(to.clone()).then_some(to));
        }
    }
    if all.iter().any(|it| it.role == Role::Board && !reached.contains(&it.id)) {
        rig.machine.input(&Input::of(Command::Back));
        reached.extend(rig.machine.outline().focus);
    }
    let missed =
        focusable.iter().filter(|it| !reached.contains(&it.id)).map(|it| &it.label).collect_vec();
    assert!(missed.is_empty(), "{context}: the arrows never reach {missed:?}");
    rig.machine.perform(&first, Gesture::Focus);
}

#[test]
fn every_screen_fits_is_labelled_and_can_be_worked_at_every_size() {
    // Each is the label of a button. One with `?` is there only where the editor has a drawer.
    let tour = "Settings, Back, Help, Back, Endless, Hard, Back, Back, Play, Describe the board, Back, Next level, Play, Describe the board, Back, Hint, Hint, Back, Menu, \
        Show the solution, Show it, Close, Bookmarks, Back, Bookmark, Move right, Bookmark, Bookmarks, Back, Menu, \
        Help, Show what I have not met, Back, Main menu, Levels, Pendants, Archive, Your puzzles, More for Busy, \
        Put in a chapter, New chapter, Cancel, Back, More for Busy, Delete the chapter, Cancel, Back, Rope, Menu, \
        Levels, Busy, Hint, Menu, Levels, d, Move right, Levels, More for c, Edit, Tools?, Solver?, Make it harder, Back to the draft, \
        File?, Share, Save as, Cancel, Rules?, Note, Cancel, Close, Back, Make a puzzle, New puzzle";
    let mut titles = BTreeSet::new();
    for (size, text_size, device) in
        iproduct!(SIZES, [TEXT_SIZES.0, TEXT_SIZES.1], [Device::Keys, Device::Touch])
    {
        let (mut rig, mut reached) = (rig_for(size, text_size, device), BTreeSet::new());
        let mut check = |rig: &mut Rig, step: &str| {
            let context = format!("{size}, {text_size}%, {device:?}, after {step}");
            check_layout(rig, &context);
            // Pressing a key puts the prompts in place of the buttons for fingers.
            let ids =
                widgets(rig).into_iter().filter(Widget::is_control).map(|it| it.id).collect_vec();
            if device == Device::Keys && reached.insert(ids) {
                check_reach(rig, &context);
            }
            titles.insert(rig.machine.title());
        };
        check(&mut rig, "starting");
        for step in tour.split(", ") {
            let label = step.trim_end_matches('?');
            if label != step && !widgets(&mut rig).iter().any(|it| it.label == label) {
                continue;
            }
            // What earlier screens began, such as making a hard puzzle, is slow and not needed.
            rig.tasks.clear();
            let id = rig.control(label).id;
            rig.machine.perform(&id, Gesture::Click);
            match label {
                "Move right" if rig.machine.subject() == "d" => rig.expect("Solved!"),
                "Edit" => rig.expect("1 solution"),
                _ => rig.advance(0.01),
            }
            check(&mut rig, step);
        }
        rig.machine.go(Transition::Open(Route::Ending));
        check(&mut rig, "the last level");
        (0..150).for_each(|_| rig.advance(0.1));
        check(&mut rig, "the ending");
    }
    assert_eq!(titles.len(), 25, "{titles:#?}");
}

#[test]
fn every_title_note_and_hint_of_the_campaign_is_whole_on_the_smallest_screens() {
    let library = Library::campaign();
    for size in &SIZES[..2] {
        let mut rig = rig_for(*size, TEXT_SIZES.0, Device::Touch);
        for (id, level) in library.with_ids() {
            rig.machine.go(Transition::Swap(Route::Level(id)));
            for hint in 0..=level.puzzle.as_ref().unwrap().0.hints().len() {
                if hint > 0 {
                    rig.machine.input(&Input::of(Command::Do(Action::Hint)));
                }
                check_layout(&mut rig, &format!("{size}, {}, hint {hint}", level.name));
                let all = widgets(&mut rig);
                let mut texts = all.iter().filter(|it| it.text.is_some());
                assert!(
                    texts.all(|it| holds(it.clip, it.rect)),
                    "{size}: {} needs scrolling",
                    level.name
                );
            }
        }
    }
}
