//! What changes from one frame to the next.

use glam::vec2;

use super::{ONE_LAMP, Rig};
use crate::export::rasterise;
use crate::scene::Damage;
use crate::screens::Launch;

#[test]
fn no_pixel_changes_outside_the_damage_and_a_still_scene_has_none() {
    let (mut rig, mut damage) = (Rig::new(ONE_LAMP, Launch::Play), Damage::default());
    rig.machine.resize(vec2(400.0, 300.0), 0.5);
    let mut last = rasterise(&rig.machine.scene());
    assert_eq!(damage.since_last(&rig.machine.scene()), [rig.machine.scene().bounds()]);
    let mut partial = 0;
    for key in "ArrowDown ArrowRight ArrowRight h z y Escape ArrowDown Escape ArrowRight".split(' ')
    {
        rig.keys(key);
        rig.advance(0.05);
        let scene = rig.machine.scene();
        let (patches, picture) = (damage.since_last(&scene), rasterise(&scene));
        for index in (0..400 * 300).filter(|&index| picture.data()[index] != last.data()[index]) {
            let at = vec2((index % 400) as f32, (index / 400) as f32);
            assert!(patches.iter().any(|patch| patch.contains(at)), "{key}: {at}");
        }
        partial += usize::from(patches != [scene.bounds()]);
        assert_eq!(damage.since_last(&scene), []);
        last = picture;
    }
    assert!(partial >= 6, "{partial}");
}
