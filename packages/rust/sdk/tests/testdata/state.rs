// The turn after earlier.rs, with memories that are searched by keyword.
use gg::tasks::TaskUsage;
use gg::{context, files, memories, programs, skills, tasks, views};

fn main() -> Result<(), gg::Failure> {
    tasks::add_task("a", "First", Default::default())?;
    assert_eq!(tasks::add_task("b", "Second", Default::default())?, TaskUsage { count: 2, max_tasks: 100 });
    assert_eq!(tasks::remove_task("a")?.count, 1);

    memories::create_memory("menu", "Drinks", "Café, then more café.", Default::default())?;
    let [hit] = &memories::search_memories(&["café", "tea", "drinks"])?[..] else { panic!("not one hit") };
    assert_eq!((&*hit.name, &*hit.description, hit.occurrences), ("menu", "Drinks", 3));
    assert_eq!(hit.matched, ["café", "drinks"]);
    assert_eq!([&hit.excerpt, &hit.read()?], ["Café, then more café."; 2]);
    let usage = memories::edit_memory("menu", "more café", "tea")?;
    assert_eq!((usage.count, usage.max_count, usage.total_chars, usage.max_total_chars), (1, Some(9), 15, Some(500)));
    assert_eq!(memories::delete_memory("menu")?.count, 0);

    files::write_file("a.txt", "one\n")?;
    views::open_file("a.txt", Default::default())?;
    let evicted = context::evict_file_view(Some("a.txt"))?;
    assert_eq!((evicted.items, evicted.paths), (1, vec!["a.txt".into()]));
    assert!(evicted.detail.contains(&format!(" {} tokens", evicted.reclaimed_tokens)));
    assert!(context::search_archive("needle")?.archive_empty);
    assert_eq!(context::archive_thread(&[0..=usize::MAX])?.items, 1);
    let [hit] = &context::search_archive("needle")?.hits[..] else { panic!("not one hit") };
    assert!(hit.seq == 1 && hit.role == "user" && hit.text.contains("The Needle is here."));

    assert!(skills::read_skill("review")?.starts_with("Read it twice."));

    let [entry] = &programs::history()?[..] else { panic!("not one program") };
    assert_eq!((entry.turn, entry.lines, entry.chars, entry.ok), (1, 6, entry.source()?.len(), false));
    assert!(entry.error.as_ref().is_some_and(|error| error.contains("on purpose")));
    views::open_text(&entry.id, &entry.source()?)?;
    programs::rerun(r#"fn main() { gg::session::finish("again").unwrap(); }"#)?;
    Ok(())
}
