//! A scene on a canvas, which keeps the last frame, so only the patches that differ are painted.

use glam::{Vec2, vec2};
use kurbo::PathEl;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{JSON, Reflect};
use web_sys::{CanvasRenderingContext2d, FontFace, FontFaceDescriptors, HtmlCanvasElement};

use super::dom::{document, element, window};
use crate::scene::{Brush, Damage, Label, MITRE_LIMIT, Rect, Rgba, Scene, Shape, font};
use crate::screens::Machine;

/// Text is set at this size and scaled, since Inter changes its shape with its size, and its widths
/// are measured in this one.
const OPTICAL_SIZE: f32 = 14.0;

/// The browser draws the text, so that its own fonts fill in for scripts that Inter lacks.
pub(super) async fn load_font() -> Result<(), JsValue> {
    let weights = FontFaceDescriptors::new();
    weights.set_weight("100 900");
    let bytes = damascene_fonts_inter::INTER_VARIABLE;
    let face = FontFace::new_with_u8_array_and_descriptors("Inter", bytes, &weights)?;
    JsFuture::from(face.load()?).await?;
    document().fonts().add(&face)
}

pub(super) struct Canvas {
    element: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    damage: Damage,
    /// The size in pixels and the device pixel ratio that the machine was last given.
    size: (Vec2, f32),
}

impl Canvas {
    pub fn new() -> Result<Self, JsValue> {
        let element: HtmlCanvasElement = element("game");
        let opaque = JSON::parse(r#"{"alpha": false}"#)?;
        let context = element.get_context_with_context_options("2d", &opaque)?;
        let context = context.ok_or("there is no canvas to draw on")?.unchecked_into();
        Ok(Self { element, context, damage: Damage::default(), size: Default::default() })
    }

    pub fn start_afresh(&mut self) {
        self.size = Default::default();
    }

    /// Follows the window, with a pixel for each of the screen's own.
    pub fn fit(&mut self, machine: &mut Machine) {
        let scale = window().device_pixel_ratio() as f32;
        // `clientWidth` is rounded, which would lose a pixel at a scale such as 2.625.
        let bounds = self.element.get_bounding_client_rect();
        let css = vec2(bounds.width() as f32, bounds.height() as f32);
        let size = ((css * scale).round(), scale);
        if size != std::mem::replace(&mut self.size, size) {
            self.damage = Damage::default();
            machine.resize(size.0, scale);
        }
    }

    pub fn paint(&mut self, scene: &Scene) {
        let (size, context) = (scene.size.as_uvec2(), &self.context);
        // Setting the size blanks the canvas, so it is done here, just before painting.
        if [self.element.width(), self.element.height()] != size.to_array() {
            self.element.set_width(size.x);
            self.element.set_height(size.y);
        }
        context.set_miter_limit(MITRE_LIMIT.into());
        let _ = Reflect::set(context, &"textRendering".into(), &"geometricPrecision".into());
        for patch in self.damage.since_last(scene) {
            self.trace_box(patch);
            context.set_fill_style_str(&css(scene.background));
            context.fill();
            for (clip, layer) in &scene.layers {
                let Some(clip) = clip.within(patch) else { continue };
                let is_seen = |bounds: Rect| bounds.within(clip).is_some();
                context.save();
                self.trace_box(clip);
                context.clip();
                for shape in layer.shapes.iter().filter(|shape| is_seen(shape.bounds())) {
                    self.shape(shape);
                }
                for label in layer.labels.iter().filter(|label| is_seen(label.bounds())) {
                    self.label(label);
                }
                context.restore();
            }
        }
    }

    /// `None` for a shape that the browser refuses.
    fn shape(&self, shape: &Shape) -> Option<()> {
        let context = &self.context;
        let gradient = match shape.brush {
            Brush::Solid(_) => None,
            Brush::Linear([from, to], _) => {
                let (from, to) = (from.as_dvec2(), to.as_dvec2());
                Some(context.create_linear_gradient(from.x, from.y, to.x, to.y))
            }
            Brush::Glow { centre, radius, .. } => {
                let [x, y] = centre.as_dvec2().to_array();
                Some(context.create_radial_gradient(x, y, 0.0, x, y, radius.into()).ok()?)
            }
        };
        for (at, colour) in shape.brush.stops() {
            match (&gradient, shape.stroke) {
                (Some(gradient), _) => gradient.add_color_stop(at, &css(colour)).ok()?,
                (None, Some(_)) => context.set_stroke_style_str(&css(colour)),
                (None, None) => context.set_fill_style_str(&css(colour)),
            }
        }
        if let Some(gradient) = &gradient {
            context.set_fill_style_canvas_gradient(gradient);
            context.set_stroke_style_canvas_gradient(gradient);
        }
        context.begin_path();
        for curve in shape.curves() {
            match curve {
                PathEl::MoveTo(a) => context.move_to(a.x, a.y),
                PathEl::LineTo(a) => context.line_to(a.x, a.y),
                PathEl::QuadTo(a, b) => context.quadratic_curve_to(a.x, a.y, b.x, b.y),
                PathEl::CurveTo(a, b, c) => context.bezier_curve_to(a.x, a.y, b.x, b.y, c.x, c.y),
                PathEl::ClosePath => context.close_path(),
            }
        }
        if shape.is_light {
            context.set_global_composite_operation("overlay").ok()?;
        }
        match shape.stroke {
            Some(width) => {
                context.set_line_width(width.into());
                context.stroke();
            }
            None => context.fill(),
        }
        if shape.is_light {
            context.set_global_composite_operation("source-over").ok()?;
        }
        Some(())
    }

    fn label(&self, label: &Label) -> Option<()> {
        let (context, start) = (&self.context, label.pen_start().as_dvec2());
        let scale = f64::from(label.size / OPTICAL_SIZE);
        let room = font::width(&label.text, OPTICAL_SIZE, label.bold) + 1.0;
        context
            .set_font(&format!("{} {OPTICAL_SIZE}px Inter, sans-serif", font::weight(label.bold)));
        context.set_fill_style_str(&css(label.colour));
        context.set_transform(scale, 0.0, 0.0, scale, start.x, start.y).ok()?;
        context.fill_text_with_max_width(&label.text, 0.0, 0.0, room.into()).ok()
    }

    fn trace_box(&self, rect: Rect) {
        let (min, size) = (rect.min.as_dvec2(), rect.size().as_dvec2());
        self.context.begin_path();
        self.context.rect(min.x, min.y, size.x, size.y);
    }
}

fn css(colour: Rgba) -> String {
    format!("#{:08x}", u32::from_be_bytes(colour.bytes()))
}
