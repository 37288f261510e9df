//! Rasterises a scene with `vello_cpu`, for the window and for picture files.

use std::borrow::Cow;

use glam::{U16Vec2, Vec2};
use kurbo::{Affine, BezPath, Cap, Join, Stroke};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::peniko::{Gradient, Mix};
use vello_cpu::{PaintType, Pixmap, RenderContext, Resources};

use crate::scene::{Brush, Label, MITRE_LIMIT, Rect, Rgba, Scene, Shape, point};

/// A scene with its text turned into shapes, so that any thread can paint any part of it.
pub(crate) struct Rasteriser<'a> {
    scene: &'a Scene,
    /// The shapes that show in each layer, each with its bounds, which every patch asks for.
    shapes: Vec<Vec<(Rect, Cow<'a, Shape>)>>,
}

impl<'a> Rasteriser<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let shapes = scene.layers.iter().map(|(clip, layer)| {
            let text = layer.labels.iter().filter_map(Label::shape).map(Cow::Owned);
            let shapes = layer.shapes.iter().map(Cow::Borrowed).chain(text);
            shapes.filter_map(|shape| Some((shape.bounds().within(*clip)?, shape))).collect()
        });
        Self { scene, shapes: shapes.collect() }
    }

    /// The pixels of `patch`, whose edges must be on whole pixels.
    pub fn paint(&self, patch: Rect) -> Pixmap {
        let U16Vec2 { x: width, y: height } = patch.size().max(Vec2::ONE).as_u16vec2();
        let mut context = RenderContext::new(width, height);
        context.set_transform(Affine::translate(-point(patch.min).to_vec2()));
        context.set_paint(colour(self.scene.background));
        context.fill_rect(&edges(patch));
        let mut curves = BezPath::new();
        for ((clip, _), shapes) in self.scene.layers.iter().zip(&self.shapes) {
            let Some(clip) = clip.within(patch) else { continue };
            if clip != patch {
                context.push_clip_rect(&edges(clip));
            }
            for (_, shape) in shapes.iter().filter(|(bounds, _)| bounds.within(clip).is_some()) {
                curves.truncate(0);
                curves.extend(shape.curves());
                draw(&mut context, shape, &curves);
            }
            if clip != patch {
                context.pop_clip();
            }
        }
        let mut pixmap = Pixmap::new(width, height);
        context.flush();
        context.render(&mut pixmap, &mut Resources::new());
        pixmap
    }
}

pub(crate) fn rasterise(scene: &Scene) -> Pixmap {
    Rasteriser::new(scene).paint(scene.bounds())
}

pub(crate) fn png(scene: &Scene) -> std::io::Result<Vec<u8>> {
    rasterise(scene).into_png().map_err(std::io::Error::other)
}

fn draw(context: &mut RenderContext, shape: &Shape, curves: &BezPath) {
    let with_stops = |gradient: Gradient| {
        let stops = shape.brush.stops().into_iter().map(|(at, stop)| (at, colour(stop)));
        PaintType::from(gradient.with_stops(stops.collect::<Vec<_>>().as_slice()))
    };
    context.set_paint(match shape.brush {
        Brush::Solid(solid) => colour(solid).into(),
        Brush::Linear([from, to], _) => with_stops(Gradient::new_linear(point(from), point(to))),
        Brush::Glow { centre, radius, .. } => {
            with_stops(Gradient::new_radial(point(centre), radius))
        }
    });
    context.set_blend_mode(if shape.is_light { Mix::Overlay } else { Mix::Normal }.into());
    let Some(width) = shape.stroke else { return context.fill_path(curves) };
    let stroke = Stroke::new(width.into()).with_caps(Cap::Butt).with_join(Join::Miter);
    context.set_stroke(stroke.with_miter_limit(MITRE_LIMIT.into()));
    context.stroke_path(curves);
}

fn edges(rect: Rect) -> kurbo::Rect {
    kurbo::Rect::from_points(point(rect.min.round()), point(rect.max.round()))
}

fn colour(Rgba(parts): Rgba) -> AlphaColor<Srgb> {
    AlphaColor::new(parts)
}
