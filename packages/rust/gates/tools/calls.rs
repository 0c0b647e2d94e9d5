use std::collections::BTreeMap;

use awkward::{ClassArguments, MoveFrom, Node, PickMode, StringOrInteger};
use gg::views;
use serde_json::json;

fn main() -> Result<(), gg::Failure> {
    views::open_text("sum", &awkward::get_sum_2(1.5, 2, None)?.sum_total.to_string())?;
    views::open_text("note", &awkward::get_sum_2(0.0, 5_000_000_000, Some(false))?.note.unwrap_or_default())?;
    awkward::get_sum()?;
    awkward::get_sum_3()?;
    let text = awkward::files_read("a", "b", None)?.text;
    views::open_text("text", &text)?;
    awkward::tool_3d_print(true)?;
    awkward::class("t", "f", "s", ClassArguments { proto: Some("p"), ..Default::default() })?;
    awkward::u5929_u6c17(1, &text, "d")?;

    let counts = BTreeMap::from([("a-b".to_owned(), 1)]);
    let picked =
        awkward::pick(&StringOrInteger::Integer(7), None, PickMode::ReadOnly, &[], &counts, Default::default())?;
    let expected = picked.mode == awkward::Option_::ReadWrite && picked.owner.is_none();
    views::open_text("mode", if expected { "yes" } else { "no" })?;

    let root = Node {
        children: Some(vec![Node::new("b".into())]),
        next: Some(Node::new("c".into()).into()),
        ..Node::new("a".into())
    };
    let children = awkward::tree(&root)?.root.children.ok_or("no children")?;
    views::open_text("leaf", &children[0].next.as_ref().ok_or("no next")?.label)?;

    awkward::move_(&MoveFrom { x: 1, y_pos: Some(2) }, &MoveFrom::new(3), &json!([1, "two"]))?;
    awkward::broken(&json!({"any": 1}))?;
    views::open_text("caught", awkward::fail().unwrap_err().message())?;
    Ok(())
}
