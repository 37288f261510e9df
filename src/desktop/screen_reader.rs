//! Giving the screen to screen readers, through AccessKit.

use std::hash::BuildHasher;
use std::sync::mpsc::{Receiver, Sender, channel};

use accesskit::{Action, ActionRequest, Live, Node, NodeId, TreeId, TreeInfo, TreeUpdate};
use accesskit_winit::Adapter;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::ActiveEventLoop;
use ggez::winit::window::Window;
use rustc_hash::FxBuildHasher;

use crate::screens::Machine;
use crate::ui::{Element, Gesture, Outline, Role};

const WINDOW: NodeId = NodeId(0);
const ANNOUNCER: NodeId = NodeId(1);

/// AccessKit calls this on a thread of its own. `None` asks for the whole tree.
#[derive(Clone)]
struct Relay(Sender<Option<ActionRequest>>);

impl accesskit::ActivationHandler for Relay {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        let _ = self.0.send(None);
        None
    }
}

impl accesskit::ActionHandler for Relay {
    fn do_action(&mut self, request: ActionRequest) {
        let _ = self.0.send(Some(request));
    }
}

impl accesskit::DeactivationHandler for Relay {
    fn deactivate_accessibility(&mut self) {}
}

pub(super) struct ScreenReader {
    adapter: Adapter,
    requests: Receiver<Option<ActionRequest>>,
    announcement: String,
}

impl ScreenReader {
    /// The window must not have been shown yet.
    pub fn new(event_loop: &ActiveEventLoop, window: &Window) -> Self {
        let (sender, requests) = channel();
        let relay = Relay(sender);
        let adapter =
            Adapter::with_direct_handlers(event_loop, window, relay.clone(), relay.clone(), relay);
        Self { adapter, requests, announcement: String::new() }
    }

    pub fn window_event(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    /// It is said at the next [`Self::show`].
    pub fn announce(&mut self, words: String) {
        // Only a change is read out, so words that repeat the last get a space to tell them apart.
        self.announcement = if words == self.announcement { words + " " } else { words };
    }

    /// Does what a screen reader has asked for.
    pub fn poll(&mut self, machine: &mut Machine) {
        for request in self.requests.try_iter() {
            machine.app.redraw = true;
            let Some(ActionRequest { action, target_node, .. }) = request else { continue };
            let gesture = match action {
                Action::Click => Gesture::Click,
                Action::Increment => Gesture::Nudge(1),
                Action::Decrement => Gesture::Nudge(-1),
                _ => Gesture::Focus,
            };
            let mut elements = machine.outline().elements.into_iter();
            if let Some(element) = elements.find(|it| node_id(&it.id) == target_node) {
                machine.perform(&element.id, gesture);
            }
        }
    }

    /// It costs nothing unless a screen reader is running.
    pub fn show(&mut self, machine: &Machine) {
        self.adapter.update_if_active(|| {
            let Outline { elements, focus } = machine.outline();
            let mut nodes: Vec<_> =
                elements.iter().map(|it| (node_id(&it.id), node_of(it))).collect();
            let mut announcer = Node::new(accesskit::Role::Label);
            announcer.set_live(Live::Polite);
            announcer.set_value(&*self.announcement);
            nodes.push((ANNOUNCER, announcer));
            let mut window = Node::new(accesskit::Role::Window);
            window.set_label(machine.title());
            window.set_children(nodes.iter().map(|(id, _)| *id).collect::<Vec<_>>());
            nodes.push((WINDOW, window));
            let focus = focus.map_or(WINDOW, |id| node_id(&id));
            TreeUpdate { nodes, tree: Some(TreeInfo::new(WINDOW)), tree_id: TreeId::ROOT, focus }
        });
    }
}

fn node_id(id: &str) -> NodeId {
    NodeId(FxBuildHasher.hash_one(id))
}

fn node_of(element: &Element) -> Node {
    let mut node = Node::new(match element.role {
        Role::Heading => accesskit::Role::Heading,
        Role::Text | Role::Group | Role::Stick => accesskit::Role::Label,
        Role::Entry => accesskit::Role::ListItem,
        Role::Button | Role::Choice(_) => accesskit::Role::Button,
        Role::Toggle(_) => accesskit::Role::Switch,
        Role::Slider { .. } => accesskit::Role::Slider,
        Role::Field => accesskit::Role::TextInput,
        Role::Board => accesskit::Role::Application,
    });
    node.set_label(&*element.label);
    node.set_description(element.description());
    match element.role {
        // AccessKit reads a plain label from its value.
        Role::Text => node.set_value(&*element.label),
        Role::Field => node.set_value(&*element.value),
        Role::Button => node.add_action(Action::Click),
        Role::Choice(is_on) | Role::Toggle(is_on) => {
            node.set_toggled(is_on.into());
            node.add_action(Action::Click);
        }
        Role::Slider { value, most } => {
            node.set_numeric_value(value.into());
            node.set_min_numeric_value(0.0);
            node.set_max_numeric_value(most.into());
            node.add_action(Action::Increment);
            node.add_action(Action::Decrement);
        }
        _ => {}
    }
    if element.is_focusable || element.role == Role::Field {
        node.add_action(Action::Focus);
    }
    if let Some([min, max]) = element.rect.map(|rect| [rect.min.as_dvec2(), rect.max.as_dvec2()]) {
        node.set_bounds(accesskit::Rect::new(min.x, min.y, max.x, max.y));
    }
    node
}
