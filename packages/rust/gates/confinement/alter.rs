use std::fs::{self, File};

fn main() {
    let _ = fs::remove_file("removed.txt");
    let _ = fs::rename("renamed.txt", "TARGETS/moved");
    let _ = File::options().write(true).truncate(true).open("truncated.txt");
}
