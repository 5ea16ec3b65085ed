//! The languages that every task knows.

use super::Language;

pub fn builtin() -> Vec<Language> {
    vec![
        python(),
        c(),
        cpp(),
        java(),
        rust(),
        javascript(),
        csharp(),
        shell(),
    ]
}

/// A built-in language, and the name and source of a correct program that does nothing.
pub fn smallest_program(name: &str) -> Option<(Language, &'static str, &'static str)> {
    let (file, source) = match name {
        Language::PYTHON => ("main.py", "pass\n"),
        "c" => (
            "main.c",
            "#include <stdio.h>\nint main(void) { return 0; }\n",
        ),
        "cpp" => ("main.cpp", "#include <cstdio>\nint main() {}\n"),
        "java" => (
            "Main.java",
            "class Main { public static void main(String[] a) {} }\n",
        ),
        "rust" => ("main.rs", "fn main() {}\n"),
        "javascript" => ("main.js", "process.exitCode = 0;\n"),
        "csharp" => ("Main.cs", "class Program { static void Main() {} }\n"),
        "shell" => ("main.sh", "true\n"),
        _ => return None,
    };
    let language = builtin().into_iter().find(|known| known.name == name)?;
    Some((language, file, source))
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

fn texts(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

fn variables(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    let owned = |&(name, value): &(&str, &str)| (name.to_owned(), value.to_owned());
    pairs.iter().map(owned).collect()
}

fn python() -> Language {
    Language {
        name: Language::PYTHON.into(),
        extensions: words("py pyw"),
        entry_marks: texts(&["__main__", "\nmain()"]),
        run: words("python3 {main}"),
        env: variables(&[
            // The order of a set of strings must not change a verdict from run to run.
            ("PYTHONHASHSEED", "0"),
            ("PYTHONUTF8", "1"),
            ("PYTHONDONTWRITEBYTECODE", "1"),
            ("PYTHONNOUSERSITE", "1"),
            // Numerical libraries would start a thread for each of the machine's cores.
            ("OMP_NUM_THREADS", "1"),
        ]),
        out_of_memory_marks: texts(&["\nMemoryError"]),
        install_hint: if cfg!(windows) {
            "install Python 3.8 or later from python.org. The `python` that Windows comes with \
             only opens the Microsoft Store"
        } else {
            "install Python 3.8 or later (Debian: apt install python3)"
        }
        .into(),
        ..Language::default()
    }
}

fn c() -> Language {
    Language {
        name: "c".into(),
        extensions: words("c"),
        entry_marks: texts(&["main(", "main ("]),
        build: words("cc -o {out}/program {sources} {flags} -lm"),
        run: words("{out}/program"),
        flags: words("-O2"),
        install_hint: "install a C compiler (Debian: apt install gcc)".into(),
        ..Language::default()
    }
}

fn cpp() -> Language {
    Language {
        name: "cpp".into(),
        extensions: words("cpp cc cxx c++"),
        build: words("c++ -o {out}/program {sources} {flags}"),
        flags: words("-O2 -std=gnu++20"),
        out_of_memory_marks: texts(&["std::bad_alloc"]),
        install_hint: "install a C++ compiler (Debian: apt install g++)".into(),
        ..c()
    }
}

fn java() -> Language {
    Language {
        name: "java".into(),
        extensions: words("java"),
        entry_marks: texts(&["void main(", "void main ("]),
        build: words(
            "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g \
             -encoding UTF-8 -proc:none -d {out} {flags} {sources}",
        ),
        run: words(
            "java -XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=1 -Xss64m \
             -Xmx{memory_mb}m -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 \
             -Djava.io.tmpdir={tmp} -Duser.home={tmp} -cp {out} {class}",
        ),
        extra_cpu_seconds: 1.0,
        extra_memory_mb: 256,
        out_of_memory_marks: texts(&["java.lang.OutOfMemoryError"]),
        install_hint: "install a JDK (Debian: apt install default-jdk)".into(),
        ..Language::default()
    }
}

fn rust() -> Language {
    Language {
        name: "rust".into(),
        extensions: words("rs"),
        entry_marks: texts(&["fn main("]),
        build: words(
            "rustc --crate-name program -C strip=debuginfo -o {out}/program {flags} {main}",
        ),
        run: words("{out}/program"),
        flags: words("-O --edition=2021"),
        out_of_memory_marks: texts(&["memory allocation of"]),
        install_hint: "install Rust with rustup (Debian: apt install rustc)".into(),
        ..Language::default()
    }
}

fn javascript() -> Language {
    Language {
        name: "javascript".into(),
        extensions: words("js mjs cjs"),
        entry_marks: texts(&["process.stdin", "readFileSync(0", "/dev/stdin"]),
        run: words("node --max-old-space-size={memory_mb} ./{main}"),
        extra_cpu_seconds: 0.25,
        extra_memory_mb: 128,
        out_of_memory_marks: texts(&["heap out of memory"]),
        install_hint: "install Node.js (Debian: apt install nodejs)".into(),
        ..Language::default()
    }
}

fn csharp() -> Language {
    Language {
        name: "csharp".into(),
        extensions: words("cs"),
        entry_marks: texts(&[" Main(", " Main ("]),
        build: words(
            "mcs -codepage:utf8 -r:System.Windows.Forms -r:System.Drawing -r:System.Numerics \
             -out:{out}/program.exe {flags} {sources}",
        ),
        run: words("mono {out}/program.exe"),
        env: variables(&[("MONO_DISABLE_SHARED_AREA", "1")]),
        extra_cpu_seconds: 0.5,
        extra_memory_mb: 128,
        out_of_memory_marks: texts(&["System.OutOfMemoryException"]),
        install_hint: "install Mono (Debian: apt install mono-mcs \
                       libmono-system-windows-forms4.0-cil)"
            .into(),
        ..Language::default()
    }
}

fn shell() -> Language {
    Language {
        name: "shell".into(),
        extensions: words("sh bash"),
        entry_marks: texts(&["#!"]),
        run: words("bash ./{main}"),
        install_hint: "install Bash (Debian: apt install bash)".into(),
        ..Language::default()
    }
}
