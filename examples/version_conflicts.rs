//! Shows each npm package that the workspace's package.json files ask for in more than one version.

use std::collections::BTreeMap;

use gg::files::{self, EntryKind};
use gg::{Failure, views};
use itertools::Itertools;
use serde_json::Value;

fn manifests(directory: &str) -> Result<Vec<String>, Failure> {
    let mut found = Vec::new();
    for entry in files::list_dir(Some(directory))? {
        let path = format!("{directory}/{}", entry.name);
        let searched = !entry.name.starts_with('.') && entry.name != "node_modules";
        match entry.kind {
            EntryKind::Directory if searched => found.extend(manifests(&path)?),
            EntryKind::File if entry.name == "package.json" => found.push(path),
            _ => {}
        }
    }
    Ok(found)
}

fn main() -> Result<(), Failure> {
    let mut wanted: BTreeMap<String, Vec<(String, String)>> = BTreeMap::new();
    for path in manifests(".")? {
        let text = std::fs::read_to_string(&path)?;
        let manifest: Value =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| format!("{path}: {error}"))?;
        let tables = ["dependencies", "devDependencies"].map(|table| manifest[table].as_object());
        for (package, version) in tables.into_iter().flatten().flatten() {
            let askers = wanted.entry(package.clone()).or_default();
            askers.push((version.to_string(), path.clone()));
        }
    }
    wanted.retain(|_, askers| !askers.iter().map(|(version, _)| version).all_equal());

    let mut rows = Vec::new();
    for (package, askers) in &wanted {
        for (version, path) in askers.iter().sorted() {
            rows.push(format!("{package} {version} in {path}"));
        }
    }
    rows.push(format!("Packages in conflict: {}.", wanted.len()));
    views::open_text("Version conflicts", &rows.join("\n"))?;
    Ok(())
}
