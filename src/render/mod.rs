//! Turns a checked site into files. Each is made on its own, so `build` makes them in parallel and `serve` on demand.

mod explain;
mod frame;
mod index;
mod listings;
pub mod output;
mod page;
mod practice;
mod provenance;
mod report_page;
mod search;
mod templates;
mod triage;
mod verification;

use std::borrow::Cow;
use std::ops::Range;

use rayon::prelude::*;

pub use self::search::FOLDER as SEARCH_FOLDER;
use self::templates::Templates;
use crate::experiment::standalone;
use crate::files;
use crate::problem::Result;
use crate::site::{Route, Routes, Site, strings};

pub struct Renderer<'a> {
    site: &'a Site,
    templates: Templates,
    /// For a renderer that makes one page for review, the bytes of that page to point out.
    changed: Vec<Range<usize>>,
}

/// Takes a file's path in the output, and its bytes.
type Sink<'a> = &'a (dyn Fn(&str, &[u8]) -> Result<()> + Sync);

impl<'a> Renderer<'a> {
    pub fn new(site: &'a Site) -> Result<Self> {
        Ok(Self { site, templates: Templates::new(site)?, changed: Vec::new() })
    }

    /// A page in which each paragraph or block that holds some of the `changed` bytes has the class `changed`.
    pub fn page_with_changes(
        site: &'a Site,
        id: usize,
        changed: Vec<Range<usize>>,
    ) -> Result<Cow<'static, [u8]>> {
        let path = Routes::file_of(site.pages[id].url());
        Self { changed, ..Self::new(site)? }.render(&path, &site.routes.files[&path])
    }

    pub fn render_all(&self, write: Sink) -> Result<()> {
        let routes: Vec<_> = self.site.routes.files.iter().collect();
        // In order, so that the problem reported does not depend on the threads.
        let failure = routes.par_iter().find_map_first(|(path, route)| {
            self.render(path, route).and_then(|bytes| write(path, &bytes)).err()
        });
        failure.map_or(Ok(()), Err)?;
        self.search_index().par_iter().try_for_each(|(path, bytes)| write(path, bytes))
    }

    /// The file at `path` in the output, as [`Routes::files`] lists it.
    pub fn render(&self, path: &str, route: &Route) -> Result<Cow<'static, [u8]>> {
        let site = self.site;
        let plan = |name: &str| site.lab.get(name).and_then(|it| Some((it.plan.as_ref()?, it)));
        let text = match route {
            Route::Page(id) => self.page(*id)?,
            Route::Index(index, sheet, introduction) => self.index(*index, *sheet, *introduction)?,
            Route::Markdown(id) => page::markdown_copy(site, *id),
            Route::Redirect(id) => self.redirect(Routes::url_of(path), &site.pages[*id])?,
            Route::Report { experiment, gpu, variant } => self.report(experiment, gpu, variant)?,
            Route::Program(name, file) => {
                plan(name).map(|(plan, _)| standalone::file(plan, file)).unwrap_or_default()
            }
            Route::Notebook(name) => {
                let notebook = plan(name)
                    .map(|(plan, it)| standalone::notebook(plan, &it.title, &site.metrics_taught(it)));
                notebook.unwrap_or_default()
            }
            Route::Example(number) => explain::example(site, *number)?,
            Route::Copy(from) => {
                return Ok(files::read(&files::inside(&site.root, from)?, files::MAX_FILE_BYTES)?.into());
            }
            Route::Download { experiment, gpu, variant } => {
                let capture = site.lab.get(experiment).and_then(|it| it.capture(gpu));
                return Ok(capture.map_or(Ok(Vec::new()), |it| it.download(&site.root, variant))?.into());
            }
            Route::Static if path == strings::SCRIPT => {
                site.theme.strings.fill_script(&String::from_utf8_lossy(&site.theme.statics[path].read()?))
            }
            Route::Static => return site.theme.statics[path].read(),
            Route::NotFound => self.not_found()?,
            Route::Sitemap => listings::sitemap(site),
            Route::Llms => listings::llms(site),
        };
        Ok(text.into_bytes().into())
    }

    /// The files below `search-index/`, which depend on every page. There are none with `search: false`.
    pub fn search_index(&self) -> Vec<(String, Vec<u8>)> {
        if self.site.config.search { search::files(self.site) } else { Vec::new() }
    }
}
