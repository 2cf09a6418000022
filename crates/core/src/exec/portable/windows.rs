//! A job as a job object, which holds every process that the program starts.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{io, ptr, thread};

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading as threads;

use super::watch::Reading;
use crate::exec::{Invocation, Limits, Status};

/// The limit is on memory in use, as on Linux. A job can only limit what is reserved, so it allows this much more.
const SPARE_MEMORY: u64 = 2 << 30;
const MOST_PROCESSES: usize = 256;
/// A job counts time in these.
const TICK_NANOS: u64 = 100;
/// How long killed processes may take to close their files.
const LONGEST_END: Duration = Duration::from_secs(2);

/// Dropping it kills all its processes, and so does the end of the runner.
pub(super) struct Job {
    object: OwnedHandle,
    leader: Child,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for all.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_PROCESSES],
}

impl Job {
    pub(super) fn start(mut command: Command, invocation: &Invocation) -> io::Result<Self> {
        // SAFETY: the first call takes a plain number, and the second makes a handle with no name or attributes.
        let object = unsafe {
            // Programs inherit this, so that none opens a dialog.
            SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
            owned(jobs::CreateJobObjectW(ptr::null(), ptr::null()))?
        };
        let limits = job_limits(invocation.limits);
        let class = jobs::JobObjectExtendedLimitInformation;
        // SAFETY: the pointer and the size are those of the type that this class takes.
        checked(unsafe {
            jobs::SetInformationJobObject(
                object.as_raw_handle(),
                class,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        // It must start no child before it is in the job. In a group of its own, it does not get the user's Ctrl-C.
        let leader = command
            .creation_flags(threads::CREATE_SUSPENDED | threads::CREATE_NEW_PROCESS_GROUP)
            .spawn()?;
        let mut job = Self { object, leader };
        // SAFETY: both handles are open.
        let joined = checked(unsafe {
            jobs::AssignProcessToJobObject(job.object.as_raw_handle(), job.leader.as_raw_handle())
        });
        match joined.and_then(|()| resume(job.leader.id())) {
            Ok(()) => Ok(job),
            Err(error) => job.leader.kill().and(Err(error)),
        }
    }

    /// Whether the leader ends within `timeout`.
    pub(super) fn wait(&mut self, timeout: Duration) -> bool {
        // SAFETY: the handle is open.
        unsafe {
            threads::WaitForSingleObject(self.leader.as_raw_handle(), timeout.as_millis() as u32)
                != WAIT_TIMEOUT
        }
    }

    pub(super) fn measure(&self) -> Reading {
        let mut times = jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let mut peaks = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // SAFETY: each type is that of its class.
        let is_told = unsafe {
            self.ask(jobs::JobObjectBasicAccountingInformation, &mut times)
                && self.ask(jobs::JobObjectExtendedLimitInformation, &mut peaks)
        };
        // Every process has some memory. So a job with none keeps no accounts, as under Wine.
        let ticks = Some(times.TotalUserTime + times.TotalKernelTime)
            .filter(|_| is_told && peaks.PeakJobMemoryUsed > 0);
        let members: Vec<_> = self.members().iter().map(memory_of).collect();
        let together: usize = members.iter().map(|it| it.WorkingSetSize).sum();
        let peaks = members
            .iter()
            .copied()
            .chain([memory_of(&self.leader)])
            .map(|it| it.PeakWorkingSetSize);
        let bytes = peaks.fold(together, usize::max);
        Reading {
            cpu: ticks.map(|it| Duration::from_nanos(it as u64 * TICK_NANOS)),
            memory_kb: Some(bytes as u64 / 1024).filter(|&it| it > 0),
        }
    }

    /// Kills what is left, and tells how the leader ended.
    pub(super) fn end(&mut self) -> Status {
        // SAFETY: the handle is open.
        unsafe { jobs::TerminateJobObject(self.object.as_raw_handle(), 1) };
        let code = self.leader.wait().ok().and_then(|it| it.code());
        let began = Instant::now();
        while !self.members().is_empty() && began.elapsed() < LONGEST_END {
            thread::sleep(Duration::from_millis(1));
        }
        match code {
            // A program that crashes exits with the code of its exception. `return -1` is far from those.
            Some(code) if matches!(code as u32 >> 16, 0xC000 | 0x8000 | 0xE06D) => {
                Status::Killed(code)
            }
            code => code.map(Status::Exited).unwrap_or_default(),
        }
    }

    fn members(&self) -> Vec<OwnedHandle> {
        let mut members = Members {
            assigned: 0,
            listed: 0,
            ids: [0; MOST_PROCESSES],
        };
        let rights = threads::PROCESS_QUERY_LIMITED_INFORMATION;
        // SAFETY: `Members` has the layout of that class, and `OpenProcess` makes a handle.
        unsafe {
            self.ask(jobs::JobObjectBasicProcessIdList, &mut members);
            let ids = members.ids.iter().take(members.listed as usize);
            ids.flat_map(|&id| owned(threads::OpenProcess(rights, 0, id as u32)))
                .collect()
        }
    }

    /// # Safety
    ///
    /// `T` must be what the system gives for `class`.
    unsafe fn ask<T>(&self, class: jobs::JOBOBJECTINFOCLASS, answer: &mut T) -> bool {
        let (place, size) = (ptr::from_mut(answer).cast(), size_of::<T>() as u32);
        // SAFETY: the handle is open, and no more than `size` bytes are written.
        unsafe {
            jobs::QueryInformationJobObject(
                self.object.as_raw_handle(),
                class,
                place,
                size,
                ptr::null_mut(),
            ) != 0
        }
    }
}

/// The runner holds a program to its own limits. These are wider, for when it does not come to that.
fn job_limits(limits: Limits) -> jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
    let time =
        limits.cpu.saturating_add(Duration::from_secs(2)).as_nanos() / u128::from(TICK_NANOS);
    jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
        BasicLimitInformation: jobs::JOBOBJECT_BASIC_LIMIT_INFORMATION {
            LimitFlags: jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
                | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
                | jobs::JOB_OBJECT_LIMIT_ACTIVE_PROCESS
                | jobs::JOB_OBJECT_LIMIT_JOB_TIME
                | jobs::JOB_OBJECT_LIMIT_JOB_MEMORY,
            ActiveProcessLimit: MOST_PROCESSES as u32,
            PerJobUserTimeLimit: time.try_into().unwrap_or(i64::MAX),
            ..Default::default()
        },
        JobMemoryLimit: (limits.memory + SPARE_MEMORY)
            .try_into()
            .unwrap_or(usize::MAX),
        ..Default::default()
    }
}

/// Lets a process that was started suspended run. The standard library does not give its thread.
fn resume(process: u32) -> io::Result<()> {
    let mut entry = THREADENTRY32 {
        dwSize: size_of::<THREADENTRY32>() as u32,
        ..Default::default()
    };
    // SAFETY: the handles are new and open, and `entry` states its own size.
    unsafe {
        let all = owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
        checked(Thread32First(all.as_raw_handle(), &raw mut entry))?;
        while entry.th32OwnerProcessID != process {
            checked(Thread32Next(all.as_raw_handle(), &raw mut entry))?;
        }
        let thread = owned(threads::OpenThread(
            threads::THREAD_SUSPEND_RESUME,
            0,
            entry.th32ThreadID,
        ))?;
        checked((threads::ResumeThread(thread.as_raw_handle()) != u32::MAX).into())
    }
}

/// All is 0 if the system does not tell.
fn memory_of(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open, and the size is that of the local.
    unsafe {
        K32GetProcessMemoryInfo(
            process.as_raw_handle(),
            &raw mut counters,
            size_of_val(&counters) as u32,
        )
    };
    counters
}

fn checked(has_worked: i32) -> io::Result<()> {
    (has_worked != 0)
        .then_some(())
        .ok_or_else(io::Error::last_os_error)
}

/// # Safety
///
/// `handle` must be what a call returned that makes a new one.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    checked((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: it is open, and nothing else has it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
