use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(3) // ###? program_exit "\b3\b"
}
