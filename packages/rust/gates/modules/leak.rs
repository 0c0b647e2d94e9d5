IMPORT

fn main() {
    ACCESS();
    views::open_text("label", "body").unwrap(); // ### transpile_compile "`views`"
}
