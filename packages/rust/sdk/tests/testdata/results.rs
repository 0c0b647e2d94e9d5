// Every kind of argument and result crosses the wire whole.
use gg::files::{self, EntryKind, FileRead, ReadOptions, SearchMatch, SearchOptions, TreeOptions};
use gg::{docs, session, shell, views};

fn main() -> Result<(), gg::Failure> {
    assert_eq!(files::write_file("a/é.txt", "one\ntwo 😀\nthree\n")?, 19);
    files::edit_file("a/é.txt", "three", "3")?;
    let FileRead::Text(text) = files::read_file("a/é.txt", ReadOptions { offset: Some(2), limit: Some(1) })? else {
        panic!("not text")
    };
    assert!(text.contents.starts_with("two 😀") && !text.byte_truncated);
    assert_eq!((text.first_line, text.last_line, text.total_lines), (2, 2, 3));
    let whole = files::read_file("a/é.txt", ReadOptions { limit: Some(usize::MAX), ..Default::default() })?;
    assert_eq!(whole.text(), Some("one\ntwo 😀\n3\n"));

    assert_eq!(files::write_file("empty", "")?, 0);
    assert_eq!(files::read_file("empty", Default::default())?.into_text(), Some(String::new()));
    let entries: Vec<_> = files::list_dir(None)?.into_iter().map(|entry| (entry.name, entry.kind)).collect();
    assert_eq!(entries, [("a".into(), EntryKind::Directory), ("empty".into(), EntryKind::File)]);
    assert_eq!(files::tree(TreeOptions { path: Some("a"), depth: None })?, "é.txt");
    let matches = files::search("^t", SearchOptions { path: Some("a"), limit: Some(5) })?;
    assert_eq!(matches, [SearchMatch { path: "a/é.txt".into(), line: 2, text: "two 😀".into() }]);
    assert!(files::search("absent", Default::default())?.is_empty());

    let exited = shell::run(r"printf '\211PNG\r\n\032\n' >dot.png; echo hi; exit 3", None)?;
    assert_eq!((exited.exit_code, exited.output.as_str(), exited.truncated), (Some(3), "hi\n", false));
    assert!(!exited.success() && shell::run("true", Some(std::time::Duration::MAX))?.success());
    assert_eq!(shell::run("kill -9 $$", None)?.exit_code, None);
    let read = files::read_file("dot.png", Default::default())?;
    assert_eq!(read.text(), None);
    let FileRead::Image(image) = read else { panic!("not an image") };
    assert_eq!((image.media_type.as_str(), image.bytes, image.shown), ("image/png", 8, false));

    let query = docs::DocQuery { query: Some("edit_file"), limit: Some(1), ..Default::default() };
    let [hit] = &docs::search(query)?.hits[..] else { panic!("not one hit") };
    assert_eq!((&*hit.key, &*hit.module, &*hit.name), ("gg::files::edit_file", "files", "edit_file"));
    assert_eq!(hit.kind, docs::DocKind::Function);

    let narrow = views::FileOptions { max_line_chars: Some(2), ..Default::default() };
    assert_eq!(views::open_file("a/é.txt", narrow)?, whole);
    assert_eq!(views::close("a/é.txt")?, 1);
    session::finish("done")?;
    Ok(())
}
