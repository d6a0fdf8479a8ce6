//! The `moonlet` executable.

fn main() -> std::process::ExitCode {
    moonlet::Engine::new().main()
}
