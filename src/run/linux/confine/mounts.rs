//! Namespaces, and a root folder that holds only what a program may see.

use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use rustix::thread::UnshareFlags;

use super::access::Access;
use crate::run::folder::{CASE, Folder, MAX_ENTRIES, TEMPORARY};
use crate::run::linux::checked;

/// The cell's folder, as programs see it.
const FOLDER: &str = "/tentti";
/// While the root is built, the machine's files are under the one and the new root under the other.
const OLD: &str = "/old";
const NEW: &str = "/new";
/// Room for what we lay in the folder, beside what the program may write.
const OUR_SHARE_MB: u64 = 512;

/// The caller's next child is the first process of the new namespaces.
pub fn enter_namespaces() -> io::Result<()> {
    let namespaces =
        UnshareFlags::NEWNS | UnshareFlags::NEWPID | UnshareFlags::NEWNET | UnshareFlags::NEWIPC;
    // SAFETY: the descriptor table is not among what is unshared.
    let unshare = |flags| unsafe { rustix::thread::unshare_unsafe(flags) };
    let (user, group) = (rustix::process::geteuid(), rustix::process::getegid());
    if user.is_root() && unshare(namespaces).is_ok() {
        return Ok(());
    }
    unshare(namespaces | UnshareFlags::NEWUSER)?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{0} {0} 1", user.as_raw()))?;
    fs::write("/proc/self/gid_map", format!("{0} {0} 1", group.as_raw()))
}

/// Returns the cell's folder: its path inside, and a descriptor through which all of it is
/// writable.
pub fn build_root(access: &Access, disk_mb: u64) -> io::Result<(PathBuf, OwnedFd)> {
    let private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    mount::mount_change("/", private)?;
    let size_mb = disk_mb.saturating_add(OUR_SHARE_MB).min(1 << 30);
    let options = CString::new(format!(
        "mode=755,size={size_mb}m,nr_inodes={}",
        4 * MAX_ENTRIES
    ))?;
    let safe = MountFlags::NOSUID | MountFlags::NODEV;
    // Any folder will do to stand on: after the pivot, it shows its own contents again.
    mount::mount("tmpfs", "/dev", "tmpfs", safe, options.as_c_str())?;
    fs::create_dir(under("/dev", OLD))?;
    rustix::process::pivot_root("/dev", under("/dev", OLD))?;
    std::env::set_current_dir("/")?;

    for folder in [NEW, FOLDER, "/empty"] {
        fs::create_dir(folder)?;
    }
    Folder::create_layout(Path::new(FOLDER))?;
    mount::mount_bind(NEW, NEW)?;
    add_machine_files(access)?;
    add_own_files()?;
    fs::create_dir(under(NEW, "/proc"))?;
    mount::mount("proc", under(NEW, "/proc"), "proc", safe, None)?;
    make_read_only(Path::new(NEW))?;
    let case = Path::new(FOLDER).join(CASE);
    mount::mount_bind(&case, under(NEW, &case))?;

    let descriptor = File::open(FOLDER)?.into();
    std::env::set_current_dir(NEW)?;
    rustix::process::pivot_root(".", ".")?;
    mount::unmount(".", UnmountFlags::DETACH)?;
    std::env::set_current_dir("/")?;
    Ok((FOLDER.into(), descriptor))
}

fn add_machine_files(access: &Access) -> io::Result<()> {
    // Links come first, so that a bound folder covers those that it has itself.
    for (path, target) in &access.links {
        link(path, target)?;
    }
    for path in access.readable.iter().chain(&access.devices) {
        bind(&under(OLD, path), &under(NEW, path))?;
    }
    for secret in access.hidden.iter().map(|secret| under(NEW, secret)) {
        if secret.is_dir() {
            mount::mount_bind("/empty", secret)?;
        } else if secret.exists() {
            mount::mount_bind(under(OLD, "/dev/null"), secret)?;
        }
    }
    Ok(())
}

fn add_own_files() -> io::Result<()> {
    bind(Path::new(FOLDER), &under(NEW, FOLDER))?;
    link("/dev/fd", "/proc/self/fd")?;
    for (descriptor, name) in ["stdin", "stdout", "stderr"].iter().enumerate() {
        link(
            format!("/dev/{name}"),
            format!("/proc/self/fd/{descriptor}"),
        )?;
    }
    let temporary = Path::new(FOLDER).join(TEMPORARY);
    for path in ["/tmp", "/dev/shm"] {
        // A toolchain may lie there.
        if !under(NEW, path).exists() {
            link(path, &temporary)?;
        }
    }
    Ok(())
}

fn under(root: &str, path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    Path::new(root).join(path.strip_prefix("/").unwrap_or(path))
}

fn create_parents(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

fn link(path: impl AsRef<Path>, target: impl AsRef<Path>) -> io::Result<()> {
    let path = under(NEW, path);
    create_parents(&path)?;
    symlink(target, path)
}

fn bind(source: &Path, target: &Path) -> io::Result<()> {
    if source.is_dir() {
        fs::create_dir_all(target)?;
    } else {
        create_parents(target)?;
        File::create(target)?;
    }
    Ok(mount::mount_bind_recursive(source, target)?)
}

/// With every mount below it.
fn make_read_only(path: &Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    let attributes = libc::mount_attr {
        attr_set: libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID,
        attr_clr: 0,
        propagation: 0,
        userns_fd: 0,
    };
    // SAFETY: both pointers are to live values, and the size is the structure's.
    checked(unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            path.as_ptr(),
            libc::AT_RECURSIVE,
            &raw const attributes,
            size_of::<libc::mount_attr>(),
        )
    })
    .map(drop)
}
