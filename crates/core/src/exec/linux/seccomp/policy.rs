//! The system calls, by what is done with them. One that is in no list does not seem to exist.

#![cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64")),
    allow(dead_code)
)]

use libc::*;

/// The kernel's number for this processor's calling convention.
pub(super) const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xc000_003e)
} else if cfg!(target_arch = "aarch64") {
    Some(0xc000_00b7)
} else {
    None
};

/// Calls that arm64 has and the libc crate does not name there, numbered as in `asm-generic/unistd.h`.
#[cfg(target_arch = "aarch64")]
#[allow(non_upper_case_globals)]
mod arm64 {
    pub(super) const SYS_renameat: libc::c_long = 38;
    pub(super) const SYS_sendfile: libc::c_long = 71;
    pub(super) const SYS_getrlimit: libc::c_long = 163;
    pub(super) const SYS_setrlimit: libc::c_long = 164;
    pub(super) const SYS_fadvise64: libc::c_long = 223;
}
#[cfg(target_arch = "aarch64")]
use arm64::{SYS_fadvise64, SYS_getrlimit, SYS_renameat, SYS_sendfile, SYS_setrlimit};

/// Defines a list of calls. Those after the semicolon exist only on x86-64.
macro_rules! calls {
    ($(#[$doc:meta])* $name:ident = $($call:ident)* ; $($old:ident)*) => {
        $(#[$doc])*
        #[cfg(target_arch = "x86_64")]
        pub(super) const $name: &[c_long] = &[$($call,)* $($old,)*];
        #[cfg(target_arch = "aarch64")]
        pub(super) const $name: &[c_long] = &[$($call,)*];
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        pub(super) const $name: &[c_long] = &[];
    };
}

calls! {
    /// They act on the caller alone, on descriptors that it has, or on paths that Landlock checks.
    HARMLESS =
        SYS_read SYS_write SYS_readv SYS_writev SYS_pread64 SYS_pwrite64 SYS_preadv SYS_pwritev
        SYS_preadv2 SYS_pwritev2 SYS_lseek SYS_close SYS_close_range SYS_dup SYS_dup3 SYS_pipe2
        SYS_fstat SYS_newfstatat SYS_statx SYS_statfs SYS_fstatfs SYS_faccessat SYS_faccessat2
        SYS_getdents64 SYS_getcwd SYS_chdir SYS_fchdir SYS_readlinkat SYS_umask SYS_flock
        SYS_mkdirat SYS_unlinkat SYS_renameat2 SYS_linkat SYS_symlinkat SYS_ftruncate SYS_fsync
        SYS_fdatasync SYS_copy_file_range SYS_splice SYS_tee
        SYS_brk SYS_mmap SYS_munmap SYS_mremap SYS_mprotect SYS_madvise SYS_msync SYS_mincore
        SYS_membarrier SYS_get_mempolicy
        SYS_execve SYS_exit SYS_exit_group SYS_wait4 SYS_waitid SYS_setsid SYS_setpgid SYS_getsid
        SYS_getpgid SYS_getpid SYS_getppid SYS_gettid SYS_getuid SYS_geteuid SYS_getgid SYS_getegid
        SYS_getresuid SYS_getresgid SYS_getgroups SYS_setuid SYS_setgid SYS_setresuid SYS_setresgid
        SYS_capget SYS_prctl SYS_kcmp SYS_set_tid_address SYS_set_robust_list SYS_rseq SYS_futex
        SYS_sched_yield SYS_sched_getaffinity SYS_sched_getparam SYS_sched_getscheduler
        SYS_sched_get_priority_max SYS_sched_get_priority_min SYS_getpriority SYS_getcpu
        SYS_rt_sigprocmask SYS_rt_sigreturn SYS_rt_sigsuspend SYS_rt_sigpending
        SYS_rt_sigtimedwait SYS_sigaltstack SYS_signalfd4 SYS_restart_syscall
        SYS_clock_gettime SYS_clock_getres SYS_clock_nanosleep SYS_nanosleep SYS_gettimeofday
        SYS_times SYS_getrusage SYS_getitimer SYS_setitimer SYS_timer_create SYS_timer_settime
        SYS_timer_gettime SYS_timer_delete SYS_timerfd_create SYS_timerfd_settime SYS_timerfd_gettime
        SYS_ppoll SYS_pselect6 SYS_epoll_create1 SYS_epoll_ctl SYS_epoll_pwait SYS_epoll_pwait2
        SYS_eventfd2 SYS_sendto SYS_recvfrom SYS_sendmsg SYS_recvmsg SYS_shutdown SYS_getsockname
        SYS_getpeername SYS_getsockopt SYS_uname SYS_sysinfo SYS_getrandom
        SYS_landlock_create_ruleset SYS_landlock_add_rule SYS_landlock_restrict_self
        SYS_renameat SYS_sendfile SYS_fadvise64 SYS_getrlimit SYS_setrlimit
        ;
        SYS_creat SYS_stat SYS_lstat SYS_access SYS_readlink SYS_getdents SYS_mkdir SYS_rmdir
        SYS_unlink SYS_rename SYS_link SYS_symlink SYS_dup2 SYS_pipe SYS_poll SYS_select
        SYS_epoll_create SYS_epoll_wait SYS_eventfd SYS_arch_prctl SYS_getpgrp
        SYS_alarm SYS_pause SYS_time
}

calls! {
    /// They reach the network, or change files in ways that Landlock does not check. Programs cope
    /// better with being denied these than with their absence.
    DENIED =
        SYS_socket SYS_connect SYS_bind SYS_ptrace SYS_process_vm_readv SYS_process_vm_writev
        SYS_fchown SYS_fchownat SYS_truncate SYS_setpriority
        ; SYS_chown SYS_lchown
}

calls! {
    /// They change a file's mode or times, which Landlock does not check. They seem to succeed and do
    /// nothing, since `touch`, `cp -p` and Python's `shutil.copy` would otherwise fail.
    IGNORED = SYS_fchmod SYS_fchmodat SYS_utimensat ; SYS_chmod SYS_utime SYS_utimes
}

calls! {
    /// They fail as on a file system that lacks them, which programs are prepared for.
    UNSUPPORTED =
        SYS_fallocate SYS_getxattr SYS_lgetxattr SYS_fgetxattr SYS_setxattr SYS_lsetxattr
        SYS_fsetxattr SYS_listxattr SYS_llistxattr SYS_flistxattr
        ;
}

calls! {
    /// Their first argument is a process, which must be 0 for the caller itself.
    ON_ITSELF = SYS_prlimit64 SYS_sched_setaffinity ;
}

calls! {
    /// The launcher decides. Their first argument is the target.
    SIGNALLING = SYS_kill SYS_tkill SYS_tgkill SYS_rt_sigqueueinfo SYS_rt_tgsigqueueinfo ;
}

calls! {
    /// The launcher decides, as it does for `clone`.
    FORKING = ; SYS_fork SYS_vfork
}

calls! {
    /// As `openat`, with the flags one argument earlier.
    OLD_OPEN = ; SYS_open
}

/// The requests of `ioctl` that only ask about a stream, and the two that the launcher needs.
pub(super) const IOCTLS: [u32; 8] = [
    TCGETS as u32,
    TIOCGWINSZ as u32,
    FIONREAD as u32,
    FIONBIO as u32,
    FIOCLEX as u32,
    FIONCLEX as u32,
    SECCOMP_IOCTL_NOTIF_RECV as u32,
    SECCOMP_IOCTL_NOTIF_SEND as u32,
];

/// The commands of `fcntl` that have signals sent to others, or hold up their files, or take
/// memory that is not counted. 15 is `F_SETOWN_EX`.
pub(super) const DENIED_FCNTLS: [u32; 4] =
    [F_SETOWN as u32, 15, F_SETLEASE as u32, F_SETPIPE_SZ as u32];

pub(super) const NAMESPACES: u32 = (CLONE_NEWNS
    | CLONE_NEWCGROUP
    | CLONE_NEWUTS
    | CLONE_NEWIPC
    | CLONE_NEWUSER
    | CLONE_NEWPID
    | CLONE_NEWNET) as u32;
