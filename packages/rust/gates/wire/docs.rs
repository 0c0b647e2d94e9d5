use gg::docs::{self, DocKind, DocQuery};

fn main() -> Result<(), gg::Failure> {
    docs::search(DocQuery { query: Some("edit"), ..Default::default() })?;
    docs::search(DocQuery { modules: &["shell"], ..Default::default() })?;
    docs::search(DocQuery {
        query: Some("read"),
        modules: &["files", "views"],
        type_name: Some("Text"),
        kind: Some(DocKind::Function),
        offset: Some(1),
        limit: Some(5),
    })?;
    docs::close("tree")?;
    docs::close_all()?;
    Ok(())
}
