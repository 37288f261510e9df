//! What every screen needs.

pub(super) use glam::{Vec2, vec2};

pub(super) use super::app_state::AppState;
pub(super) use super::screen::{Choice, LevelChoice, Reply, Route, Screen, Subject, Transition};
pub(super) use crate::save::Action;
pub(super) use crate::scene::{Palette, Rect, font};
pub(super) use crate::sound::{Music, Sound};
pub(super) use crate::ui::layout::{self, THUMB};
pub(super) use crate::ui::{Button, Command, Device, Form, Frame, Input, Menu, Prompt, Viewport};
