//! A grappling-hook game: swing through a cave and collect the gems.
//!
//! `cargo run --release --example grapple`

use std::error::Error;

use ggez::event::{self, EventHandler};
use ggez::graphics::{Canvas, Color, DrawMode, DrawParam, Mesh, MeshBuilder, Text};
use ggez::winit::event::MouseButton;
use ggez::winit::keyboard::KeyCode;
use ggez::{Context, ContextBuilder, GameResult, conf};
use serde::{Deserialize, Serialize};
use tautline::plane::{IVec2, ObstacleId, Scale, Shape, ShapeKind, Vec2, WireId, World};

/// The world is made of integers, and this many to a pixel look smooth.
const PIXELS: Scale = Scale::new(256.0);
/// Lengths are in pixels, and there are 60 ticks in a second.
const RADIUS: f32 = 7.0;
const REACH: f32 = 700.0;
const GRAVITY: f32 = 0.25;

#[rustfmt::skip]
const CAVE: [[i16; 2]; 12] = [
    [20, 70], [250, 50], [290, 150], [330, 50], [780, 60], [780, 360], [680, 380], [690, 580],
    [430, 580], [260, 550], [170, 460], [20, 460],
];
const BOULDER: [[i16; 2]; 5] = [[400, 290], [450, 260], [500, 300], [480, 355], [415, 350]];
const SHELF: [[i16; 2]; 2] = [[20, 230], [140, 250]];
const PLATFORM: [[i16; 2]; 4] = [[400, 130], [500, 130], [500, 146], [400, 146]];
const GEMS: [[i16; 2]; 4] = [[60, 205], [370, 400], [560, 230], [740, 335]];

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The player is the end of the rope, and the hook is its start. All of this is saved.
#[derive(Serialize, Deserialize)]
struct Game {
    world: World,
    rope: WireId,
    rope_length: f32,
    velocity: [f32; 2],
    is_on_ground: bool,
    platform: ObstacleId,
    platform_speed: f32,
    gems: Vec<[i16; 2]>,
}

fn place(pixel: [i16; 2]) -> IVec2 {
    PIXELS.to_world(pixel.map(f32::from))
}

impl Game {
    fn new() -> Outcome<Self> {
        let mut world = World::new();
        // Each shape is grown by the player's radius, so that the player can be a point.
        let mut add = |shape: Shape| world.add_shape(shape.grown(PIXELS.length_to_world(RADIUS)));
        add(Shape::room(CAVE.map(place)).with_hole(BOULDER.map(place)))?;
        add(Shape::wall(SHELF.map(place)))?;
        let platform = add(Shape::polygon(PLATFORM.map(place)))?;
        let rope = world.add_wire(place([90, 440]), place([90, 440]))?;
        let (rope_length, velocity, is_on_ground, gems) = (0.0, [0.0; 2], false, GEMS.into());
        Ok(Self {
            world,
            rope,
            rope_length,
            velocity,
            is_on_ground,
            platform,
            platform_speed: 1.0,
            gems,
        })
    }

    fn player(&self) -> Vec2 {
        PIXELS.to_game(self.world[self.rope].end())
    }

    /// Draws the hook back along the rope, and frees it from what it held.
    fn let_go(&mut self) -> Outcome {
        self.world.hook_start(self.rope, None)?;
        self.world.slide_start(self.rope, self.world[self.rope].end(), Some(0.0))?;
        Ok(())
    }

    fn throw(&mut self, target: Vec2) -> Outcome {
        self.let_go()?;
        let far = self.player() + (target - self.player()).normalize_or_zero() * REACH;
        if let Some(hit) =
            self.world.cast_ray(self.world[self.rope].start(), PIXELS.to_world(far))?
        {
            self.world.move_start(self.rope, hit.stop)?;
            self.world.hook_start(self.rope, hit.obstacle)?;
            self.rope_length = PIXELS.length_to_game(self.world[self.rope].length());
        }
        Ok(())
    }

    /// `run` and `pay_out` are -1, 0 or 1.
    fn tick(&mut self, run: f32, pay_out: f32, jump: bool) -> Outcome {
        // The platform turns back at the ends of its track, and when it is refused its move.
        let left = PIXELS.to_game(self.world[self.platform][0]).x + self.platform_speed;
        let step = PIXELS.to_world([self.platform_speed, 0.0]);
        if !(360.0..640.0).contains(&left) || self.world.move_obstacle(self.platform, step).is_err()
        {
            self.platform_speed = -self.platform_speed;
        }

        let is_hooked = self.world[self.rope].start_hook().is_some();
        let [mut across, mut down] = self.velocity;
        across = if self.is_on_ground { 0.7 * across + run } else { 0.998 * across + 0.08 * run };
        down = if jump && self.is_on_ground { -6.0 } else { down + GRAVITY };
        self.rope_length = (self.rope_length + 2.0 * pay_out).clamp(2.0 * RADIUS, REACH);
        let leash = is_hooked.then(|| PIXELS.length_to_world(self.rope_length));

        let from = self.player();
        let to = PIXELS.to_world(from + Vec2::new(across, down));
        let slide = self.world.slide_end(self.rope, to, leash)?;
        // Whatever the walls and the rope took from the step is taken from the velocity too.
        self.velocity = (self.player() - from).into();
        self.is_on_ground = slide.touching.iter().any(|hit| hit.normal.y < -0.6);
        // A player who stands on something rides with it.
        let ground = slide.touching.first().filter(|_| self.is_on_ground);
        self.world.hook_end(self.rope, ground.map(|hit| hit.obstacle))?;
        if jump || !is_hooked {
            self.let_go()?;
        }
        let player = self.player();
        self.gems.retain(|&gem| PIXELS.to_game(place(gem)).distance(player) > 3.0 * RADIUS);
        Ok(())
    }
}

struct Window {
    game: Game,
    news: String,
}

impl Window {
    fn handle_input(&mut self, ctx: &mut Context) -> Outcome {
        let pressed = |key: KeyCode| ctx.keyboard.is_physical_key_just_pressed(&key.into());
        if pressed(KeyCode::F5) {
            serde_json::to_writer(ctx.fs.create("/save.json")?, &self.game)?;
            self.news = "Saved.".to_owned();
        } else if pressed(KeyCode::F9) {
            self.game = serde_json::from_reader(ctx.fs.open("/save.json")?)?;
            self.news = "Loaded.".to_owned();
        }
        if ctx.mouse.button_just_pressed(MouseButton::Left) {
            self.game.throw(Vec2::new(ctx.mouse.position().x, ctx.mouse.position().y))?;
        }
        let held = |key: KeyCode| ctx.keyboard.is_physical_key_pressed(&key.into());
        let axis = |less, more| f32::from(held(more)) - f32::from(held(less));
        while ctx.time.check_update_time(60) {
            let (run, pay_out) =
                (axis(KeyCode::KeyA, KeyCode::KeyD), axis(KeyCode::KeyW, KeyCode::KeyS));
            self.game.tick(run, pay_out, held(KeyCode::Space))?;
        }
        Ok(())
    }
}

impl EventHandler for Window {
    fn update(&mut self, ctx: &mut Context) -> GameResult {
        if let Err(error) = self.handle_input(ctx) {
            self.news = error.to_string();
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> GameResult {
        let Game { world, rope, platform, gems, .. } = &self.game;
        let [rock, air, moss, wood, gem, cord] =
            [0x39426b, 0x12182b, 0x2c6152, 0xb9824e, 0x6fe3ff, 0xffae3d].map(Color::from_rgb_u32);
        let (mut mesh, fill) = (MeshBuilder::new(), DrawMode::fill());
        for (id, _) in world.obstacles() {
            let Some(shape) = world.shape(id) else { continue };
            let (solid, margin) = if id == *platform { (wood, wood) } else { (rock, moss) };
            for (index, outline) in shape.outlines().iter().enumerate() {
                let mut points = Vec::from_iter(outline.iter().map(|&at| PIXELS.to_game(at)));
                if shape.kind() != ShapeKind::Wall {
                    let is_cave = shape.kind() == ShapeKind::Room && index == 0;
                    mesh.polygon(fill, &points, if is_cave { air } else { solid })?;
                    points.push(points[0]);
                }
                // This is the margin that the shape was grown by.
                stroke(&mut mesh, &points, RADIUS, margin)?;
            }
        }
        for &at in gems {
            mesh.circle(fill, PIXELS.to_game(place(at)), RADIUS, 2.0, gem)?;
        }
        let points = Vec::from_iter(world[*rope].points().map(|at| PIXELS.to_game(at)));
        stroke(&mut mesh, &points, 1.5, cord)?;
        mesh.circle(fill, points[0], 4.0, 0.1, cord)?;
        mesh.circle(fill, self.game.player(), RADIUS, 0.1, Color::WHITE)?;

        let help = "Click: hook   A, D: run   W, S: reel   Space: jump   F5, F9: save, load";
        let text = format!("{help}\nGems left: {}   {}", gems.len(), self.news);
        let mut canvas = Canvas::from_frame(ctx, rock);
        canvas.draw(&Mesh::from_data(ctx, mesh.build()), DrawParam::new());
        canvas.draw(Text::new(text).set_bounds([770.0, 100.0]), Vec2::new(16.0, 6.0));
        canvas.finish(ctx)
    }
}

/// Draws a line with round joints and ends.
fn stroke(mesh: &mut MeshBuilder, points: &[Vec2], radius: f32, colour: Color) -> GameResult {
    for piece in points.windows(2) {
        mesh.line(piece, 2.0 * radius, colour)?.circle(
            DrawMode::fill(),
            piece[1],
            radius,
            0.1,
            colour,
        )?;
    }
    Ok(())
}

fn main() -> Outcome {
    let window = conf::WindowSetup::default().title("Grapple").samples(conf::NumSamples::Four);
    let (ctx, event_loop) =
        ContextBuilder::new("grapple", "tautline").window_setup(window).build()?;
    Ok(event::run(ctx, event_loop, Window { game: Game::new()?, news: String::new() })?)
}
