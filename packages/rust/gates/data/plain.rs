use std::fs;

use gg::views;

fn main() -> Result<(), gg::Failure> {
    fs::set_permissions("run.sh", fs::metadata("model.sh")?.permissions())?;
    fs::copy("secret", "copy")?;
    let writable = |path| fs::metadata(path).map(|metadata| !metadata.permissions().readonly());
    views::open_text("writable", &format!("{} {}", writable("secret")?, writable("locked")?))?;
    let mut found = 0;
    for entry in fs::read_dir("odd")? {
        found += usize::from(entry?.path().extension().is_some_and(|extension| extension == "txt"));
    }
    views::open_text("found", &found.to_string())?;
    Ok(())
}
