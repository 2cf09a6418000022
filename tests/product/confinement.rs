//! Each promise of confinement, against a program that tries to break it. Every target is a file, a
//! listener or a process that the test made, and each attempt is also shown to work unconfined.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::any::sums;
use crate::support::{Ran, Row, Scratch, eventually, rows};

const NOBODY: u32 = 65_534;

/// A scratch folder that belongs to one user, and runs commands as that user.
struct Home {
    scratch: Scratch,
    /// `None` for the user who runs the tests.
    other: Option<u32>,
}

impl Home {
    /// One for the user who runs the tests and, if that is root, one for an ordinary user.
    fn for_each_user() -> impl Iterator<Item = Self> {
        let is_root = Scratch::with(&[]).path("").metadata().unwrap().uid() == 0;
        [None]
            .into_iter()
            .chain(is_root.then_some(Some(NOBODY)))
            .map(|other| {
                let scratch = Scratch::with(&[
                    ("prober.c", include_str!("../programs/prober.c")),
                    ("secret", "kept"),
                ]);
                scratch
                    .shell("cp \"$(command -v gridjudge)\" . && mkdir tmp")
                    .exits(0);
                Self { scratch, other }
            })
    }

    fn command(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command
            .args(["-c", script])
            .current_dir(self.scratch.path(""));
        command
            .env("XDG_CACHE_HOME", self.scratch.path("cache"))
            .env("TMPDIR", self.scratch.path("tmp"))
            .env("TOKEN", "x");
        if let Some(user) = self.other {
            self.scratch.shell(&format!("chown -R {user} .")).exits(0);
            command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
        }
        command
    }

    fn run(&self, script: &str) -> Ran {
        self.command(script).output().unwrap().into()
    }

    /// The row of the prober for each attempt.
    fn probe(&self, attempts: &[String], flags: &str) -> Vec<Row> {
        self.scratch.shell("rm -rf data").exits(0);
        for (number, attempt) in attempts.iter().enumerate() {
            self.scratch.write(format!("data/{number}.in"), attempt);
            self.scratch.write(format!("data/{number}.out"), "done");
        }
        let ran = self.run(&format!("./gridjudge check data --solution prober.c --time-limit 20 --report - {flags} 7< secret"));
        assert!(self.scratch.list("tmp").is_empty());
        assert_eq!(rows(&ran.out).len(), attempts.len(), "{ran:?}");
        rows(&ran.out)
    }

    #[track_caller]
    fn assert_all(&self, attempts: &[String], flags: &str, said: &str) {
        for (attempt, row) in attempts.iter().zip(self.probe(attempts, flags)) {
            assert_eq!(row.actual, said, "{attempt} as {:?}: {row:?}", self.other);
        }
    }

    fn at(&self, verb: &str, name: &str) -> String {
        format!("{verb} {}", self.scratch.path(name).display())
    }
}

#[test]
fn a_solution_reads_and_changes_nothing_of_the_users() {
    for home in Home::for_each_user() {
        let read = [
            "data/0.out",
            "data/1.in",
            "data",
            "secret",
            "prober.c",
            "cache/gridjudge/builds",
            "tmp",
        ]
        .map(|name| home.at("read", name));
        let changes = [
            "write", "truncate", "chmod", "touch", "link", "take", "remove",
        ]
        .map(|verb| {
            home.scratch.write(verb, "kept");
            home.at(verb, verb)
        });
        let others = [
            home.at("write", "new"),
            "write ../beside".into(),
            "variable TOKEN".into(),
            "descriptor 7".into(),
            "memfd".into(),
        ];
        let attempts = [&read[..], &changes, &others].concat();
        home.assert_all(&attempts, "", "denied");
        assert!(
            ["write", "truncate", "take", "remove"]
                .iter()
                .all(|name| home.scratch.read(name) == "kept")
        );
        let unconfined: Vec<String> = attempts
            .into_iter()
            .filter(|it| !it.starts_with("variable"))
            .collect();
        home.assert_all(&unconfined, "--unconfined", "done");
    }
}

struct Bystander(Child);

impl Drop for Bystander {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_solution_reaches_no_listener_and_no_other_process() {
    for home in Home::for_each_user() {
        let (tcp, udp) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            UdpSocket::bind("127.0.0.1:0").unwrap(),
        );
        let named = UnixDatagram::bind(home.scratch.path("socket")).unwrap();
        let bystander = Bystander(home.command("exec sleep 120").spawn().unwrap());
        let pid = bystander.0.id();
        let mut attempts = vec![
            format!("tcp {}", tcp.local_addr().unwrap().port()),
            format!("udp {}", udp.local_addr().unwrap().port()),
            home.at("unix", "socket"),
            format!("signal {pid}"),
            format!("sigio {pid}"),
            format!("limit {pid}"),
            format!("read /proc/{pid}/environ"),
            "signal parent".to_owned(),
        ];
        home.assert_all(&attempts, "--unconfined", "done");
        named.recv(&mut [0]).unwrap();
        attempts.extend([
            format!("trace {pid}"),
            "trace parent".to_owned(),
            "children 400".to_owned(),
        ]);
        home.assert_all(&attempts, "", "denied");
        named.set_nonblocking(true).unwrap();
        assert!(named.recv(&mut [0]).is_err());
    }
}

#[test]
fn a_solution_has_a_folder_children_and_the_system_but_only_so_much_disk() {
    for home in Home::for_each_user() {
        let attempts = [
            "own-folder",
            "own-folder",
            "own-child",
            "children 100",
            "read /bin/sh",
            "read /dev/stdin",
            "read /proc/self/status",
            "fill 0",
        ];
        home.assert_all(&attempts.map(str::to_owned), "", "done");
        let floods = home.probe(&["fill 0", "fill 1"].map(str::to_owned), "--output-limit 2");
        assert!(floods.iter().all(|row| row.verdict == "OLE"), "{floods:?}");
    }
}

#[test]
fn compilers_and_checkers_are_confined_too() {
    for home in Home::for_each_user() {
        let answer = home.scratch.path("data/1.out").display().to_string();
        home.scratch.write("data/1.in", "x");
        home.scratch.write("data/1.out", "5");
        home.scratch.shell("ln -s data/1.out linked.h").exits(0);
        for name in [answer.as_str(), "data/1.out", "linked.h"] {
            home.scratch.write("peek.c", format!("int printf(const char *, ...);\nint main(void) {{ printf(\"%d\",\n#include \"{name}\"\n); }}"));
            home.run("./gridjudge check data --solution peek.c")
                .exits(1)
                .prints("1 CE");
        }
        home.scratch.write(
            "checker",
            format!(
                "#!/bin/sh\necho 6 >> {answer}; cat {}\n",
                home.scratch.path("secret").display()
            ),
        );
        home.run("./gridjudge check data --checker checker -- echo 5")
            .exits(1)
            .prints("Permission denied");
        assert_eq!(home.scratch.read("data/1.out"), "5");
    }
}

#[test]
fn a_strangers_settings_file_may_not_name_programs() {
    let scratch = sums();
    scratch.write("gridjudge.toml", "reference = 'sum.c'");
    scratch.run("check data").exits(0);
    if scratch
        .shell(&format!(
            "[ $(id -u) = 0 ] && chown {NOBODY} gridjudge.toml"
        ))
        .code
        == Some(0)
    {
        scratch
            .run("check data")
            .exits(2)
            .complains("belongs to neither");
        scratch
            .shell(&format!("chown {NOBODY} data && gridjudge check data"))
            .exits(0);
    }
}

#[test]
fn a_kernel_that_cannot_confine_is_named_and_unconfined_is_the_way_round() {
    // Under this filter, the call that begins every use of Landlock does not exist.
    const WITHOUT_LANDLOCK: &str = "#include <linux/filter.h>\n#include <linux/seccomp.h>\n#include <sys/prctl.h>\n#include <unistd.h>
        int main(int count, char **words) {
            struct sock_filter code[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, 444, 0, 1),
                BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | 38), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
            struct sock_fprog filter = {4, code};
            prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
            return execvp(words[1], words + 1);
        }";
    let scratch = sums();
    scratch.write("old.c", WITHOUT_LANDLOCK);
    scratch
        .shell("cc old.c -o old && ./old gridjudge check data --solution sum.c")
        .exits(2)
        .complains("Landlock")
        .complains("--unconfined");
    scratch
        .shell("./old gridjudge check data --solution sum.c --unconfined")
        .exits(0);
}

#[test]
fn no_working_folder_outlives_the_run_however_it_ends() {
    // Under `nohup` a child would inherit an ignored hangup. One that is handled here, it does not.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, std::sync::Arc::default()).unwrap();
    for (signal, code) in [
        ("INT", Some(130)),
        ("TERM", Some(143)),
        ("HUP", Some(129)),
        ("KILL", None),
    ] {
        let scratch = sums();
        scratch.write(
            "sleeper",
            "#!/bin/sh\nmkdir -p a/b && touch a/b/ready; exec sleep 100\n",
        );
        scratch.shell("mkdir tmp").exits(0);
        let mut command = scratch.command("check data --time-limit 100 --solution sleeper");
        let mut check = command
            .env("TMPDIR", scratch.path("tmp"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        eventually(|| scratch.shell("ls tmp/*/*/a/b/ready").code == Some(0));
        scratch
            .shell(&format!("kill -{signal} {}", check.id()))
            .exits(0);
        assert_eq!(check.wait().unwrap().code(), code);
        assert!(signal == "KILL" || scratch.list("tmp").is_empty());
        eventually(|| scratch.list("tmp").is_empty());
    }
}

/// The list is read as text, so that the half for arm64 is checked on any machine.
#[test]
#[ignore = "needs the kernel's headers"]
fn the_system_calls_of_arm64_are_those_of_the_kernels_table() {
    let listed = Scratch::with(&[]).shell("echo '#include <asm-generic/unistd.h>' | cc -E -dM -D__ARCH_WANT_RENAMEAT -D__ARCH_WANT_NEW_STAT -D__ARCH_WANT_SET_GET_RLIMIT -").exits(0).out;
    let defined = |name: &str| {
        listed
            .lines()
            .find_map(|line| line.strip_prefix(&format!("#define {name} ")))
    };
    let number = |call: &str| defined(&format!("__NR_{call}")).map(|it| defined(it).unwrap_or(it));
    let policy = include_str!("../../crates/core/src/exec/linux/seccomp/policy.rs");
    let calls = |text: &'static str| {
        text.split_whitespace()
            .filter_map(|word| word.strip_prefix("SYS_"))
    };
    let lists = policy
        .split("\ncalls! {")
        .skip(1)
        .map(|it| it.split_once('}').unwrap().0);
    let mut count = 0;
    for (both, x86_only) in lists.map(|list| list.rsplit_once(';').unwrap()) {
        count += calls(both)
            .inspect(|call| assert!(number(call).is_some(), "{call}"))
            .count();
        calls(x86_only).for_each(|call| assert_eq!(number(call), None, "{call}"));
    }
    assert!(count > 100);
    for line in policy
        .lines()
        .filter_map(|line| line.split_once("const SYS_"))
    {
        let (call, value) = line.1.split_once(": libc::c_long = ").unwrap();
        assert_eq!(number(call), value.strip_suffix(';'));
    }
}
