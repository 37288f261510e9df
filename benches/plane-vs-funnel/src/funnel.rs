//! The usual way to do it oneself: triangulate the open ground, keep the edges that the player has
//! crossed, and pull a funnel through them after each move.

use spade::handles::{FixedDirectedEdgeHandle, FixedFaceHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, Point2, PositionInTriangulation, Triangulation};
use tautline::plane::{DVec2, IVec2, World};

struct Portal {
    edge: FixedDirectedEdgeHandle,
    /// Left and right.
    posts: [DVec2; 2],
}

pub struct Funnel {
    mesh: ConstrainedDelaunayTriangulation<Point2<f64>>,
    face: FixedFaceHandle<InnerTag>,
    sleeve: Vec<Portal>,
    start: DVec2,
    end: DVec2,
    pub points: Vec<DVec2>,
}

fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}

impl Funnel {
    /// `start` must have obstacles all round it.
    pub fn new(world: &World, start: IVec2) -> Self {
        let point = |at: &IVec2| Point2::new(f64::from(at.x), f64::from(at.y));
        let mut mesh = ConstrainedDelaunayTriangulation::new();
        for (_, outline) in world.obstacles() {
            mesh.add_constraint_edges(outline.iter().map(point), true).unwrap();
        }
        let PositionInTriangulation::OnFace(face) = mesh.locate(point(&start)) else {
            panic!("the start is in no one triangle");
        };
        let start = start.as_dvec2();
        Self { mesh, face, sleeve: Vec::new(), start, end: start, points: Vec::new() }
    }

    pub fn move_end(&mut self, to: IVec2) {
        let (from, to) = (self.end, to.as_dvec2());
        while let Some(portal) = self.exit(from, to) {
            let back = self.mesh.directed_edge(portal.edge).rev();
            self.face = back.face().as_inner().unwrap().fix();
            if self.sleeve.pop_if(|last| last.edge == back.fix()).is_none() {
                self.sleeve.push(portal);
            }
        }
        self.end = to;
        self.pull();
    }

    fn exit(&self, from: DVec2, to: DVec2) -> Option<Portal> {
        self.mesh.face(self.face).adjacent_edges().into_iter().find_map(|edge| {
            let [right, left] = edge.positions().map(|at| DVec2::new(at.x, at.y));
            let is_crossed = turn(right, left, to) < 0.0
                && turn(from, to, right) <= 0.0
                && turn(from, to, left) > 0.0;
            is_crossed.then_some(Portal { edge: edge.fix(), posts: [left, right] })
        })
    }

    /// Narrows the funnel portal by portal. When one side crosses the other, that one's post is a
    /// bend, and the funnel starts again from there.
    fn pull(&mut self) {
        self.points.clear();
        self.points.push(self.start);
        let (mut apex, mut sides, mut index) = (self.start, [(self.start, 0); 2], 0);
        while index <= self.sleeve.len() {
            let posts = self.sleeve.get(index).map_or([self.end; 2], |portal| portal.posts);
            for (side, inward) in [(0, -1.0), (1, 1.0)] {
                let (post, other) = (posts[side], sides[1 - side]);
                if inward * turn(apex, sides[side].0, post) < 0.0 {
                    continue;
                }
                if inward * turn(apex, other.0, post) <= 0.0 {
                    sides[side] = (post, index);
                } else {
                    (apex, index) = other;
                    sides = [other; 2];
                    self.points.push(apex);
                    break;
                }
            }
            index += 1;
        }
        self.points.push(self.end);
    }
}
