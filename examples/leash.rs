//! A dog on a leash, among rocks and a block that slides to and fro. Fetch the bones.
//!
//! `cargo run --release --example leash`

use ggez::event::{self, EventHandler};
use ggez::graphics::{Canvas, Color, DrawMode, DrawParam, Mesh, MeshBuilder, Text};
use ggez::winit::keyboard::{Key, NamedKey};
use ggez::{Context, ContextBuilder, GameResult, conf};
use glam::{IVec2, Vec2, vec2};
use tautline::plane::{Error, ObstacleId, WireId, World};

/// The world's units in a pixel. It takes integers, and this is fine enough to look smooth.
const SCALE: f32 = 256.0;
const LEASH: f32 = 760.0;
const SPEED: f32 = 4.0;

const POST: Vec2 = vec2(110.0, 300.0);
const BONES: [Vec2; 4] =
    [vec2(330.0, 70.0), vec2(650.0, 440.0), vec2(110.0, 540.0), vec2(730.0, 110.0)];
const BLOCK: [[i16; 2]; 4] = [[400, 130], [460, 130], [460, 190], [400, 190]];
const ROCKS: [&[[i16; 2]]; 4] = [
    &[[200, 150], [270, 110], [320, 170], [290, 240], [215, 225]],
    &[[190, 400], [310, 370], [260, 490]],
    &[[560, 150], [660, 190], [620, 260], [545, 235]],
    &[
        [570, 370],
        [720, 370],
        [720, 510],
        [690, 510],
        [690, 400],
        [600, 400],
        [600, 510],
        [570, 510],
    ],
];

fn to_world(pixels: Vec2) -> IVec2 {
    (pixels * SCALE).round().as_ivec2()
}

fn to_screen(point: impl Into<IVec2>) -> Vec2 {
    point.into().as_vec2() / SCALE
}

struct Yard {
    world: World,
    leash: WireId,
    block: ObstacleId,
    block_step: IVec2,
    bones: Vec<Vec2>,
}

impl Yard {
    fn new() -> Result<Self, Error> {
        let mut world = World::new();
        let place = |&[x, y]: &[i16; 2]| to_world(vec2(x.into(), y.into()));
        for rock in ROCKS {
            world.add_obstacle(rock.iter().map(place))?;
        }
        let block = world.add_obstacle(BLOCK.iter().map(place))?;
        let leash = world.add_wire(to_world(POST), to_world(POST + vec2(50.0, 0.0)))?;
        Ok(Self { world, leash, block, block_step: to_world(Vec2::Y), bones: BONES.into() })
    }

    /// Steps as far as the leash lets the dog, and slides along whatever is in the way.
    fn walk(&mut self, step: Vec2) {
        let leash = &self.world[self.leash];
        let (dog, pivot) = (to_screen(leash.end()), to_screen(leash.pivot()));
        let free = leash.free_length((LEASH * SCALE).into()).max(0.0) as f32 / SCALE;
        let wish = (dog + step).clamp(Vec2::splat(10.0), vec2(790.0, 590.0));
        let goal = pivot + (wish - pivot).clamp_length_max(free);
        if let Err(Error::Blocked { edge, .. }) = self.world.move_end(self.leash, to_world(goal)) {
            let slide = (goal - dog).project_onto(to_screen(edge[1] - edge[0]));
            // In a nook this is refused too, and the dog stays where it is.
            self.world.move_end(self.leash, to_world(dog + slide)).ok();
        }
        let dog = to_screen(self.world[self.leash].end());
        self.bones.retain(|bone| bone.distance(dog) > 20.0);
    }

    /// The block turns back at the ends of its track, and rather than run into the dog.
    fn slide_block(&mut self) {
        let top = to_screen(self.world[self.block][0] + self.block_step).y;
        if !(80.0..460.0).contains(&top)
            || self.world.move_obstacle(self.block, self.block_step).is_err()
        {
            self.block_step = -self.block_step;
        }
    }
}

impl EventHandler for Yard {
    fn update(&mut self, ctx: &mut Context) -> GameResult {
        let held = |key| f32::from(ctx.keyboard.is_logical_key_pressed(&Key::Named(key)));
        let across = held(NamedKey::ArrowRight) - held(NamedKey::ArrowLeft);
        let down = held(NamedKey::ArrowDown) - held(NamedKey::ArrowUp);
        while ctx.time.check_update_time(60) {
            self.slide_block();
            self.walk(vec2(across, down).normalize_or_zero() * SPEED);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> GameResult {
        let (mut mesh, fill, rgb) = (MeshBuilder::new(), DrawMode::fill(), Color::from_rgb_u32);
        let leash = &self.world[self.leash];
        for (id, outline) in self.world.obstacles() {
            let outline: Vec<_> = outline.iter().copied().map(to_screen).collect();
            mesh.polygon(fill, &outline, rgb(if id == self.block { 0xb9824e } else { 0x4a5685 }))?;
        }
        for &bone in &self.bones {
            mesh.line(&[bone - vec2(9.0, 0.0), bone + vec2(9.0, 0.0)], 6.0, rgb(0xffe29a))?;
            for knob in [vec2(-9.0, -3.0), vec2(-9.0, 3.0), vec2(9.0, -3.0), vec2(9.0, 3.0)] {
                mesh.circle(fill, bone + knob, 4.0, 0.1, rgb(0xffe29a))?;
            }
        }
        let slack = (LEASH - leash.length() as f32 / SCALE).max(0.0);
        let colour = rgb(if slack < 1.0 { 0xff5247 } else { 0xffae3d });
        let points: Vec<_> = leash.points().map(to_screen).collect();
        for leg in points.windows(2) {
            mesh.line(leg, 3.0, colour)?.circle(fill, leg[1], 3.0, 0.1, colour)?;
        }
        mesh.circle(fill, POST, 7.0, 0.1, rgb(0x5ee6b0))?;
        let dog = to_screen(leash.end());
        mesh.circle(fill, dog, 10.0, 0.1, rgb(0xeef2fb))?;
        for side in [-1.0, 1.0] {
            mesh.ellipse(fill, dog + vec2(10.0 * side, -1.0), 4.0, 8.0, 0.1, rgb(0xb9824e))?;
            mesh.circle(fill, dog + vec2(3.5 * side, -3.0), 1.5, 0.1, Color::BLACK)?;
        }
        mesh.circle(fill, dog + vec2(0.0, 3.0), 2.5, 0.1, Color::BLACK)?;

        let news = match self.bones.len() {
            0 => "Good dog!".to_owned(),
            left => format!("Arrows run.  Bones left: {left}  Slack: {slack:.0}"),
        };
        let mut canvas = Canvas::from_frame(ctx, rgb(0x161d33));
        canvas.draw(&Mesh::from_data(ctx, mesh.build()), DrawParam::new());
        canvas.draw(Text::new(news).set_scale(20.0), vec2(16.0, 14.0));
        canvas.finish(ctx)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let window = conf::WindowSetup::default().title("Leash").samples(conf::NumSamples::Four);
    let (ctx, event_loop) =
        ContextBuilder::new("leash", "tautline").window_setup(window).build()?;
    Ok(event::run(ctx, event_loop, Yard::new()?)?)
}
