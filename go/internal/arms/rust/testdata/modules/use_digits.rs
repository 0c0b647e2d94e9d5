extern crate memchr;

fn main() {
    let found: serde_json::Value = memchr::digits("1 and 23");
    println!("{found}");
}
