//! A game's state as an SVG or a PNG, as `tautline render` draws it.

use crate::export;
use crate::export::Poster;
use crate::level::Puzzle;
use crate::rules::{Game, RopeGame};
use crate::scene::{Ambience, Scene, Stage};

pub(crate) const WIDTHS: std::ops::RangeInclusive<u32> = 200..=4096;

/// A game as it stands, under its title. It needs the feature `pictures`, and no display.
///
/// The art may change between releases, so show a picture beside a snapshot; do not make it one.
///
/// ```
/// let mut game = tautline::Game::new(&"map = ['.....', 'C@.O.']".parse()?)?;
/// game.play("URRRD")?;
/// assert!(tautline::Picture::of(&game).width(400).svg().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Picture<'a> {
    subject: PictureSubject<'a>,
    width: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
enum PictureSubject<'a> {
    Wire(&'a Game),
    Rope(&'a RopeGame),
}

impl<'a> Picture<'a> {
    /// Of a wire puzzle.
    pub fn of(game: &'a Game) -> Self {
        Self { subject: PictureSubject::Wire(game), width: None }
    }

    /// Of a rope level.
    pub fn of_rope(game: &'a RopeGame) -> Self {
        Self { subject: PictureSubject::Rope(game), width: None }
    }

    /// Makes it so many pixels wide, or the nearest to that from 200 to 4096. Without this, the
    /// width suits the map.
    pub fn width(self, pixels: u32) -> Self {
        Self { width: Some(pixels.clamp(*WIDTHS.start(), *WIDTHS.end())), ..self }
    }

    /// The text of an SVG file.
    pub fn svg(&self) -> String {
        export::svg(&self.still(), &self.puzzle().title)
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        export::png(&self.still()).expect("memory takes any picture of a poster's size")
    }

    pub(crate) fn scene(&self, poster: &Poster<'_>, ambience: Ambience) -> Scene {
        let stage = match self.subject {
            PictureSubject::Wire(game) => Stage::of_still(game.position()),
            PictureSubject::Rope(game) => Stage::of_rope(game, 1.0),
        };
        poster.scene(&stage, &self.status(), ambience)
    }

    /// What stands opposite the title.
    pub(crate) fn status(&self) -> String {
        let (name, used, is_solved) = match self.subject {
            PictureSubject::Wire(game) => ("wire", game.wire().length(), game.is_solved()),
            PictureSubject::Rope(game) => ("rope", game.paid_out(), game.is_solved()),
        };
        let limit = self.puzzle().length.map(|length| format!(" of {length}")).unwrap_or_default();
        format!("{}{name} {used:.1}{limit}", if is_solved { "solved · " } else { "" })
    }

    fn still(&self) -> Scene {
        self.scene(&Poster::new(self.puzzle(), self.width), Ambience::default())
    }

    fn puzzle(&self) -> &'a Puzzle {
        match self.subject {
            PictureSubject::Wire(game) => game.position().puzzle(),
            PictureSubject::Rope(game) => game.puzzle(),
        }
    }
}
