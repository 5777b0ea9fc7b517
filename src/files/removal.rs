//! Removes a large folder quickly.

use std::fs;
use std::path::Path;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use walkdir::WalkDir;

/// Removal mostly waits for the disk, so it gains from more threads than there are cores.
const THREADS: usize = 8;

/// Removes as much as it can, and follows no link.
pub fn remove_folder(folder: &Path) {
    // In a built site, these are the pages' folders.
    let inner = WalkDir::new(folder).follow_root_links(false).min_depth(2).max_depth(2).into_iter().flatten();
    let parts: Vec<_> = inner.filter(|entry| entry.file_type().is_dir()).collect();
    if parts.len() > THREADS
        && let Ok(pool) = ThreadPoolBuilder::new().num_threads(THREADS).build()
    {
        pool.install(|| parts.par_iter().for_each(|part| drop(fs::remove_dir_all(part.path()))));
    }
    let _ = fs::remove_dir_all(folder);
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_folder_goes_and_what_its_links_lead_to_stays() {
        let root = tempfile::tempdir().unwrap();
        let [site, other] = ["site", "other"].map(|name| root.path().join(name));
        for page in 0..3 * THREADS {
            for folder in [&site, &other] {
                crate::files::write_atomic(&folder.join(format!("pages/{page}/index.html")), b"").unwrap();
            }
        }
        for place in ["first", "pages/second", "pages/0/third"] {
            symlink(other.join("pages"), site.join(place)).unwrap();
        }
        symlink(&other, root.path().join("link")).unwrap();
        for name in ["site", "link"] {
            remove_folder(&root.path().join(name));
        }
        assert_eq!(crate::files::entries(&root, ""), [other.as_path()]);
        assert_eq!(WalkDir::new(&other).min_depth(3).into_iter().count(), 3 * THREADS);
    }
}
