use gg::files;

fn main() {
    for target in "TARGETS".split(' ') {
        let _ = files::write_file(target, "changed");
    }
}
