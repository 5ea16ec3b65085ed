fn main() {
    // The built-in tasks are embedded, and a file added to them must rebuild the executable too.
    println!("cargo::rerun-if-changed=cases");
}
