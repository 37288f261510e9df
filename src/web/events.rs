//! From the browser's events to the machine's input.

use glam::{Vec2, vec2};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, DragEvent, Event, EventTarget, FileList, HtmlInputElement};
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::dom::{document, element, window};
use super::files;
use super::page::{Page, REDUCED_MOTION, act};
use super::screen_reader::{is_for_unseen, target_id};
use crate::save::Storage;
use crate::screens::Machine;
use crate::ui::{Button, Device, Gesture, Input, Key, Phase, Press};

/// Milliseconds between looks at timers, such as a notice's, when nothing is drawn.
const DOZE: i32 = 100;
/// Milliseconds after a pointer is lifted within which a click belongs to it.
const ECHO: f64 = 400.0;
const PIXELS_A_LINE: f64 = 100.0;
/// The key code of any key that an input method has handled.
const INPUT_METHOD_KEY: u32 = 229;

fn on<E: JsCast>(target: &EventTarget, name: &str, handle: impl Fn(&mut Page, &E) + 'static) {
    let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
        act(|page| handle(page, event.unchecked_ref()))
    });
    let _ = target.add_event_listener_with_callback(name, listener.into_js_value().unchecked_ref());
}

pub(super) fn listen() {
    let (window, document, surface) = (window(), document(), element::<EventTarget>("surface"));
    on(&window, "keydown", key_down);
    on(&window, "keyup", |page, event: &KeyboardEvent| page.machine.release(&event.code()));
    on(&window, "blur", |page, _: &Event| page.machine.release_all());
    for (name, phase) in [
        ("pointerdown", Phase::Down),
        ("pointermove", Phase::Move),
        ("pointerup", Phase::Up),
        ("pointercancel", Phase::Cancel),
    ] {
        on(&surface, name, move |page, event| pointer(page, event, phase));
    }
    // Left to the browser, these would take the focus from a field that has just opened, open a menu
    // over an undo, and on iOS bring up the magnifier over a button that is held.
    for name in ["mousedown", "contextmenu", "touchstart"] {
        on(&surface, name, |_, event: &Event| event.prevent_default());
    }
    on(&surface, "focusin", |page, event: &Event| {
        target_id(event).inspect(|id| page.machine.perform(id, Gesture::Focus));
    });
    on(&surface, "click", |page, event: &Event| {
        // The click that follows a real tap has been dealt with already.
        let is_echo = event.time_stamp() - std::mem::replace(&mut page.last_lift, f64::MIN) < ECHO;
        target_id(event)
            .filter(|_| !is_echo)
            .inspect(|id| page.machine.perform(id, Gesture::Click));
    });
    if let Ok(Some(query)) = window.match_media(REDUCED_MOTION) {
        on(&query, "change", |page, _: &Event| page.note_motion_preference());
    }
    on(&surface, "wheel", |page, event: &WheelEvent| {
        event.prevent_default();
        let pixels = event.delta_y();
        let lines = if event.delta_mode() == 0 { pixels / PIXELS_A_LINE } else { pixels / 3.0 };
        page.machine.input(&Input::Wheel(-lines as f32));
    });
    // Safari may discard the canvas of a hidden page, and has no `contextrestored` to say so.
    let canvas = element::<EventTarget>("game");
    let showings: [(&EventTarget, _); 3] =
        [(&canvas, "contextrestored"), (&document, "visibilitychange"), (&window, "pageshow")];
    for (target, name) in showings {
        on(target, name, |page, _: &Event| page.canvas.start_afresh());
    }
    on(&element::<EventTarget>("field"), "input", |page, _: &Event| {
        page.machine.input(&Input::Retyped(element::<HtmlInputElement>("field").value()))
    });
    on(&document, "paste", |page, event: &ClipboardEvent| {
        let Some(data) = event.clipboard_data().filter(|_| page.machine.typed().is_none()) else {
            return;
        };
        match data.get_data("text").ok().filter(|text| !text.is_empty()) {
            Some(text) => page.machine.input(&Input::Text(text)),
            None => open(data.files()),
        }
    });
    on(&window, "dragover", |_, event: &Event| event.prevent_default());
    on(&window, "drop", |_, event: &DragEvent| {
        event.prevent_default();
        open(event.data_transfer().and_then(|data| data.files()));
    });
    on(&files::chooser(), "change", |_, _: &Event| {
        open(files::chooser().files());
        files::chooser().set_value("");
    });
    on(&window, "popstate", |page, _: &Event| page.history.arrive(&mut page.machine));
    on(&window, "storage", |page, _: &Event| page.machine.catch_up());
    on(&document, "fullscreenchange", |page, _: &Event| page.note_full_screen());
    // A hidden page may be ended with no further word.
    on(&window, "pagehide", |page, _: &Event| page.machine.save_all());
    on(&document, "visibilitychange", |page, _: &Event| {
        page.machine.release_all();
        page.machine.save_all();
        page.speaker.rest_or_resume();
    });
    // Handling any event fits the canvas to the window, so this handler needs no body.
    on(&window, "resize", |_, _: &Event| {});
    let doze = Closure::<dyn Fn()>::new(move || {
        if !document.hidden() {
            act(|_| {})
        }
    });
    let _ = window.set_interval_with_callback_and_timeout_and_arguments_0(
        doze.into_js_value().unchecked_ref(),
        DOZE,
    );
}

fn key_down(page: &mut Page, event: &KeyboardEvent) {
    page.speaker.wake();
    let name = event.key();
    let is_modifier = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"].contains(&&*name);
    let press = Press {
        place: event.code(),
        key: Key::named(if name == " " { "Space" } else { &name }),
        text: if name.chars().count() == 1 { name } else { String::new() },
        // Windows reports AltGr as Ctrl with Alt.
        ctrl: event.ctrl_key() && !event.alt_key() || event.meta_key(),
        shift: event.shift_key(),
        ..Press::default()
    };
    // Safari sends the Enter that confirms an input method after the composition has ended.
    let is_composing = event.is_composing() || event.key_code() == INPUT_METHOD_KEY;
    if is_modifier || is_composing || !is_for_the_game(&press, event, &page.machine) {
        return;
    }
    event.prevent_default();
    if !event.repeat() {
        page.machine.press(press);
    }
    // macOS does not report a key's release while Cmd is down.
    if event.meta_key() {
        page.machine.release(&event.code());
    }
}

/// The browser keeps the rest: its own shortcuts, pasting, and the editing of a field.
fn is_for_the_game(press: &Press, event: &KeyboardEvent, machine: &Machine) -> bool {
    let is_one_of = |letters: &str| letters.chars().any(|letter| press.is_letter(letter));
    match press.key {
        Key::Enter | Key::Escape => true,
        Key::Tab | Key::Function(5) => machine.is_editing(),
        _ if machine.typed().is_some() => press.ctrl && is_one_of("s"),
        Key::Function(number) => number < 11,
        Key::Arrow(_) => !event.alt_key(),
        _ if press.ctrl => is_one_of(if machine.is_editing() { "acepsxyz" } else { "c" }),
        _ => !event.alt_key() || machine.is_editing(),
    }
}

fn pointer(page: &mut Page, event: &PointerEvent, phase: Phase) {
    if is_for_unseen(event) {
        return;
    }
    let (pixel, machine) = (pixel_of(event), &mut page.machine);
    if phase == Phase::Down {
        let _ = window().focus();
        let _ = element::<web_sys::Element>("game").set_pointer_capture(event.pointer_id());
    }
    if event.pointer_type() != "mouse" {
        machine.touch(event.pointer_id(), phase, pixel);
    } else {
        let at = machine.in_units(pixel);
        match (phase, event.button()) {
            (Phase::Down, 0) => machine.input(&Input::Click(Button::Left, at)),
            (Phase::Down, 2) => machine.input(&Input::Click(Button::Right, at)),
            (Phase::Down, _) => {}
            (Phase::Move, _) => machine.input(&Input::Point(at)),
            (Phase::Up | Phase::Cancel, _) => machine.input(&Input::Lift),
        }
        if phase == Phase::Up && machine.app.device == Device::Touch {
            machine.app.device = Device::Keys;
        }
    }
    if phase == Phase::Up {
        page.last_lift = event.time_stamp();
        page.speaker.wake();
    }
}

fn pixel_of(event: &MouseEvent) -> Vec2 {
    vec2(event.client_x() as f32, event.client_y() as f32) * window().device_pixel_ratio() as f32
}

fn open(list: Option<FileList>) {
    let all: Vec<_> = list
        .iter()
        .flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)))
        .collect();
    spawn_local(async move {
        for file in all {
            let read = files::read(&file).await;
            act(|Page { machine, storage, .. }| match read {
                Ok(bytes) => {
                    let path = storage.borrow_file(&file.name(), &bytes);
                    machine.take_dropped(path.clone());
                    let _ = storage.remove(&path);
                }
                Err(_) => {
                    let fix = "If it is a folder, make a zip of it";
                    machine.app.notify(format!("{} cannot be read. {fix}.", file.name()))
                }
            });
        }
    });
}
