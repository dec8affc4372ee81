fn main() -> std::process::ExitCode {
    phaseline::cli::main()
}
