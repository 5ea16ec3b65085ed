fn main() -> std::process::ExitCode {
    tentti::main()
}
