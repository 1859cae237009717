//! Lists the names in each Python package's `__all__`, with their signatures. It relies on the sources' formatting.

use std::fs;
use std::path::Path;

pub fn listing() -> String {
    package("crowntick", Path::new("python/crowntick"))
}

fn package(name: &str, folder: &Path) -> String {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let is_source = |path: &&std::path::PathBuf| path.extension().is_some_and(|it| it == "py" || it == "pyi");
    let sources: Vec<_> = paths.iter().filter(is_source).map(|path| statements(path)).collect();
    let all = statements(&folder.join("__init__.py")).into_iter().find(|line| line.starts_with("__all__"));
    let mut text = format!("\npackage {name}\n");
    for export in all.expect("a package has `__all__`").split('"').skip(1).step_by(2) {
        let declared = sources.iter().find_map(|source| declaration(source, export));
        text += &declared
            .unwrap_or_else(|| vec![export.to_owned()])
            .iter()
            .map(|it| format!("  {it}\n"))
            .collect::<String>();
    }
    for inner in paths.iter().filter(|path| path.join("__init__.py").exists()) {
        text += &package(&format!("{name}.{}", inner.file_name().unwrap().display()), inner);
    }
    text
}

/// A function's signature, or a class with its public methods and fields.
fn declaration(source: &[String], name: &str) -> Option<Vec<String>> {
    let start = source.iter().position(|line| declared(line) == Some(name))?;
    let body =
        source[start + 1..].iter().take_while(|line| source[start].starts_with("class ") && line.starts_with(' '));
    let is_public = |name: &str| !name.starts_with('_') || name.ends_with("__");
    let members = body
        .filter(|line| *line == "    @property" || line.strip_prefix("    ").and_then(declared).is_some_and(is_public));
    let lines = std::iter::once(&source[start]).chain(members);
    Some(lines.map(|line| line.trim_end_matches([':', '.', ' ']).to_owned()).collect())
}

/// The name that an unindented statement defines or annotates.
fn declared(statement: &str) -> Option<&str> {
    let defined =
        ["def ", "class "].iter().find_map(|keyword| statement.strip_prefix(keyword)?.split(['(', ':']).next());
    defined.or_else(|| Some(statement.split_once(": ")?.0).filter(|name| !name.contains(' ')))
}

/// A file's statements, each on one line, with no docstrings or comments.
fn statements(path: &Path) -> Vec<String> {
    let code: String = fs::read_to_string(path).unwrap().split(r#"""""#).step_by(2).collect();
    let (mut statements, mut depth) = (Vec::<String>::new(), 0);
    for line in code.lines().map(|line| line.split("  # ").next().unwrap()).filter(|line| !line.trim().is_empty()) {
        match statements.last_mut().filter(|_| depth > 0) {
            Some(open) => {
                *open = format!("{open} {}", line.trim()).replace("( ", "(").replace(" )", ")").replace(",)", ")")
            }
            None => statements.push(line.to_owned()),
        }
        let unquoted: String = line.split('"').step_by(2).collect();
        depth += unquoted.matches(['(', '[', '{']).count() as i32 - unquoted.matches([')', ']', '}']).count() as i32;
    }
    statements
}
