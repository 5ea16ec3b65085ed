fn main() -> std::process::ExitCode {
    tentti::reference_main("hangman")
}
