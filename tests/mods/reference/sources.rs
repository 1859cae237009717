//! The types that data is read into, as the plugins' sources declare and document them.

use std::fs;
use std::path::Path;

use syn::{Attribute, Expr, ImplItem, Item, Lit, Meta, Stmt, Token, Type};

/// Every item of the plugins, with the path of its module.
pub struct Sources(Vec<(String, Item)>);

/// A struct or an enum that serde can read.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub module: &'a str,
    pub name: &'a syn::Ident,
    pub attributes: &'a [Attribute],
    pub item: &'a Item,
    is_private: bool,
}

impl Sources {
    pub fn read() -> Self {
        let mut sources = Self(Vec::new());
        for plugin in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("plugins")).unwrap().flatten() {
            sources.add(&plugin.path().join("src"), &format!("crowntick_{}", plugin.file_name().display()));
        }
        sources.0.sort_by(|a, b| a.0.cmp(&b.0));
        sources
    }

    fn add(&mut self, folder: &Path, parent: &str) {
        for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let module = match path.file_stem().unwrap().to_str().unwrap() {
                "lib" | "mod" => parent.to_owned(),
                stem => format!("{parent}::{stem}"),
            };
            if path.is_dir() {
                self.add(&path, &module);
            } else if path.extension().is_some_and(|suffix| suffix == "rs") {
                let items = syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap().items;
                self.0.extend(items.into_iter().map(|item| (module.clone(), item)));
            }
        }
    }

    /// The type that `name` means in a module: its own, or else the nearest one that is visible.
    pub fn declared(&self, module: &str, name: &str) -> Option<Declared<'_>> {
        let all = self.0.iter().filter_map(|(module, item)| {
            let (name, attributes, visibility) = match item {
                Item::Struct(it) => (&it.ident, &it.attrs, &it.vis),
                Item::Enum(it) => (&it.ident, &it.attrs, &it.vis),
                _ => return None,
            };
            Some(Declared {
                module,
                name,
                attributes,
                item,
                is_private: matches!(visibility, syn::Visibility::Inherited),
            })
        });
        let readable = all.filter(|it| it.name == name && has(it.attributes, "derive", "Deserialize"));
        readable
            .filter(|it| !it.is_private || module.starts_with(it.module))
            .max_by_key(|it| nearness(it.module, module))
    }

    /// The literal that a function or a constant stands for, such as `Count::one`, if it is that simple.
    pub fn value_of(&self, module: &str, path: &syn::Path) -> Option<String> {
        let name = &path.segments.last()?.ident;
        let owner = path.segments.iter().nth_back(1).map(|segment| segment.ident.to_string());
        let owner = owner.filter(|owner| owner.starts_with(char::is_uppercase) && owner != "Self");
        let body = |block: &'_ syn::Block| matches!(block.stmts[..], [Stmt::Expr(..)]);
        let mut found: Vec<(&str, &Expr)> = Vec::new();
        for (home, item) in &self.0 {
            let (mut blocks, mut expressions) = (Vec::new(), Vec::new());
            match item {
                Item::Fn(it) if it.sig.ident == *name => blocks.push(&*it.block),
                Item::Const(it) if it.ident == *name => expressions.push(&*it.expr),
                Item::Impl(it) if owner.is_none() || owner == type_name(&it.self_ty) => {
                    for member in &it.items {
                        match member {
                            ImplItem::Fn(it) if it.sig.ident == *name => blocks.push(&it.block),
                            ImplItem::Const(it) if it.ident == *name => expressions.push(&it.expr),
                            _ => {}
                        }
                    }
                }
                _ => {}
            }
            let results = blocks.into_iter().filter(|block| body(block)).flat_map(|block| &block.stmts);
            expressions.extend(results.filter_map(|it| if let Stmt::Expr(it, _) = it { Some(it) } else { None }));
            found.extend(expressions.into_iter().map(|expression| (home.as_str(), expression)));
        }
        let (home, expression) = found.into_iter().max_by_key(|(home, _)| nearness(home, module))?;
        self.literal(home, expression)
    }

    fn literal(&self, module: &str, expression: &Expr) -> Option<String> {
        match expression {
            Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => Some(number.base10_digits().to_owned()),
            Expr::Lit(syn::ExprLit { lit: Lit::Bool(truth), .. }) => Some(truth.value.to_string()),
            Expr::Call(newtype) if newtype.args.len() == 1 => self.literal(module, &newtype.args[0]),
            Expr::Macro(name) => Some(name.mac.tokens.to_string()),
            Expr::Path(constant) => self.value_of(module, &constant.path),
            _ => None,
        }
    }
}

fn nearness(a: &str, b: &str) -> (usize, bool) {
    (a.split("::").zip(b.split("::")).take_while(|(a, b)| a == b).count(), a == b)
}

pub fn type_name(ty: &Type) -> Option<String> {
    if let Type::Path(it) = ty { Some(it.path.segments.last()?.ident.to_string()) } else { None }
}

fn option_of(attributes: &[Attribute], list: &str, name: &str) -> Option<Meta> {
    let parser = syn::punctuated::Punctuated::<Meta, Token![,]>::parse_terminated;
    let lists = attributes.iter().filter(|it| it.path().is_ident(list));
    lists.flat_map(|it| it.parse_args_with(parser).unwrap()).find(|option| option.path().is_ident(name))
}

/// Whether there is a `#[list(name)]`.
pub fn has(attributes: &[Attribute], list: &str, name: &str) -> bool {
    option_of(attributes, list, name).is_some()
}

/// The text in `#[serde(name = "text")]`.
pub fn serde_text(attributes: &[Attribute], name: &str) -> Option<String> {
    text_of(&option_of(attributes, "serde", name)?)
}

fn text_of(meta: &Meta) -> Option<String> {
    match &meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

/// A doc comment on one line, without its links to Rust items.
pub fn doc(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter(|it| it.path().is_ident("doc")).filter_map(|it| text_of(&it.meta));
    let mut text = lines.collect::<String>().trim().to_owned();
    while let Some((start, length)) = text.find("`](").and_then(|start| Some((start, text[start..].find(')')?))) {
        text.replace_range(start + 2..=start + length, "");
    }
    text.replace("[`", "`").replace("`]", "`")
}
