//! What `/proc` says about processes. Any of them may be gone by the time it is read.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

/// One process, from its `stat` and those of its threads.
#[derive(Clone, Copy)]
pub(super) struct Stat {
    pub(super) pid: Pid,
    pub(super) parent: Option<Pid>,
    pub(super) group: Option<Pid>,
    pub(super) session: Option<Pid>,
    /// Whether a thread runs, or would if it had a core.
    pub(super) is_runnable: bool,
    pub(super) threads: u64,
    /// The CPU time of the children that it has reaped.
    pub(super) reaped_cpu: Duration,
    pub(super) virtual_bytes: u64,
    pub(super) resident_kb: u64,
    /// A thread that has not ended, through which the memory can be seen.
    live_thread: Pid,
}

impl Stat {
    /// The figures of the main thread alone.
    pub(super) fn read(pid: Pid) -> Option<Self> {
        Self::of_thread(pid, pid)
    }

    fn of_thread(pid: Pid, thread: Pid) -> Option<Self> {
        let mut buffer = [0; 1024];
        let mut file = File::open(format!("/proc/{pid}/task/{thread}/stat")).ok()?;
        let length = file.read(&mut buffer).ok()?;
        // The name may hold anything. Fields are numbered as in proc(5): the third follows it.
        let after_name = buffer[..length].rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<&str> = str::from_utf8(after_name)
            .ok()?
            .split_whitespace()
            .collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let id = |number| Pid::from_raw(field(number)? as i32);
        let reaped_ticks = field(16)? + field(17)?;
        Some(Self {
            pid,
            parent: id(4),
            group: id(5),
            session: id(6),
            is_runnable: fields.first() == Some(&"R"),
            threads: field(20)?,
            reaped_cpu: Duration::from_millis(reaped_ticks * 1000 / clock_ticks_per_second()),
            virtual_bytes: field(23)?,
            resident_kb: field(24)? * page_size() as u64 / 1024,
            live_thread: thread,
        })
    }

    /// Adds what the other threads show. A main thread that has ended shows no memory.
    fn with_threads(mut self, threads: &[Pid]) -> Self {
        let pid = self.pid;
        for &thread in threads.iter().filter(|&&thread| thread != pid) {
            if self.is_runnable && self.resident_kb > 0 {
                break;
            }
            if let Some(other) = Self::of_thread(pid, thread) {
                self.is_runnable |= other.is_runnable;
                if self.resident_kb == 0 {
                    (self.resident_kb, self.live_thread) = (other.resident_kb, thread);
                }
            }
        }
        self
    }

    /// The resident memory, with each shared page divided among its users.
    pub(super) fn proportional_kb(&self) -> u64 {
        let path = format!("/proc/{}/task/{}/smaps_rollup", self.pid, self.live_thread);
        let pss = |text: String| {
            let line = text.lines().find_map(|line| line.strip_prefix("Pss:"))?;
            line.split_whitespace().next()?.parse().ok()
        };
        let resident = || Some(Self::of_thread(self.pid, self.live_thread)?.resident_kb);
        fs::read_to_string(path)
            .ok()
            .and_then(pss)
            .or_else(resident)
            .unwrap_or(0)
    }

    /// The size of the files that it has deleted but holds open, its standard streams apart.
    pub(super) fn deleted_bytes(&self) -> u64 {
        let folder = format!("/proc/{}/task/{}/fd", self.pid, self.live_thread);
        let open = fs::read_dir(folder).into_iter().flatten().flatten();
        let files = open
            .filter(|fd| fd.file_name() != "0")
            .filter_map(|fd| fs::metadata(fd.path()).ok());
        files
            .filter(|file| file.is_file() && file.nlink() == 0)
            .map(|file| file.len())
            .sum()
    }
}

/// Every process of the system.
pub(super) fn all() -> impl Iterator<Item = Stat> {
    numbered("/proc").into_iter().filter_map(Stat::read)
}

/// All processes below `root`, parents before their children.
pub(super) fn descendants(root: Pid) -> Vec<Stat> {
    static LISTS_CHILDREN: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    let everyone: Option<Vec<Stat>> = (!*LISTS_CHILDREN).then(|| all().collect());
    let children = |pid: Pid, threads: &[Pid]| -> Vec<Pid> {
        if let Some(everyone) = &everyone {
            let own = everyone.iter().filter(|stat| stat.parent == Some(pid));
            return own.map(|stat| stat.pid).collect();
        }
        let list = |thread| fs::read_to_string(format!("/proc/{pid}/task/{thread}/children"));
        let lists: String = threads.iter().flat_map(list).collect();
        lists.split_whitespace().filter_map(parse).collect()
    };
    let mut found: Vec<Stat> = Vec::new();
    let mut waiting = children(root, &[root]);
    while let Some(pid) = waiting.pop() {
        let is_new = found.iter().all(|stat| stat.pid != pid);
        let Some(stat) = Stat::read(pid).filter(|_| is_new) else {
            continue;
        };
        let threads = match stat.threads {
            1 => vec![pid],
            _ => numbered(&format!("/proc/{pid}/task")),
        };
        waiting.extend(children(pid, &threads));
        found.push(stat.with_threads(&threads));
    }
    found
}

/// Whether a launcher or any process below it has work to do.
pub(super) fn is_busy(launcher: Pid) -> bool {
    let family = descendants(launcher);
    let is_between_runs = family.iter().all(|stat| stat.resident_kb == 0);
    is_between_runs || family.iter().any(|stat| stat.is_runnable)
}

/// Whether any process below a launcher has the pipe with this inode open.
pub(super) fn has_pipe_open(launcher: Pid, inode: u64) -> bool {
    let name = format!("pipe:[{inode}]");
    descendants(launcher).iter().any(|stat| {
        let is_it =
            |fd: fs::DirEntry| fs::read_link(fd.path()).is_ok_and(|it| it == Path::new(&name));
        let open = fs::read_dir(format!("/proc/{}/task/{}/fd", stat.pid, stat.live_thread));
        open.map_or(true, |open| open.flatten().any(is_it))
    })
}

fn numbered(folder: &str) -> Vec<Pid> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| parse(entry.file_name().to_str()?))
        .collect()
}

fn parse(number: &str) -> Option<Pid> {
    Pid::from_raw(number.parse().ok()?)
}
