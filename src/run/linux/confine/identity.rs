//! Whom a cell runs as when the grader is root.

use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::process::{Gid, Uid};
use rustix::thread::{CapabilitySet, CapabilitySets};

use crate::run::linux::protocol::Setup;

/// Far above the ids that accounts and containers are given.
const UNUSED_IDS: u32 = 0x7e00_0000;
/// For a container that maps only 65,536 ids.
const UNUSED_LOW_IDS: u32 = 61_000;

/// An unprivileged id for this cell alone. Without one, root gives up its capabilities and is
/// confined as an ordinary user would be.
pub fn own_user(
    setup: &Setup,
    has_namespaces: bool,
    has_landlock: bool,
    keeper: u32,
) -> Option<u32> {
    let held = rustix::thread::capabilities(None).ok()?.effective;
    let needed = CapabilitySet::SETUID
        | CapabilitySet::SETGID
        | CapabilitySet::CHOWN
        | CapabilitySet::FOWNER
        | CapabilitySet::KILL
        | CapabilitySet::DAC_OVERRIDE;
    // Containers withhold the right to see what another user's process waits for.
    let stays_visible = held.contains(CapabilitySet::SYS_PTRACE) || !has_landlock;
    // In a mount namespace, we make the folders that lead to a toolchain ourselves.
    let folders_above = if has_namespaces { 0 } else { usize::MAX };
    let is_open = |path| is_open_to_others(path, folders_above);
    let reaches_files = (setup.plan.readable.iter()).all(|path| is_open(path))
        && (has_namespaces || is_open(&setup.scratch));
    if !rustix::process::geteuid().is_root()
        || !held.contains(needed)
        || !stays_visible
        || !reaches_files
    {
        return None;
    }
    let ids = [UNUSED_IDS + keeper, UNUSED_LOW_IDS + keeper % 4000];
    ids.into_iter()
        .find(|&id| is_mapped(id, "uid_map") && is_mapped(id, "gid_map"))
}

fn is_open_to_others(path: &Path, folders_above: usize) -> bool {
    let allows = |path: &Path, bit| {
        path.metadata()
            .map_or(true, |found| found.mode() & bit != 0)
    };
    let real = path.canonicalize().unwrap_or_default();
    let mut above = [path, &real]
        .into_iter()
        .flat_map(|path| path.ancestors().skip(1).take(folders_above));
    allows(path, 0o4) && above.all(|folder| allows(folder, 0o1))
}

fn is_mapped(id: u32, map: &str) -> bool {
    let map = std::fs::read_to_string(format!("/proc/self/{map}")).unwrap_or_default();
    map.lines().any(|line| {
        let numbers: Vec<u64> = line.split_whitespace().flat_map(str::parse).collect();
        matches!(numbers[..], [first, _, count] if (first..first + count).contains(&id.into()))
    })
}

pub fn drop_privileges(user: Option<u32>) -> io::Result<()> {
    if let Some(id) = user {
        let (user, group) = (Uid::from_raw(id), Gid::from_raw(id));
        rustix::thread::set_thread_groups(&[])?;
        rustix::thread::set_thread_res_gid(group, group, group)?;
        rustix::thread::set_thread_res_uid(user, user, user)?;
    }
    // With no_new_privs set, not even root's `exec` brings these back.
    let none = CapabilitySets {
        effective: CapabilitySet::empty(),
        permitted: CapabilitySet::empty(),
        inheritable: CapabilitySet::empty(),
    };
    Ok(rustix::thread::set_capabilities(None, none)?)
}
