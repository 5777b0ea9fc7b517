//! Puts a rendered site in its folder, in one step, and never over anyone else's files.

use std::collections::HashSet;
use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use walkdir::WalkDir;

use crate::files;
use crate::problem::{Problem, Result};
use crate::site::SOURCE_FOLDERS;

/// Marks a folder as an output, and lists the files in it that warpbook wrote.
const MANIFEST: &str = ".warpbook-output";

/// The new folder, while it is being filled.
pub struct Staging<'a> {
    folder: &'a Path,
    earlier: &'a Path,
    /// Of a file made in it, which shows who may read such files.
    new_file: Metadata,
    written: Mutex<Vec<String>>,
}

/// Replaces the folder `out` with what `fill` writes. Whatever else people put in it is kept.
pub fn replace<T>(root: &Path, out: &Path, fill: impl FnOnce(&Staging) -> Result<T>) -> Result<T> {
    let out = resolve(out)?;
    let root = resolve(root)?;
    if let Some(folder) = SOURCE_FOLDERS.iter().find(|folder| out.starts_with(root.join(folder))) {
        return Err(Problem::error(format!("the output would be inside the site's `{folder}` folder"))
            .in_file(&out)
            .help("choose another folder with --out"));
    }
    let _only_build = files::lock_beside(&out)?;
    let manifest = read_manifest(&out)?;
    files::replace_folder(&out, |folder| {
        let new_file = File::create(folder.join(MANIFEST)).and_then(|file| file.metadata());
        let new_file = new_file.map_err(|error| Problem::io("write", &out, &error))?;
        let staging = Staging { folder, earlier: &out, new_file, written: Mutex::default() };
        let result = fill(&staging)?;
        staging.write_manifest()?;
        if let Some(manifest) = manifest {
            keep_others(&out, &manifest, folder)?;
        }
        Ok(result)
    })
}

impl Staging<'_> {
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        self.written.lock().expect("no writer panics").push(format!("{path}\n"));
        let (file, earlier) = (self.folder.join(path), self.earlier.join(path));
        // A link costs the disk less than a copy, and keeps the date by which uploads skip a file.
        let is_unchanged = self.is_as_new(&earlier, bytes);
        let make = || {
            let is_linked = is_unchanged && fs::hard_link(&earlier, &file).is_ok();
            if is_linked { Ok(()) } else { fs::write(&file, bytes) }
        };
        // Trying the file first saves a system call for each one whose folder exists.
        make()
            .or_else(|_| fs::create_dir_all(file.parent().unwrap_or(self.folder)).and_then(|()| make()))
            .map_err(|error| Problem::io("write", Path::new(path), &error))
    }

    /// Whether a new file with these bytes would differ from `file` in nothing but its date.
    fn is_as_new(&self, file: &Path, bytes: &[u8]) -> bool {
        let is_alike = |it: Metadata| {
            it.is_file() && it.len() == bytes.len() as u64 && access(&it) == access(&self.new_file)
        };
        file.symlink_metadata().is_ok_and(is_alike) && fs::read(file).is_ok_and(|held| held == bytes)
    }

    fn write_manifest(&self) -> Result<()> {
        let mut lines = std::mem::take(&mut *self.written.lock().expect("no writer panics"));
        lines.sort_unstable();
        self.write(MANIFEST, lines.concat().as_bytes())
    }
}

#[cfg(unix)]
fn access(file: &Metadata) -> impl Eq + use<> {
    use std::os::unix::fs::MetadataExt;
    (file.mode(), file.uid(), file.gid())
}

#[cfg(not(unix))]
fn access(file: &Metadata) -> impl Eq + use<> {
    file.permissions()
}

/// An absolute path with no links in it, whether or not it exists yet.
fn resolve(path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path).map_err(|error| Problem::io("find", path, &error))?;
    let mut resolved = PathBuf::new();
    for part in absolute.components() {
        if part == std::path::Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    Ok(resolved)
}

/// The list in an earlier output. Any other folder must be empty.
fn read_manifest(out: &Path) -> Result<Option<String>> {
    if out.join(MANIFEST).is_file() {
        let bytes = files::read(&out.join(MANIFEST), files::MAX_FILE_BYTES)?;
        return Ok(Some(String::from_utf8_lossy(&bytes).into_owned()));
    }
    if out.exists()
        && out.read_dir().map_err(|error| Problem::io("read the folder", out, &error))?.next().is_some()
    {
        return Err(Problem::error("this folder is not empty, and warpbook did not write it")
            .in_file(out)
            .help("choose a new or empty folder with --out, or empty this one yourself"));
    }
    Ok(None)
}

/// Puts in `new` all that `old` has and its manifest does not list.
fn keep_others(old: &Path, manifest: &str, new: &Path) -> Result<()> {
    // An older manifest lists only the names at the top, each with all that is below it.
    let listed: HashSet<&Path> = manifest.lines().chain([MANIFEST]).map(Path::new).collect();
    let own_folders: HashSet<&Path> = listed.iter().flat_map(|file| file.ancestors().skip(1)).collect();
    let within = |path: &'_ Path| path.strip_prefix(old).unwrap_or(path).to_owned();
    let mut kept_folders = Vec::new();
    for entry in WalkDir::new(old).into_iter().filter_entry(|entry| !listed.contains(&*within(entry.path())))
    {
        let entry = entry.map_err(|error| Problem::io("read the folder", old, &error.into()))?;
        let (path, is_folder) = (within(entry.path()), entry.file_type().is_dir());
        if is_folder && own_folders.contains(&*path) {
            continue;
        }
        keep(entry.path(), &new.join(&path), is_folder)?;
        kept_folders.extend(is_folder.then_some(path));
    }
    // Last and from the inside, since a folder may not be writable.
    kept_folders.iter().rev().try_for_each(|path| {
        let old = old.join(path);
        files::copy_access(&old, &new.join(path)).map_err(|error| Problem::io("keep", &old, &error))
    })
}

/// Links a file and does not move it, so that an interrupted build leaves the old folder whole.
fn keep(old: &Path, new: &Path, is_folder: bool) -> Result<()> {
    use std::io::ErrorKind::{AlreadyExists, NotADirectory};
    let made = if is_folder {
        fs::create_dir_all(new)
    } else {
        fs::create_dir_all(new.parent().unwrap_or(new)).and_then(|()| fs::hard_link(old, new))
    };
    let is_same =
        || old.is_file() && matches!((fs::read(old), fs::read(new)), (Ok(old), Ok(new)) if old == new);
    match made {
        Ok(()) => Ok(()),
        Err(error) if !matches!(error.kind(), AlreadyExists | NotADirectory) => {
            Err(Problem::io("keep", old, &error))
        }
        Err(_) if is_same() => Ok(()),
        Err(_) => Err(Problem::error("warpbook did not write this, and the site now needs its place")
            .in_file(old)
            .help("move it out of the output folder")),
    }
}
