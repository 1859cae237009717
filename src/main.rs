//! The `crowntick` command.

fn main() -> std::process::ExitCode {
    crowntick::Cli::new().run()
}
