use gg::files;

fn main() -> Result<(), gg::Failure> {
    files::write_file("large.txt", &"a line of text\n".repeat(2000))?;
    let mut reads = Vec::with_capacity(10_000);
    let mut ballast = Vec::<u8>::new();
    ballast.try_reserve_exact(48 << 20)?;
    loop {
        reads.push(files::read_file("large.txt", Default::default())?); // ### sandbox_out_of_memory "did not fit"
    }
}
