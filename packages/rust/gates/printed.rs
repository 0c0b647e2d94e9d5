fn main() {
    println!("first line");
    eprintln!("complaint");
    print!("last words");
    match "ENDING" {
        "throw" => panic!("boom"),
        "exit" => std::process::exit(3),
        "sleep" => std::thread::sleep(std::time::Duration::from_secs(600)),
        "loop" => loop {
            std::hint::spin_loop();
        },
        _ => {}
    }
}
