//! A rapier2d chain: a capsule for each link, revolute joints, and the default solver.

use glam::DVec2;
use rapier2d::prelude::*;

use crate::rope::{LINK, RADIUS};
use crate::scene::{Engine, Scene};

/// The rope's own gravity and damping, by the second.
const GRAVITY: f32 = 36.0;
const DAMPING: f32 = 1.5;
const HALF_LINK: Vector = Vector::new(LINK as f32 / 2.0, 0.0);

pub struct Chain {
    world: PhysicsWorld,
    links: Vec<RigidBodyHandle>,
    end: RigidBodyHandle,
}

fn vector(point: DVec2) -> Vector {
    Vector::new(point.x as f32, point.y as f32)
}

impl Engine for Chain {
    fn new(scene: &Scene) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, GRAVITY);
        for peg in scene.extent.cells().filter(|&cell| Scene::is_peg(cell)) {
            let tile =
                ColliderBuilder::cuboid(0.5, 0.5).translation(vector(peg.centre().in_cells()));
            world.insert_collider(tile, None);
        }
        // As in Tautline, links meet the tiles but not each other.
        let groups =
            InteractionGroups::all().with_memberships(Group::GROUP_1).with_filter(Group::GROUP_2);
        let hinge = |from, to| RevoluteJointBuilder::new().local_anchor1(from).local_anchor2(to);
        let anchor =
            world.insert_body(RigidBodyBuilder::fixed().translation(vector(scene.nodes[0])));
        let (mut last, mut tip, mut links) = (anchor, Vector::ZERO, Vec::new());
        for ends in scene.nodes.windows(2) {
            let body = RigidBodyBuilder::dynamic()
                .translation(vector(ends[0].midpoint(ends[1])))
                .rotation((ends[1] - ends[0]).to_angle() as f32)
                .linear_damping(DAMPING)
                .can_sleep(false);
            let shape =
                ColliderBuilder::capsule_x(HALF_LINK.x, RADIUS as f32).collision_groups(groups);
            let (link, _) = world.insert(body, shape);
            world.insert_impulse_joint(last, link, hinge(tip, -HALF_LINK));
            links.push(link);
            (last, tip) = (link, HALF_LINK);
        }
        let end = RigidBodyBuilder::kinematic_position_based().translation(vector(scene.end(0)));
        let end = world.insert_body(end);
        world.insert_impulse_joint(last, end, hinge(tip, Vector::ZERO));
        Self { world, links, end }
    }

    fn tick(&mut self, end: DVec2) {
        self.world.bodies[self.end].set_next_kinematic_translation(vector(end));
        self.world.step();
    }

    fn nodes(&self) -> Vec<DVec2> {
        let bodies = &self.world.bodies;
        let starts =
            self.links.iter().map(|&link| bodies[link].position().transform_point(-HALF_LINK));
        let points = starts.chain([bodies[self.end].translation()]);
        points.map(|point| DVec2::new(point.x.into(), point.y.into())).collect()
    }
}
