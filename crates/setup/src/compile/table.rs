//! The languages that need no settings.

use crate::code::Syntax;
use crate::code::scan;

/// How a language's sources are found, built and run.
#[derive(Debug)]
pub(super) struct Dialect {
    pub(super) name: &'static str,
    /// The first is the one that the compiler is given.
    pub(super) extensions: &'static [&'static str],
    pub(super) compile: &'static str,
    pub(super) run: &'static str,
    /// `NAME=value` for each variable that the running program needs.
    pub(super) environment: &'static [&'static str],
    /// The Debian package that has the tools.
    pub(super) package: &'static str,
    /// Whether the compiler passes bytes through. Otherwise it is given UTF-8.
    pub(super) takes_any_encoding: bool,
    pub(super) syntax: Syntax,
    /// A right program that reads and prints nothing, with which the tools are tested.
    pub(super) known_good: &'static str,
    /// The files that a source names, as paths from its folder.
    pub(super) references: fn(&str) -> Vec<String>,
    /// Whether a source could start a program.
    pub(super) has_entry: fn(&str) -> bool,
}

impl Dialect {
    pub(super) fn is_c_or_cpp(&self) -> bool {
        matches!(self.name, "c" | "cpp")
    }
}

/// For a language from the settings, and for a file that runs as it is.
pub(super) const PLAIN: Dialect = Dialect {
    name: "",
    extensions: &[],
    compile: "",
    run: "{source}",
    environment: &[],
    package: "",
    takes_any_encoding: true,
    syntax: Syntax::UNKNOWN,
    known_good: "",
    references: |_| Vec::new(),
    has_entry: |_| true,
};

/// A leak is no fault in a contest, and a failed assertion should show where it was called from.
const SANITIZER_OPTIONS: &[&str] = &["ASAN_OPTIONS=detect_leaks=0:handle_abort=1:print_legend=0"];

pub(super) const DIALECTS: [Dialect; 8] = [
    Dialect {
        name: "c",
        extensions: &["c"],
        compile: "gcc -O2 -std=gnu17 -pipe -DONLINE_JUDGE -o {exe} {sources} -lm -pthread",
        run: "{exe}",
        environment: SANITIZER_OPTIONS,
        package: "gcc",
        known_good: "#include <stdio.h>\nint main(void) { return fflush(stdout); }\n",
        syntax: Syntax::LIKE_C,
        references: scan::includes,
        has_entry: scan::defines_main,
        ..PLAIN
    },
    Dialect {
        name: "cpp",
        extensions: &["cpp", "cc", "cxx", "c++"],
        compile: "g++ -O2 -std=gnu++20 -pipe -DONLINE_JUDGE -o {exe} {sources} -pthread",
        run: "{exe}",
        environment: SANITIZER_OPTIONS,
        package: "g++",
        known_good: "#include <iostream>\nint main() { std::cout.flush(); }\n",
        syntax: Syntax::LIKE_C,
        references: scan::includes,
        has_entry: scan::defines_main,
        ..PLAIN
    },
    Dialect {
        name: "pascal",
        extensions: &["pas", "pp", "dpr", "lpr"],
        compile: "fpc -Mfpc -O2 -Sg -l- -v0e -dONLINE_JUDGE -o{exe} {source}",
        run: "{exe}",
        package: "fp-compiler",
        known_good: "begin end.\n",
        syntax: Syntax::PASCAL,
        references: scan::pascal_units,
        has_entry: |text| !scan::is_pascal_unit(text),
        ..PLAIN
    },
    Dialect {
        name: "java",
        extensions: &["java"],
        compile: "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g \
                  -encoding UTF-8 -proc:none -d . {sources}",
        run: "java -XX:-UsePerfData -Xss64m -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -DONLINE_JUDGE=true -cp {folder} {main}",
        package: "default-jdk-headless",
        known_good: "public class Main { public static void main(String[] none) {} }\n",
        syntax: Syntax::LIKE_C,
        takes_any_encoding: false,
        references: super::java::classes_used,
        has_entry: scan::defines_main,
        ..PLAIN
    },
    Dialect {
        name: "python",
        extensions: &["py", "py3"],
        compile: "python3 -S -m py_compile {source}",
        run: "python3 {source}",
        environment: &[
            "PYTHONUTF8=1",
            "PYTHONHASHSEED=0",
            "PYTHONINTMAXSTRDIGITS=0",
            "PYTHONDONTWRITEBYTECODE=1",
        ],
        package: "python3",
        known_good: "import sys\n",
        syntax: Syntax::PYTHON,
        takes_any_encoding: false,
        references: scan::python_imports,
        ..PLAIN
    },
    Dialect {
        name: "rust",
        extensions: &["rs"],
        compile: "rustc -O --edition=2021 -Cstrip=symbols -Awarnings -o {exe} {source}",
        run: "{exe}",
        package: "rustc",
        known_good: "fn main() {}\n",
        syntax: Syntax::LIKE_C,
        takes_any_encoding: false,
        references: scan::rust_modules,
        has_entry: scan::defines_main,
        ..PLAIN
    },
    Dialect {
        name: "go",
        extensions: &["go"],
        compile: "go build -p 2 -o {exe} {sources}",
        run: "{exe}",
        environment: &["GOMEMLIMIT={heap}MiB", "GOMAXPROCS=2"],
        package: "golang-go",
        known_good: "package main\n\nfunc main() {}\n",
        syntax: Syntax::LIKE_C,
        takes_any_encoding: false,
        has_entry: scan::defines_main,
        ..PLAIN
    },
    Dialect {
        name: "javascript",
        extensions: &["js", "cjs", "mjs"],
        compile: "node --check {source}",
        run: "node --max-old-space-size={heap} --stack-size=16000 {source}",
        package: "nodejs",
        known_good: "0;\n",
        syntax: Syntax::LIKE_C,
        takes_any_encoding: false,
        references: scan::javascript_imports,
        ..PLAIN
    },
];

/// What runtimes print when they cannot get memory.
pub(super) const OUT_OF_MEMORY: [&str; 6] = [
    "std::bad_alloc",
    "java.lang.OutOfMemoryError: Java heap space",
    "\nMemoryError",
    "JavaScript heap out of memory",
    "runtime: out of memory",
    "memory allocation of ",
];

/// What runtimes print for an uncaught exception, whose exit code could pass for a checker's word.
pub(super) const UNCAUGHT: [&str; 7] = [
    "Traceback (most recent call last)",
    "Exception in thread \"",
    "\ngoroutine ",
    "\nNode.js v",
    "Runtime error ",
    "SyntaxError: ",
    "Error: Could not find or load main class",
];
