//! That they are the pictures of `render` is tested with the commands.

use tautline::Picture;

use crate::game;

#[test]
fn a_width_is_kept_within_its_limits() {
    let game = game("map = 'C@..............X'");
    for (asked, given) in [(0, 200), (333, 333), (u32::MAX, 4096)] {
        let svg = Picture::of(&game).width(asked).svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert_eq!(document.root_element().attribute("width"), Some(&*given.to_string()));
    }
    assert_eq!(Picture::of(&game).width(0).png()[16..20], 200_u32.to_be_bytes());
}
