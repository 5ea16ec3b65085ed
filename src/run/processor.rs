//! Keeps a worker and its programs on one processor.
//!
//! A grader's thread and its program take turns, dozens of times a case. Left free, they wake each
//! other across processors, and both ends sit idle meanwhile.

/// While it lives, the thread that made it, and what that thread starts, stay on one processor.
pub struct Pinned {
    #[cfg(target_os = "linux")]
    before: rustix::thread::CpuSet,
}

impl Pinned {
    /// `None` if there are processors to spare, which a lone program should be free to use.
    #[cfg(target_os = "linux")]
    pub fn worker(index: usize, workers: usize) -> Option<Self> {
        use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
        let before = sched_getaffinity(None).ok()?;
        let allowed: Vec<_> = (0..CpuSet::MAX_CPU)
            .filter(|&cpu| before.is_set(cpu))
            .collect();
        // Any other number of workers would load some processors more than others.
        workers.is_multiple_of(allowed.len()).then_some(())?;
        let mut one = CpuSet::new();
        one.set(allowed[index % allowed.len()]);
        sched_setaffinity(None, &one).ok()?;
        Some(Self { before })
    }

    #[cfg(not(target_os = "linux"))]
    pub fn worker(_index: usize, _workers: usize) -> Option<Self> {
        None
    }
}

#[cfg(target_os = "linux")]
impl Drop for Pinned {
    fn drop(&mut self) {
        let _ = rustix::thread::sched_setaffinity(None, &self.before);
    }
}
