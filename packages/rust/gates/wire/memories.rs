use gg::memories::{self, MemoryCode};

fn main() -> Result<(), gg::Failure> {
    let blank = MemoryCode { code: Some(" "), on_use: Some("\n") };
    memories::write_memory("style", "How to write", "Use tabs.", Default::default())?;
    memories::write_memory("tools", "What to run", "Run make.", blank)?;
    memories::update_memory("style", "How to indent", "Use spaces.", Default::default())?;
    memories::update_memory("tools", "What to build with", "Run ninja.", blank)?;
    memories::create_memory("menu", "What to drink", "Café au lait.", Default::default())?;
    memories::create_memory("hours", "When to come", "From nine.", blank)?;
    memories::read_memory("menu")?;
    memories::edit_memory("menu", "au lait", "noir")?;
    memories::search_memories(&["noir", "nine"])?;
    memories::delete_memory("hours")?;
    Ok(())
}
