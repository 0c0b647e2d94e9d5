use gg::{docs, shell, views};

fn main() -> Result<(), gg::Failure> {
    docs::search(docs::DocQuery { query: Some("edit"), ..Default::default() })?;
    views::open_docs_view("files.edit_file")?;
    views::open_text("test", &shell::run("sh test.sh", None)?.output)?;
    Ok(())
}
