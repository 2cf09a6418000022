//! Turns the policy into a classic BPF program.
//!
//! It is written by hand because the crates for this cannot refer a call to a supervisor.

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
use libc::{EINVAL, ENOSYS, ENOTTY, EOPNOTSUPP, EPERM, c_long, sock_filter};

use super::policy::{self, ARCHITECTURE};
use crate::exec::linux::sys::Pass;

/// Instructions that end in a decision on every path.
type Code = Vec<sock_filter>;

// Offsets into `seccomp_data`.
const NUMBER: u32 = 0;
const CONVENTION: u32 = 4;

/// The low half of an argument. Both supported processors are little-endian.
const fn argument(index: u32) -> u32 {
    16 + 8 * index
}

/// `None` on a processor whose calls are not listed.
pub(super) fn compile(pass: Pass) -> Option<Code> {
    let ask = || decide(libc::SECCOMP_RET_USER_NOTIF);
    let unless_passed = |otherwise: Code| {
        let [low, high] = pass.halves();
        let second_half = choose(argument(2) + 4, !0, &[high], allow(), otherwise.clone());
        choose(argument(2), !0, &[low], second_half, otherwise)
    };
    // Before Linux 6.2, Landlock lets a file that is open for reading be truncated.
    let open = |flags: u32| {
        let (mask, truncate) = (libc::O_ACCMODE as u32, libc::O_TRUNC as u32);
        let unchecked = [truncate, truncate | mask];
        choose(
            argument(flags),
            mask | truncate,
            &unchecked,
            fail(EPERM),
            allow(),
        )
    };
    // A pair of datagram sockets could send to any socket that has a name.
    let connected = [libc::SOCK_STREAM as u32, libc::SOCK_SEQPACKET as u32];
    let clone = choose(argument(0), policy::NAMESPACES, &[0], ask(), fail(EPERM));
    let rules: [(&[c_long], Code); 14] = [
        (&[libc::SYS_openat], open(2)),
        (policy::OLD_OPEN, open(1)),
        (&[libc::SYS_clone], unless_passed(clone)),
        (policy::FORKING, ask()),
        (
            &[libc::SYS_rt_sigaction],
            choose(
                argument(0),
                !0,
                &[libc::SIGCHLD as u32],
                choose(argument(1), !0, &[0], allow(), ask()),
                allow(),
            ),
        ),
        (policy::SIGNALLING, unless_passed(ask())),
        (
            policy::ON_ITSELF,
            choose(argument(0), !0, &[0], allow(), fail(EPERM)),
        ),
        (
            &[libc::SYS_ioctl],
            choose(argument(1), !0, &policy::IOCTLS, allow(), fail(ENOTTY)),
        ),
        (
            &[libc::SYS_fcntl],
            choose(
                argument(1),
                !0,
                &policy::DENIED_FCNTLS,
                fail(EINVAL),
                allow(),
            ),
        ),
        (
            &[libc::SYS_socketpair],
            choose(argument(1), 0xf, &connected, allow(), fail(EPERM)),
        ),
        (policy::UNSUPPORTED, fail(EOPNOTSUPP)),
        (policy::DENIED, fail(EPERM)),
        (policy::IGNORED, fail(0)),
        (policy::HARMLESS, allow()),
    ];
    let by_number = rules
        .into_iter()
        .rfold(fail(ENOSYS), |otherwise, (calls, rule)| {
            let numbers: Vec<u32> = calls.iter().map(|&call| call as u32).collect();
            choose(NUMBER, !0, &numbers, rule, otherwise)
        });
    // A call by another convention, such as that of 32-bit x86, has other numbers.
    let kill = decide(libc::SECCOMP_RET_KILL_PROCESS);
    let jump_over_kill = instruction(BPF_JMP | BPF_JEQ, ARCHITECTURE?, 1, 0);
    Some([vec![load(CONVENTION), jump_over_kill], kill, by_number].concat())
}

/// `then` if the word at `offset`, within `mask`, is one of `values`.
fn choose(offset: u32, mask: u32, values: &[u32], then: Code, otherwise: Code) -> Code {
    if values.is_empty() {
        return otherwise;
    }
    let jump = |length: usize| u8::try_from(length).expect("the lists and the rules are short");
    let mut code = vec![load(offset)];
    if mask != !0 {
        code.push(instruction(BPF_ALU | BPF_AND, mask, 0, 0));
    }
    for (later, &value) in (0..values.len()).rev().zip(values) {
        let past_then = if later == 0 { jump(then.len()) } else { 0 };
        code.push(instruction(
            BPF_JMP | BPF_JEQ,
            value,
            jump(later),
            past_then,
        ));
    }
    [code, then, otherwise].concat()
}

fn load(offset: u32) -> sock_filter {
    instruction(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0)
}

fn allow() -> Code {
    decide(libc::SECCOMP_RET_ALLOW)
}

fn fail(error: i32) -> Code {
    decide(libc::SECCOMP_RET_ERRNO | error as u32)
}

fn decide(action: u32) -> Code {
    vec![instruction(BPF_RET, action, 0, 0)]
}

fn instruction(code: u32, k: u32, jt: u8, jf: u8) -> sock_filter {
    let code = code as u16;
    sock_filter { code, jt, jf, k }
}
