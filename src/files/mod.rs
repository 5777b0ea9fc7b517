//! Reading within limits, and writing so that an interruption loses nothing.

mod locks;
mod removal;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};

use include_dir::Dir;
use sha2::{Digest, Sha256};

pub use self::locks::{SCRATCH, lock, lock_beside, lock_file, scratch};
use crate::problem::{Problem, Result};

/// How the name of a file starts until it is whole.
const PARTIAL: &str = ".warpbook-partial-";

/// The most that an image, a download or a file of the theme may hold.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// Reads a whole file, refusing one of more than `limit` bytes before reading it.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let failed = |error| Problem::io("read", path, &error);
    let too_large = || {
        Problem::error(format!("this file is larger than the limit of {} MiB", limit >> 20))
            .in_file(path)
            .help("split it, or leave it out")
    };
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    if size > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
        return Err(Problem::error("this is a Git LFS pointer, not the file itself")
            .in_file(path)
            .help("fetch the file with `git lfs pull`"));
    }
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// `root/path`, unless `..` or a symbolic link would lead it out of `root`, or it is a pipe or a device.
pub fn inside(root: &Path, path: impl AsRef<Path>) -> Result<PathBuf> {
    let path = path.as_ref();
    let mut joined = root.to_owned();
    let mut plain = true;
    for part in path.components() {
        joined.push(part);
        plain &=
            matches!(part, Component::Normal(_)) && joined.symlink_metadata().ok().is_none_or(is_ordinary);
    }
    if plain {
        return Ok(joined);
    }
    let real = |path: &Path| path.canonicalize().map_err(|error| Problem::io("read", path, &error));
    if !real(&joined)?.starts_with(real(root)?) {
        return Err(Problem::error("this path leads outside the site")
            .in_file(path)
            .help("copy the file into the site"));
    }
    // Opening a pipe waits for a writer, for ever.
    if !joined.metadata().is_ok_and(is_ordinary) {
        return Err(Problem::error("this is a pipe or a device, not a file").in_file(path).help("remove it"));
    }
    Ok(joined)
}

fn is_ordinary(metadata: fs::Metadata) -> bool {
    metadata.is_file() || metadata.is_dir()
}

/// Writes a file so that it holds either its old bytes or all the new ones.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = parent(path);
        fs::create_dir_all(folder)?;
        clear_abandoned_files(folder);
        let mut file =
            tempfile::Builder::new().prefix(PARTIAL).make_in(folder, |path| File::create_new(path))?;
        // Where a file system has no locks, no other run can take this one and clear the file either.
        let _ = file.as_file().lock();
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| Problem::io("write", path, &error))
}

/// Removes what killed runs had half written. A live run locks its file before the first byte.
fn clear_abandoned_files(folder: &Path) {
    for path in entries(folder, PARTIAL) {
        let is_begun = path.symlink_metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        if is_begun && is_unlocked(&path) {
            let _ = fs::remove_file(path);
        }
    }
}

fn is_unlocked(path: &Path) -> bool {
    File::options().write(true).open(path).is_ok_and(|file| file.try_lock().is_ok())
}

/// Fills a new folder, then swaps it with `path` in one step. If `fill` fails, `path` is untouched.
pub fn replace_folder<T>(path: &Path, fill: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let failed = |error| Problem::io("write", path, &error);
    let folder = parent(path);
    fs::create_dir_all(folder).map_err(failed)?;
    let prefix = format!(".warpbook-{}.", path.file_name().unwrap_or_default().display());
    clear_abandoned(path, &prefix).map_err(failed)?;
    let staging = tempfile::Builder::new().prefix(&prefix).tempdir_in(folder).map_err(failed)?;
    let in_use = File::create(staging.path().join("lock")).map_err(failed)?;
    in_use.lock().map_err(failed)?;
    // Written after locking, so it also tells `clear_abandoned` that a free lock means a dead run.
    fs::write(staging.path().join(".gitignore"), "*\n").map_err(failed)?;
    let fresh = staging.path().join("new");
    fs::create_dir(&fresh).map_err(failed)?;
    if path.exists() {
        copy_access(path, &fresh).map_err(failed)?;
    }
    let result = fill(&fresh)?;
    if path.exists() { exchange(&fresh, path) } else { fs::rename(&fresh, path) }.map_err(failed)?;
    // The old files go before the lock file does, so that the next run can finish this if it is killed.
    removal::remove_folder(&fresh);
    Ok(result)
}

/// Gives a new folder the permissions of an old one and, as far as this user may, its group and owner.
pub fn copy_access(old: &Path, new: &Path) -> std::io::Result<()> {
    let metadata = old.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};
        let _ = chown(new, None, Some(metadata.gid()));
        let _ = chown(new, Some(metadata.uid()), None);
    }
    // Some file systems give every folder the same permissions, and refuse to set them.
    if new.metadata()?.permissions() == metadata.permissions() {
        return Ok(());
    }
    fs::set_permissions(new, metadata.permissions())
}

/// Removes the staging folders that killed runs left beside `path`. A live run holds the lock in its own.
fn clear_abandoned(path: &Path, prefix: &str) -> std::io::Result<()> {
    for staging in entries(parent(path), prefix) {
        if staging.join(".gitignore").exists() && is_unlocked(&staging.join("lock")) {
            if staging.join("old").exists() && !path.exists() {
                fs::rename(staging.join("old"), path)?;
            }
            // Another run may be clearing it too.
            let _ = fs::remove_dir_all(staging);
        }
    }
    Ok(())
}

/// A folder's entries whose names start so, from Z to A. One that cannot be read has none.
pub fn entries(folder: impl AsRef<Path>, start: &str) -> Vec<PathBuf> {
    let all = folder.as_ref().read_dir().into_iter().flatten().flatten();
    let mut found: Vec<_> = all
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(start))
        .map(|entry| entry.path())
        .collect();
    found.sort_by(|a, b| b.cmp(a));
    found
}

/// The files of a folder in the binary, by their paths in it.
pub fn embedded(folder: &'static Dir) -> Vec<(String, &'static [u8])> {
    let own = folder.files().map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()));
    own.chain(folder.dirs().flat_map(embedded)).collect()
}

/// The SHA-256 of some bytes, in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Whether a file name is hidden, or one that an editor or file manager leaves behind.
pub fn is_clutter(name: &str) -> bool {
    const ENDINGS: [&str; 7] = ["~", ".bak", ".orig", ".rej", ".swp", ".swo", ".tmp"];
    name.starts_with('.')
        || name.starts_with('#') && name.ends_with('#')
        || name.starts_with("~$")
        || matches!(name, "Thumbs.db" | "desktop.ini" | "__MACOSX")
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn exchange(fresh: &Path, path: &Path) -> std::io::Result<()> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, fresh, CWD, path, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    // Network file systems cannot exchange two folders, so the old one steps aside first.
    let old = fresh.with_file_name("old");
    fs::rename(path, &old)?;
    fs::rename(fresh, path).or_else(|error| fs::rename(&old, path).and(Err(error)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_replacement_keeps_the_old_folder() {
        let root = tempfile::tempdir().unwrap();
        let out = root.path().join("out");
        replace_folder(&out, |new| write_atomic(&new.join("a"), b"old")).unwrap();
        replace_folder(&out, |_| Err::<(), _>(Problem::error("no"))).unwrap_err();
        assert_eq!(fs::read(out.join("a")).unwrap(), b"old");
        replace_folder(&out, |new| write_atomic(&new.join("b"), b"new")).unwrap();
        assert!(!out.join("a").exists() && out.join("b").exists());
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_write_clears_a_dead_runs_file_and_spares_a_live_ones() {
        let root = tempfile::tempdir().unwrap();
        let [dead, live, new] =
            ["dead", "live", "new"].map(|name| root.path().join(format!("{PARTIAL}{name}")));
        for (path, bytes) in [(&dead, "half"), (&live, "half"), (&new, "")] {
            fs::write(path, bytes).unwrap();
        }
        let writer = File::open(&live).unwrap();
        writer.lock().unwrap();
        write_atomic(&root.path().join("a"), b"whole").unwrap();
        assert_eq!([dead, live, new].map(|path| path.exists()), [false, true, true]);
    }

    #[test]
    fn paths_cannot_leave_the_site() {
        let outer = tempfile::tempdir().unwrap();
        let root = outer.path().join("site");
        write_atomic(&root.join("own"), b"").unwrap();
        write_atomic(&outer.path().join("other"), b"").unwrap();
        assert!(inside(&root, "./own").is_ok());
        assert!(inside(&root, "../other").unwrap_err().message.contains("outside the site"));
    }
}
