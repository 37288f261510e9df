//! A camera that shows a small board whole, and follows and zooms on a large one.

use glam::{DVec2, dvec2, vec2};

use super::{Input, Viewport};
use crate::grid::Extent;
use crate::save::Action;
use crate::scene::{Border, Rect, View};

/// Cell sizes, in the viewport's units.
const SMALLEST_FIT: f32 = 15.0;
const LARGEST_FIT: f32 = 92.0;
const LARGEST: f32 = 128.0;
const FOLLOWING: f32 = 34.0;
/// How many cells a camera that stays close shows across the shorter side of its view.
const CLOSE_CELLS: f32 = 12.0;
/// Zooming out stops here, which bounds the cells in view.
const SMALLEST: f32 = 6.0;
/// As the cell size falls from the second value to the first, less of the room's walls is shown.
const CRAMPED: [f32; 2] = [22.0, 40.0];
const ROPE_ROWS: f32 = 13.8;
/// A narrow view of a rope level still shows this many columns, so that a jump can be aimed.
const ROPE_COLUMNS: f32 = 13.0;
/// Cells from the middle of a twin to the edge of the view.
const ELBOW_ROOM: f64 = 0.85;
const ZOOM_STEP: f32 = 1.25;

pub(crate) struct Camera {
    /// It starts close to the robot even where the whole board would fit.
    pub stays_close: bool,
    zoom: f32,
    centre: Option<DVec2>,
    /// The view as last laid out, and the viewport's pixels per unit.
    shown: Option<(View, f32)>,
    target: DVec2,
    focus: DVec2,
    /// Fingers have moved the view. It stays where they left it until the focus moves.
    is_panned: bool,
}

impl Camera {
    pub fn new() -> Self {
        let (centre, shown, target, focus) = Default::default();
        Self { stays_close: false, zoom: 1.0, centre, shown, target, focus, is_panned: false }
    }

    pub fn zoom_by(&mut self, input: &Input) {
        if let (Input::Pinch { spread, by }, Some((view, unit))) = (input, self.shown) {
            self.zoom *= spread;
            self.target -= (by * unit / view.scale).as_dvec2();
            self.centre = Some(self.target);
            self.is_panned = true;
        }
        self.zoom *= ZOOM_STEP.powf(match (input, input.action()) {
            (Input::Wheel(lines), _) => lines.clamp(-3.0, 3.0) / 2.0,
            (_, Some(Action::ZoomIn)) => 1.0,
            (_, Some(Action::ZoomOut)) => -1.0,
            _ => 0.0,
        });
    }

    /// Glides towards its target, and tells whether it moved.
    pub fn update(&mut self, seconds: f32, instant: bool) -> bool {
        let Some(centre) = self.centre.filter(|centre| *centre != self.target) else {
            return false;
        };
        let glide = centre.lerp(self.target, 1.0 - (-9.0 * f64::from(seconds)).exp());
        self.centre =
            Some(if instant || glide.distance(self.target) < 0.01 { self.target } else { glide });
        true
    }

    /// It follows the first of `robots`, and draws back as far as it can to show the rest. A side
    /// view always follows, since its world has no ends.
    pub fn layout(
        &mut self,
        viewport: Viewport,
        port: Rect,
        extent: Extent,
        robots: &[DVec2],
        side_on: bool,
    ) -> View {
        let (port, unit) = (viewport.pixels(port), viewport.unit);
        let border = if side_on { Border::TIGHT } else { border_for(extent, port, unit) };
        let View { scale: fit, centre: middle, .. } = View::fitting(extent, border, port);
        let usual = match fit / unit {
            _ if side_on => {
                let rows = (extent.height as f32 + 0.8).clamp(9.0, ROPE_ROWS);
                (port.size() / vec2(ROPE_COLUMNS, rows)).min_element()
            }
            _ if self.stays_close => (port.size().min_element() / CLOSE_CELLS)
                .clamp(FOLLOWING * unit, LARGEST_FIT * unit),
            SMALLEST_FIT.. => fit.min(LARGEST_FIT * unit),
            _ => FOLLOWING * unit,
        };
        let (focus, (low, high)) = (robots[0], span(robots, extent));
        let shows_all = (port.size() / (high - low).as_vec2()).min_element().floor();
        let usual = usual.min(shows_all.max(SMALLEST * unit));
        let least = fit.min(usual).max(SMALLEST * unit).min(usual);
        self.zoom = self.zoom.clamp(least / usual, (LARGEST * unit / usual).max(1.0));
        let scale = (usual * self.zoom).round().max(2.0);
        let (shown, half) = (border.around_board(extent), (port.size() / scale / 2.0).as_dvec2());
        // The focus roams the middle of the view freely, so the board does not slide at each step.
        let slack = half * if side_on { dvec2(0.0, 0.2) } else { DVec2::splat(0.45) };
        let wanted = self.centre.map_or(focus, |_| self.target.clamp(focus - slack, focus + slack));
        let (first, last) = (high - half, low + half);
        let wanted = DVec2::select(first.cmple(last), wanted.max(first).min(last), wanted);
        self.is_panned &= std::mem::replace(&mut self.focus, focus) == focus;
        let wanted = if self.is_panned { self.target } else { wanted };
        let (min, max) = (shown.min.as_dvec2() + half, shown.max.as_dvec2() - half);
        let fits = min.cmpge(max);
        self.target = DVec2::select(fits, middle, wanted.max(min).min(max));
        if side_on || extent.wrap && !fits.x {
            self.target.x = wanted.x;
        }
        let view = View { port, centre: *self.centre.get_or_insert(self.target), scale };
        let view = if side_on { view } else { view.round_one_lap(extent) };
        self.shown = Some((view, unit));
        view
    }

    pub fn view(&self) -> Option<View> {
        self.shown.map(|(view, _)| view)
    }

    /// The view as last laid out, and `point` in its pixels, if that is inside it.
    pub fn locate(&self, point: glam::Vec2) -> Option<(View, glam::Vec2)> {
        self.shown
            .map(|(view, unit)| (view, point * unit))
            .filter(|(view, pixel)| view.port.contains(*pixel))
    }
}

/// As much of the room's walls as can be shown without making the board hard to see.
fn border_for(extent: Extent, port: Rect, unit: f32) -> Border {
    let tight = View::fitting(extent, Border::TIGHT, port).scale;
    let [least, most] = CRAMPED;
    let border = Border::TIGHT.mix(Border::ROOM, (tight / unit - least) / (most - least));
    // Where the width is what limits the board, the north wall costs nothing.
    let is_narrow = port.size().y >= tight * Border::ROOM.around_board(extent).size().y;
    if is_narrow { Border { beside: Border::TIGHT.beside, ..Border::ROOM } } else { border }
}

/// The corners of a box round `robots`, taking the copy of each that is nearest the first.
fn span(robots: &[DVec2], extent: Extent) -> (DVec2, DVec2) {
    let (first, lap) = (robots[0], f64::from(extent.width));
    let laps_to = |at: DVec2| if extent.wrap { ((at.x - first.x) / lap).round() } else { 0.0 };
    let nearest = robots.iter().map(|&at| at - dvec2(laps_to(at) * lap, 0.0));
    let (low, high) = nearest.fold((first, first), |(low, high), at| (low.min(at), high.max(at)));
    (low - ELBOW_ROOM, high + ELBOW_ROOM)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_twins_stay_in_view_on_a_board_too_large_to_show() {
        let (viewport, mut rng) =
            (Viewport::new(vec2(800.0, 600.0), 1.0), fastrand::Rng::with_seed(3));
        for wrap in [false, true] {
            let (extent, mut camera) = (Extent { width: 300, height: 90, wrap }, Camera::new());
            for _ in 0..200 {
                let robots =
                    [(); 2].map(|()| dvec2(rng.i32(0..120).into(), rng.i32(0..90).into()) + 0.5);
                camera.layout(viewport, viewport.bounds(), extent, &robots, false);
                camera.update(0.0, true);
                let view = camera.layout(viewport, viewport.bounds(), extent, &robots, false);
                assert!(
                    robots.iter().all(|&at| view.port.contains(view.to_pixel(at))),
                    "{robots:?}"
                );
            }
        }
    }
}
