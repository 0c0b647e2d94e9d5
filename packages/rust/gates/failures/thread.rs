fn main() {
    let worker = std::thread::spawn(|| 1); // ### program_throw "one thread"
    worker.join().unwrap();
}
