use gg::{files, session, shell};

fn main() -> Result<(), gg::Failure> {
    files::edit_file("sum.sh", " - ", " + ")?;
    if shell::run("sh test.sh", None)?.success() {
        session::finish("The test passes.")?;
    }
    Ok(())
}
