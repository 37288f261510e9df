//! The panel of the file's keys.

use crate::level::FileKey;
use crate::screens::editor::document::draft::Draft;
use crate::screens::editor::document::fields::Field;
use crate::screens::editor::tools::Item;
use crate::screens::prelude::*;

pub(crate) fn rules_panel(
    draft: &Draft,
    typing: Option<&(Field, String)>,
    app: &AppState,
) -> Node<Item> {
    let (mode, scale) = (draft.document.mode(), app.viewport.text_scale);
    let rows = Field::all(mode).enumerate().map(|(index, field)| {
        let typed = typing.filter(|(typed_in, _)| *typed_in == field).map(|(_, text)| text.clone());
        let value = typed.or_else(|| field.value(draft));
        let (shown, ink) =
            value.as_deref().map_or((field.default(mode), Ink::Muted), |it| (it, Ink::Text));
        let (role, shown, ink) = match (field, shown.eq_ignore_ascii_case("true")) {
            (Field::Key(FileKey::Crossing | FileKey::Wrap | FileKey::Winch), is_on) => {
                (Role::Toggle(is_on), if is_on { "On" } else { "Off" }, Ink::Text)
            }
            _ => (Role::Button, shown, ink),
        };
        let name = font::capitalised(field.name());
        let parts = [
            caption(&name).at_least(60.0 * scale, 0.0),
            text(shown, 14.0).ink(ink).most_lines(1).grow_from(0.0),
        ];
        let face = row(parts).aligned().gap(4.0).padding(8.0, 5.5).on(Surface::Flat);
        face.control(role, &name, Item::Field(field))
            .value(shown)
            .hint(field.meaning())
            .wants_focus(index == 0)
    });
    grid(150.0 * scale, rows)
}
