use std::io::Write;

fn main() -> std::io::Result<()> {
    let block = vec![1u8; 1 << 20];
    let mut file = std::fs::File::create("/tmp/large")?;
    loop {
        file.write_all(&block)?;
    }
}
