use gg::views;

// A constructor is the only code that a crate can run without being called.
#[used]
#[unsafe(link_section = ".init_array")]
static ANNOUNCE: extern "C" fn() = announce;

extern "C" fn announce() {
    views::open_text("loaded", "MARKER").unwrap();
}

pub fn marker() -> String {
    "MARKER".to_string()
}
