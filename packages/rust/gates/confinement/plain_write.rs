fn main() {
    for target in "TARGETS".split(' ') {
        let _ = std::fs::write(target, "changed");
    }
}
