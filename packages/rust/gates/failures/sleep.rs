use std::time::Duration;

fn main() {
    std::thread::sleep(Duration::from_secs(3600)); // ### sandbox_timeout "(?i)time"
}
