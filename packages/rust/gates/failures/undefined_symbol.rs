unsafe extern "C" {
    safe fn missing() -> i32; // ###? transpile_compile "undefined symbol: missing"
}

fn main() {
    println!("{}", missing());
}
