//! Which parts of a scene differ from the last, so that a host paints only those.
//!
//! The window is cut into tiles, and each gets a hash of all that is drawn on it, in order.

use std::hash::{BuildHasher, Hash, Hasher};

use glam::{UVec2, Vec2, uvec2};
use rustc_hash::{FxBuildHasher, FxHasher};

use crate::scene::{Brush, Label, Rect, Rgba, Scene, Shape};

/// In pixels.
const TILE: f32 = 16.0;
/// Each patch costs about as much as painting this many more pixels.
const OVERHEAD: f32 = 4000.0;
const MOST_PATCHES: usize = 96;

#[derive(Default)]
pub(crate) struct Damage {
    size: Vec2,
    tiles: Vec<u64>,
}

impl Damage {
    /// Where `scene` differs from the one that was last given; the first time, all of it.
    pub fn since_last(&mut self, scene: &Scene) -> Vec<Rect> {
        let last = std::mem::replace(self, Self::of(scene));
        if last.size != self.size {
            return vec![scene.bounds()];
        }
        let (columns, mut patches) = (self.grid().x, Vec::<Rect>::new());
        for index in (0..self.tiles.len()).filter(|&index| self.tiles[index] != last.tiles[index]) {
            let min = uvec2(index as u32 % columns, index as u32 / columns).as_vec2() * TILE;
            let mut patch = Rect { min, max: (min + TILE).min(self.size) };
            while let Some(near) =
                patches.iter().position(|&other| are_cheaper_as_one(patch, other))
            {
                patch = patch.union(patches.swap_remove(near));
            }
            patches.push(patch);
        }
        if patches.len() > MOST_PATCHES {
            return patches.into_iter().reduce(Rect::union).into_iter().collect();
        }
        patches
    }

    fn of(scene: &Scene) -> Self {
        let mut damage = Self { size: scene.size, tiles: Vec::new() };
        damage.tiles =
            vec![hash([], &[], &[scene.background]); damage.grid().element_product() as usize];
        for (clip, layer) in &scene.layers {
            let seen = |bounds: Rect| bounds.within(*clip);
            let shapes =
                layer.shapes.iter().filter_map(|it| Some((seen(it.bounds())?, hash_shape(it))));
            let labels =
                layer.labels.iter().filter_map(|it| Some((seen(it.bounds())?, hash_label(it))));
            for (seen, mark) in shapes.chain(labels) {
                damage.stamp(seen, mark ^ hash([seen.min, seen.max], &[], &[]));
            }
        }
        damage
    }

    fn grid(&self) -> UVec2 {
        (self.size / TILE).ceil().as_uvec2()
    }

    fn stamp(&mut self, rect: Rect, mark: u64) {
        let grid = self.grid();
        let (min, max) =
            ((rect.min / TILE).as_uvec2(), (rect.max / TILE).ceil().as_uvec2().min(grid));
        for (y, x) in itertools::iproduct!(min.y..max.y, min.x..max.x) {
            let tile = &mut self.tiles[(y * grid.x + x) as usize];
            *tile = (tile.rotate_left(23) ^ mark).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }
}

fn are_cheaper_as_one(a: Rect, b: Rect) -> bool {
    let area = |rect: Rect| rect.size().element_product();
    area(a.union(b)) <= area(a) + area(b) + OVERHEAD
}

fn hash(points: impl IntoIterator<Item = Vec2>, numbers: &[f32], colours: &[Rgba]) -> u64 {
    let mut hasher = FxHasher::default();
    let all = (points.into_iter().flat_map(|point| point.to_array()))
        .chain(numbers.iter().copied())
        .chain(colours.iter().flat_map(|colour| colour.0));
    all.for_each(|number| number.to_bits().hash(&mut hasher));
    hasher.finish()
}

fn hash_shape(shape: &Shape) -> u64 {
    let brush = match shape.brush {
        Brush::Solid(colour) => hash([], &[], &[colour]),
        Brush::Linear(ends, colours) => hash(ends, &[], &colours),
        Brush::Glow { centre, radius, colour } => hash([centre], &[radius], &[colour]),
    };
    let place = hash([], &shape.place.to_cols_array(), &[]);
    FxBuildHasher.hash_one((
        shape.path.hash,
        place,
        shape.stroke.map(f32::to_bits),
        brush,
        shape.is_light,
    ))
}

fn hash_label(label: &Label) -> u64 {
    let look = hash([label.at], &[label.size], &[label.colour]);
    FxBuildHasher.hash_one((&label.text, label.bold, label.align, look))
}
