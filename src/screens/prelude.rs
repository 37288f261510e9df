//! What every screen needs.

pub(super) use glam::{Vec2, vec2};

pub(super) use super::app_state::AppState;
pub(super) use super::screen::{
    Choice, LevelChoice, Reply, Route, Screen, Subject, Transition, Tree,
};
pub(super) use crate::save::Action;
pub(super) use crate::scene::{Rect, font};
pub(super) use crate::sound::{Music, Sound};
pub(super) use crate::ui::widgets::*;
pub(super) use crate::ui::{
    Button, Command, Device, Frame, Ink, Input, Node, Role, Surface, icons,
};
