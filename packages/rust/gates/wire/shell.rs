use std::time::Duration;

use gg::shell;

fn main() -> Result<(), gg::Failure> {
    shell::run("true", None)?;
    shell::run("exit 3", Some(Duration::from_secs_f64(20.5)))?;
    shell::run_with_stdin("cat", "café", None)?;
    let server = shell::start("echo prêt; sleep 60")?;
    shell::read(server, Some("prêt"), Some(Duration::from_secs_f64(20.5)))?;
    shell::read(server, None, None)?;
    shell::stop(server)?;
    Ok(())
}
