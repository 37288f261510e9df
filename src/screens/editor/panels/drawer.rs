//! The editor for thumbs: the board, and beside it a drawer that shows one kind of control at a time.

use crate::screens::prelude::*;

const STATUS: f32 = 60.0;
/// Of a drawer at the side.
const WIDTH: f32 = 340.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tab {
    Tiles,
    Tools,
    Rules,
    Solver,
    File,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Tiles, "Tiles"),
    (Tab::Tools, "Tools"),
    (Tab::Rules, "Rules"),
    (Tab::Solver, "Solver"),
    (Tab::File, "File"),
];

pub(crate) struct Places {
    pub header: Rect,
    pub board: Rect,
    pub status: Rect,
    pub drawer: Rect,
}

pub(crate) struct Drawer {
    pub tab: Tab,
    tabs: Menu<Tab>,
}

impl Drawer {
    pub fn new() -> Self {
        Self { tab: Tab::Tiles, tabs: Menu::new(None) }
    }

    /// `None` where there is room and a mouse, and so everything shows at once.
    pub fn layout(&mut self, viewport: Viewport) -> Option<Places> {
        self.tabs.clear();
        let all = Some(viewport.bounds()).filter(|_| viewport.is_for_thumbs())?;
        let (main, side) = if all.max.x < all.max.y {
            all.cut(if self.tab == Tab::Rules { -374.0 } else { -256.0 })
        } else {
            let edge = all.max.x - WIDTH;
            (
                Rect { max: all.max.with_x(edge), ..all },
                Rect::new(edge, 0.0, WIDTH, all.max.y.min(400.0)),
            )
        };
        let (header, rest) = main.cut(THUMB + 12.0);
        let ((board, status), (drawer, tabs)) = (rest.cut(-STATUS), side.cut(-THUMB - 10.0));
        self.tabs.add_buttons(layout::buttons(tabs, TABS.len(), 120.0), &TABS);
        self.tabs.focus = Some(self.tab);
        Some(Places { header, board, status, drawer: drawer.grown(-4.0).narrowed(2.0) })
    }

    pub fn shows(&self, tab: Tab) -> bool {
        self.tab == tab || self.tabs.targets().next().is_none()
    }

    pub fn input(&mut self, input: &Input) {
        self.tab = self.tabs.clicked(input).unwrap_or(self.tab);
    }

    pub fn draw(&self, frame: &mut Frame) {
        self.tabs.draw(frame);
    }
}
