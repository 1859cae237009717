//! The shape of the source: a thin facade, a light battle crate, and modules that form no circles.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::{Item, UseTree};

type Route = Vec<String>;

/// What one module imports from its own crate, and every word in its code.
#[derive(Default)]
struct Module {
    imports: Vec<Route>,
    /// Paths that its code spells out, as in `crate::name::Name`.
    mentions: Vec<Route>,
    words: BTreeSet<String>,
}

struct Crate(BTreeMap<Route, Module>);

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn leaves(tree: &UseTree, before: &[String]) -> Vec<Route> {
    let then = |last: String| [before, &[last]].concat();
    match tree {
        UseTree::Path(path) => leaves(&path.tree, &then(path.ident.to_string())),
        UseTree::Group(group) => group.items.iter().flat_map(|item| leaves(item, before)).collect(),
        UseTree::Name(name) if name.ident == "self" => vec![before.to_vec()],
        UseTree::Name(name) => vec![then(name.ident.to_string())],
        UseTree::Rename(rename) => vec![then(rename.ident.to_string())],
        UseTree::Glob(_) => vec![then("*".into())],
    }
}

impl Crate {
    fn read(source: &Path) -> Self {
        let mut all = Self(BTreeMap::new());
        all.add(Vec::new(), parse(&source.join("lib.rs")), source);
        all
    }

    fn add(&mut self, route: Route, items: Vec<Item>, folder: &Path) {
        let mut module = Module::default();
        for item in items {
            match item {
                Item::Use(import) => module.imports.extend(leaves(&import.tree, &[])),
                Item::Mod(inner) => {
                    let name = inner.ident.to_string();
                    let file = [format!("{name}.rs"), format!("{name}/mod.rs")].map(|it| folder.join(it));
                    let from_file = || parse(file.iter().find(|it| it.exists()).unwrap());
                    let items = inner.content.map_or_else(from_file, |(_, items)| items);
                    self.add([&route[..], std::slice::from_ref(&name)].concat(), items, &folder.join(name));
                }
                other => {
                    let code = quote::quote!(#other).to_string().replace("\\\"", "").replace("'\"'", "");
                    let code = code.split('"').step_by(2).collect::<Vec<_>>().join(" ");
                    let code = code.replace(" :: ", "::").replace(" : ", " ");
                    for path in code.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it)) {
                        let path: Route = path.split("::").map(str::to_owned).collect();
                        let is_import = path.len() > 1 && ["crate", "super"].contains(&&*path[0]);
                        module.words.extend(if is_import { path.last() } else { path.first() }.cloned());
                        module.mentions.extend(is_import.then_some(path));
                    }
                }
            }
        }
        let absolute = |path: Route| match path[0].as_str() {
            "crate" => Some(path[1..].to_vec()),
            "super" => {
                let up = path.iter().take_while(|it| *it == "super").count();
                Some([&route[..route.len() - up], &path[up..]].concat())
            }
            _ => self.0.contains_key(&[&route[..], &path[..1]].concat()).then(|| [&route[..], &path[..]].concat()),
        };
        module.imports = module.imports.into_iter().filter_map(absolute).collect();
        module.mentions = module.mentions.into_iter().filter_map(absolute).collect();
        self.0.insert(route, module);
    }

    /// A module's imports, with each `*` spelt out.
    fn imports(&self, module: &[String]) -> Vec<Route> {
        let spell = |path: &Route| match path.split_last() {
            Some((last, inside)) if last == "*" => self.imports(inside),
            _ => vec![path.clone()],
        };
        self.0.get(module).iter().flat_map(|it| &it.imports).flat_map(spell).collect()
    }

    /// The module that defines what a path names, past any re-exports.
    fn home(&self, path: &[String]) -> Route {
        let length = (0..=path.len()).rfind(|&length| self.0.contains_key(&path[..length])).unwrap();
        let source = self.0[&path[..length]].imports.iter().find(|import| import.last() == path.get(length));
        source.map_or_else(|| path[..length].to_vec(), |source| self.home(source))
    }

    /// Each module or folder that reaches itself through its siblings.
    fn circles(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        for (from, module) in &self.0 {
            let is_used = |path: &Route| path.last().is_some_and(|name| module.words.contains(name));
            let named = [self.imports(from), module.mentions.clone()].concat();
            for to in named.into_iter().filter(is_used).map(|path| self.home(&path)) {
                if let Some(split) = from.iter().zip(&to).position(|(one, other)| one != other) {
                    edges.insert((from[..=split].join("::"), to[..=split].join("::")));
                }
            }
        }
        let reaches = |start: &String, goal: &String| {
            let mut seen = vec![start];
            for index in 0..=edges.len() {
                let Some(&from) = seen.get(index) else { break };
                let next: Vec<_> = edges.iter().filter(|it| it.0 == *from && !seen.contains(&&it.1)).collect();
                seen.extend(next.into_iter().map(|it| &it.1));
            }
            seen.contains(&goal)
        };
        edges.iter().filter(|(from, to)| reaches(to, from)).map(|(from, to)| format!("{from} -> {to}")).collect()
    }
}

fn parse(file: &Path) -> Vec<Item> {
    syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items
}

#[test]
fn the_modules_of_a_crate_form_no_circles() {
    let crates = entries(Path::new("crates")).chain(entries(Path::new("plugins"))).chain(["python".into()]);
    let circles = |folder: PathBuf| (Crate::read(&folder.join("src")).circles(), folder);
    let found: Vec<_> = crates.map(circles).filter(|(circles, _)| !circles.is_empty()).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_circle_is_found_through_a_prelude_and_a_re_export() {
    let folder = tempfile::tempdir().unwrap();
    let source = "mod a { use crate::prelude::*; pub struct A(B); } mod b { pub struct B(crate::A); } mod c { type C = crate::A; }
        pub use a::A; mod prelude { pub use crate::b::B; }";
    fs::write(folder.path().join("lib.rs"), source).unwrap();
    assert_eq!(Crate::read(folder.path()).circles(), ["a -> b", "b -> a"]);
}

#[test]
fn the_top_crate_is_a_thin_facade() {
    let lines: usize = entries(Path::new("src")).map(|file| fs::read_to_string(file).unwrap().lines().count()).sum();
    assert!(lines < 1500, "{lines}");
}

#[test]
fn a_battle_and_its_answers_need_no_terminal_and_no_threads() {
    let arguments = "tree --offline --package crowntick-answers --edges normal --prefix none".split(' ');
    let tree = std::process::Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let needed: BTreeSet<_> =
        str::from_utf8(&tree.stdout).unwrap().lines().flat_map(|it| it.split(' ').next()).collect();
    assert!(needed.contains("bevy_ecs"), "{}", String::from_utf8_lossy(&tree.stderr));
    for heavy in ["clap", "ctrlc", "rayon", "indicatif", "crowntick-cli"] {
        assert!(!needed.contains(heavy), "{heavy}");
    }
}
