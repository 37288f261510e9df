//! The drawing primitives: shapes, text, colours and the camera.

pub(crate) mod ambience;
pub(crate) mod damage;
pub(crate) mod font;
pub(crate) mod palette;
pub(crate) mod path;
pub(crate) mod pen;
pub(crate) mod rect;
pub(crate) mod shapes;
pub(crate) mod view;
