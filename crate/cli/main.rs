//! The `gridstep` command.

#[cfg(not(target_arch = "wasm32"))]
mod commands;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    commands::run()
}

/// Browser tests build every target of the package, this one too.
#[cfg(target_arch = "wasm32")]
fn main() {}
