//! The engine: mechanics, data and bots, put together once and shared by many battles.

use std::path::Path;
use std::sync::Arc;

use crowntick_core::data::{Data, Library, Node};

use crate::bots::{self, BotMaker};
use crate::prelude::*;
use crate::{builtin, files};

/// Everything that battles are made from. Cloning one is cheap, and threads can share it.
#[derive(Resource, Clone)]
pub struct Engine {
    plugins: Arc<[Arc<dyn Plugin>]>,
    bots: Arc<[(Name, BotMaker)]>,
    library: Arc<Library>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// The built-in mechanics and data, under the client's rules.
    pub fn new() -> Self {
        Self::builder().build().expect("the built-in data fits the built-in mechanics")
    }

    /// An engine with mods.
    pub fn builder() -> EngineBuilder {
        EngineBuilder {
            plugins: Vec::new(),
            bots: bots::builtin(),
            data: Ok(builtin::MATCH.clone()),
            touched: Vec::new(),
        }
    }

    /// Its rules and definitions.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Every card that a deck can hold, by name.
    pub fn cards(&self) -> impl Iterator<Item = (&Definition, &crate::Card)> {
        let definitions = self.library.data().names().into_iter().filter_map(|name| self.library.definition(name).ok());
        definitions.filter_map(|definition| Some((&**definition, definition.get()?)))
    }

    /// The names of its bots.
    pub fn bot_names(&self) -> impl Iterator<Item = Name> {
        self.bots.iter().map(|(name, _)| *name)
    }

    pub(crate) fn bot(&self, name: Name) -> Result<Box<dyn Bot>, Fault> {
        let found = self.bots.iter().rfind(|(known, _)| *known == name);
        found
            .map(|(_, make)| make())
            .ok_or_else(|| Fault::unknown("bot", name.as_str(), self.bot_names().map(Name::as_str)))
    }

    /// The same code, with the data that a replay or a snapshot carries in place of its own.
    pub(crate) fn carrying(&self, mechanics: &[Name], carried: Node) -> Result<Self, Fault> {
        if let Some(missing) = mechanics.iter().find(|&&name| self.library.mechanics().get(name).is_none()) {
            return Err(Fault::new(format!("it needs the mechanic `{missing}`: open it with the program of that mod")));
        }
        // Rules that are newer than the file keep their built-in values.
        let mut data = builtin::MATCH.rules_only();
        data.apply(carried)?;
        Ok(Self { library: Arc::new(Library::new(data, self.library.mechanics())?), ..self.clone() })
    }

    /// Adds the built-in mechanics and the mods' to an app.
    pub(crate) fn register(&self, app: &mut App) {
        register(&self.plugins, app);
    }
}

fn register(plugins: &[Arc<dyn Plugin>], app: &mut App) {
    crowntick_core::plugin(app);
    crowntick_mechanics::plugin(app);
    crowntick_royale::plugin(app);
    crowntick_forms::plugin(app);
    crowntick_raid::plugin(app);
    plugins.iter().for_each(|plugin| plugin.build(app));
    plugins.iter().for_each(|plugin| plugin.finish(app));
}

/// Gathers code mods, data mods and bots. The first fault is kept, and [`build`](Self::build) returns it.
#[derive(Clone)]
pub struct EngineBuilder {
    plugins: Vec<Arc<dyn Plugin>>,
    bots: Vec<(Name, BotMaker)>,
    data: Result<Data, Fault>,
    /// What the mods have added or patched, which is checked though no deck may hold it.
    touched: Vec<Name>,
}

impl EngineBuilder {
    /// Adds a code mod. The order of plugins changes no battle.
    pub fn plugin(mut self, plugin: impl Plugin) -> Self {
        self.plugins.push(Arc::new(plugin));
        self
    }

    /// Adds a bot that scenarios can name.
    pub fn bot<B: Bot>(mut self, name: &str, make: impl Fn() -> B + Send + Sync + 'static) -> Self {
        self.bots.push((Name::new(name), Arc::new(move || Box::new(make()))));
        self
    }

    /// Selects a rule preset: `client` or `symmetric`.
    pub fn rules(self, preset: &str) -> Self {
        let presets: Vec<_> = builtin::files("presets/").collect();
        let found = presets.iter().find(|(name, _)| Name::new(name) == preset).map(|(_, file)| file.clone());
        self.change(|data| {
            data.apply(found.ok_or_else(|| Fault::unknown("rule preset", preset, presets.iter().map(|it| it.0)))?)
        })
    }

    /// Lays a data mod, a file or a folder of them, over the data so far.
    pub fn mod_file(self, path: impl AsRef<Path>) -> Self {
        match crate::mods::files(path.as_ref()) {
            Ok(paths) => paths.iter().fold(self, |it, path| it.change(|data| data.apply(files::read_ron(path)?))),
            Err(fault) => self.change(|_| Err(fault)),
        }
    }

    /// As [`mod_file`](Self::mod_file), from text that is called `name` in messages.
    pub fn mod_text(self, name: &str, text: &str) -> Self {
        self.change(|data| data.apply(files::parse_ron(name, text)?))
    }

    /// Changes one value, as in `elixir.start=7` or `Knight.body.hitpoints=800`.
    pub fn set(self, assignment: &str) -> Self {
        self.change(|data| data.set(assignment))
    }

    fn change(mut self, edit: impl FnOnce(&mut Data) -> Result<Vec<Name>, Fault>) -> Self {
        self.data = self.data.and_then(|mut data| {
            self.touched.extend(edit(&mut data)?);
            Ok(data)
        });
        self
    }

    /// Puts the engine together.
    pub fn build(self) -> Result<Engine, Fault> {
        let mut app = App::empty();
        register(&self.plugins, &mut app);
        let library = Library::new(self.data?, app.world().resource())?;
        Catalogue::new(&library, self.touched)?;
        Ok(Engine { plugins: self.plugins.into(), bots: self.bots.into(), library: Arc::new(library) })
    }
}
