extern crate everything;
extern crate filesystem;

use everything::GetStructuredContentLocation as Location;

fn main() -> Result<(), gg::Failure> {
    println!("{}", everything::echo("hi")?.text);
    println!("{}", everything::get_structured_content(Location::Chicago)?.conditions);
    println!("{}", filesystem::read_text_file("note.txt", Default::default())?.content);
    Ok(())
}
