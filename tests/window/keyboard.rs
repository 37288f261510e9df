//! Keyboard layouts, accents and the clipboard.

use crate::desk::Desk;

/// Where the prompts are, in pixels.
const PROMPTS: std::ops::Range<usize> = 675..710;

/// The row of prompts as the window opens, before any key could teach it the layout.
fn prompts(desk: &mut Desk) -> Vec<[u8; 3]> {
    let look = |desk: &Desk| -> Vec<[u8; 3]> {
        let pixel = desk.screenshot();
        PROMPTS.flat_map(|y| (0..1280).map(move |x| (x, y))).map(|(x, y)| pixel(x, y)).collect()
    };
    desk.start(&["play", "a.toml"]);
    desk.until("the prompts", || look(desk).iter().any(|pixel| pixel[0] > 200));
    look(desk)
}

#[test]
fn in_each_layout_the_prompts_name_keys_that_do_what_they_say() {
    let mut desk = Desk::new();
    desk.write("a.toml", "map = ['......', 'C@...X', '......']");
    std::fs::create_dir(desk.path("home")).unwrap();
    // Each layout, the keys that it should name for undo and restart, and its other undo key.
    for (layout, undo, restart, other_undo) in [
        ("fr", "w", "r", "22"),
        ("de", "z", "r", "22"),
        ("us(colemak)", "z", "p", "66"),
        ("us -option caps:swapescape", "z", "r", "22"),
    ] {
        // A US keyboard with those keys bound gives the picture that is wanted.
        let [undo_key, restart_key] = [undo, restart].map(str::to_uppercase);
        let keys = format!("[keys]\nundo = ['Key{undo_key}']\nrestart = ['Key{restart_key}']");
        desk.write("home/settings.toml", &format!("format = 1\n{keys}\nup = ['ArrowUp']"));
        desk.set_layout("us");
        let wanted = prompts(&mut desk);
        desk.write("home/settings.toml", "format = 1");
        desk.set_layout(layout);
        assert!(prompts(&mut desk) == wanted, "{layout} has other prompts");

        desk.keys(&format!("Down {restart} Up Down {undo} {undo} y Left {other_undo} Escape"));
        desk.expect_title("Paused");
        // The keypad's right arrow.
        desk.keys("Escape 85 Right Right Right Down");
        desk.expect_in("out", "solved in 6 moves: URRRRD\n");
    }
}

#[test]
fn a_title_takes_accents_and_goes_through_the_systems_clipboard() {
    let mut desk = Desk::new();
    desk.set_layout("fr");
    desk.start(&["edit", "a.toml"]);
    desk.keys(
        "Tab Return sleep 0.3 key f dead_circumflex e t e ctrl+a ctrl+c Return Down Return ctrl+v",
    );
    desk.until("the paste", || {
        desk.keys("ctrl+s Return ctrl+v");
        desk.read("a.toml").contains("title = \"fête\"\nauthor = \"fête\"")
    });
}
