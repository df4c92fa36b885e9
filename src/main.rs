//! The `drr` command.

mod cli;

#[global_allocator]
static ALLOCATOR: drr_ir::opt::Allocator = drr_ir::opt::Allocator;

fn main() -> std::process::ExitCode {
    cli::run()
}
