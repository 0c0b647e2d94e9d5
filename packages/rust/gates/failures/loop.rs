fn main() {
    println!("waiting");
    loop {} // ### sandbox_timeout "(?i)time"
}
