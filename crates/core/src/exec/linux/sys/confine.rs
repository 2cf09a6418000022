//! The calls of seccomp, and the two of Landlock that a `vfork` child makes. Such a child must not
//! allocate or drop what its parent owns, which rules out the `landlock` crate there.

use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::{io, mem};

use rustix::io::Errno;

use super::{checked, owned};

pub(super) fn landlock_allow(
    ruleset: BorrowedFd,
    place: BorrowedFd,
    rights: u64,
) -> io::Result<()> {
    const PATH_BENEATH: i32 = 1;
    #[repr(C, packed)]
    struct PathBeneath(u64, i32);
    let (ruleset, rule) = (ruleset.as_raw_fd(), PathBeneath(rights, place.as_raw_fd()));
    let call = libc::SYS_landlock_add_rule;
    // SAFETY: the rule is laid out as `landlock_path_beneath_attr`, and is alive.
    checked(unsafe { libc::syscall(call, ruleset, PATH_BENEATH, &raw const rule, 0) }).map(drop)
}

pub(super) fn landlock_enforce(ruleset: BorrowedFd) -> io::Result<()> {
    let call = libc::SYS_landlock_restrict_self;
    // SAFETY: the call takes and returns plain numbers.
    checked(unsafe { libc::syscall(call, ruleset.as_raw_fd(), 0) }).map(drop)
}

/// Puts a filter on this process and its future children, and returns its listener.
pub(in crate::exec::linux) fn seccomp_install(filter: &[libc::sock_filter]) -> io::Result<OwnedFd> {
    let program = libc::sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_ptr().cast_mut(),
    };
    let install = |flags: libc::c_ulong| {
        // Without `SPEC_ALLOW`, some kernels slow a filtered program down.
        let flags =
            flags | libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        let mode = libc::SECCOMP_SET_MODE_FILTER;
        // SAFETY: the program is alive and only read, and these flags make the call return a descriptor.
        unsafe {
            owned(libc::syscall(
                libc::SYS_seccomp,
                mode,
                flags,
                &raw const program,
            ))
        }
    };
    install(libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV).or_else(|_| install(0))
}

pub(in crate::exec::linux) fn seccomp_receive(
    listener: BorrowedFd,
) -> io::Result<libc::seccomp_notif> {
    // SAFETY: zero is a valid notification, and the request fills in one of that type.
    unsafe {
        let mut call: libc::seccomp_notif = mem::zeroed();
        let request = libc::SECCOMP_IOCTL_NOTIF_RECV;
        checked(libc::ioctl(listener.as_raw_fd(), request, &raw mut call).into()).map(|_| call)
    }
}

/// Lets a call go on, or fails it. If its caller has ended by now, nothing needs to be done.
pub(in crate::exec::linux) fn seccomp_answer(
    listener: BorrowedFd,
    id: u64,
    refusal: Option<Errno>,
) {
    let response = libc::seccomp_notif_resp {
        id,
        val: 0,
        error: refusal.map_or(0, |error| -error.raw_os_error()),
        flags: refusal.map_or(libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32, |_| 0),
    };
    let request = libc::SECCOMP_IOCTL_NOTIF_SEND;
    // SAFETY: the request reads one response, which is alive.
    unsafe { libc::ioctl(listener.as_raw_fd(), request, &raw const response) };
}
