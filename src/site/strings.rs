//! The words of the interface: the default theme's, and those that a site gives in their place.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use crate::problem::Problem;
use crate::source::Source;
use crate::yaml;

/// The default file, as `warpbook strings` prints it.
pub const USUAL_TEXT: &str = include_str!("../../templates/strings.yaml");
/// Its name among a theme's templates.
pub const FILE: &str = "strings.yaml";

/// The theme's script that gives the other scripts their strings, and the line of it that they go in.
pub const SCRIPT: &str = "js/theme-strings.js";
const SCRIPT_TABLE: &str = "const STRINGS = {};";

/// Finding a place takes a whole parse of the file.
const MOST_PROBLEMS: usize = 20;

static USUAL: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    yaml::parse(&Source::new(FILE, USUAL_TEXT)).expect("the default strings are a map of texts")
});

#[derive(Clone, Default)]
pub struct Strings(BTreeMap<String, String>);

impl Strings {
    /// Reads the site's own file.
    pub fn load(root: &Path, problems: &mut Vec<Problem>) -> Self {
        let read = Source::read(root, &format!("templates/{FILE}"))
            .and_then(|source| Ok((yaml::parse::<BTreeMap<String, String>>(&source)?, source)));
        let (own, source) = match read {
            Ok(read) => read,
            Err(problem) => {
                problems.push(problem);
                return Self::default();
            }
        };
        let slips = own.iter().filter_map(|(key, text)| Some((key, slip(key, text)?)));
        problems
            .extend(slips.take(MOST_PROBLEMS).map(|(key, problem)| problem.at(yaml::place(&source, &[key]))));
        Self(own)
    }

    /// The English text.
    pub fn usual(key: &str) -> Option<&'static str> {
        USUAL.get(key).map(String::as_str)
    }

    pub fn find(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str).or(Self::usual(key))
    }

    /// For a key that the code names. A test sees that each of those exists.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.find(key).unwrap_or(key)
    }

    /// The same for a text with one value in it.
    pub fn with(&self, key: &str, name: &str, value: impl ToString) -> String {
        self.get(key).replace(&format!("{{{name}}}"), &value.to_string())
    }

    /// The text for a count of one. A site that gives only the plural has that, and not the English singular.
    pub fn singular(&self, key: &str) -> Option<&str> {
        let one = format!("{key}_one");
        if self.0.contains_key(key) { self.0.get(&one).map(String::as_str) } else { self.find(&one) }
    }

    /// The text of [`SCRIPT`] with the strings in it.
    pub fn fill_script(&self, script: &str) -> String {
        let text =
            |key: &str| key.strip_suffix("_one").map_or(self.find(key), |plural| self.singular(plural));
        let table: BTreeMap<_, _> = USUAL.keys().filter_map(|key| Some((key, text(key)?))).collect();
        script.replacen(SCRIPT_TABLE, &format!("const STRINGS = {};", serde_json::json!(table)), 1)
    }
}

fn slip(key: &str, text: &str) -> Option<Problem> {
    let Some(usual) = Strings::usual(key) else {
        let problem = Problem::warning(format!("the theme has no string `{key}`"));
        return Some(problem.help("`warpbook strings` lists them all").suggest(key, USUAL.keys()));
    };
    let mut names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let unknown = names.find(|name| !usual.contains(&format!("{{{name}}}")))?;
    Some(
        Problem::error(format!("this string has no value `{{{unknown}}}`"))
            .help(format!("use the names in the default text: {usual}")),
    )
}
