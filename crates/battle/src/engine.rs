//! The engine: mechanics, data and bots, put together once and shared by many battles.

use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use crowntick_bots::{BotMaker, Host};
use crowntick_core::data::{Library, Node};
use crowntick_raid::RAID;
use crowntick_royale::ROYALE;

use crate::mods::{self, Changes, Edit, Loaded};
use crate::prelude::*;
use crate::{builtin, season};

/// Everything that battles are made from. Cloning one is cheap, and threads can share it.
#[derive(Resource, Clone)]
pub struct Engine {
    recipe: Arc<Recipe>,
    library: Arc<Library>,
    season: Name,
    /// Whether it plays that season whatever a scenario says.
    is_held: bool,
}

/// What the engines of both games and of every season share.
struct Recipe {
    parts: EngineBuilder,
    mechanics: Mechanics,
    /// What the code mods got wrong without harm.
    warnings: Vec<Fault>,
    /// The data of a raid, and of a match in each season, read when a battle first needs it.
    raid: OnceLock<Loaded>,
    matches: Vec<(Name, OnceLock<Loaded>)>,
}

impl Recipe {
    fn new(parts: EngineBuilder) -> Self {
        let mut app = App::empty();
        register_builtin(&mut app);
        register_mods(&parts.plugins, &mut app);
        let mechanics = app.world().resource::<Mechanics>().clone();
        let matches = season::all().map(|season| (season, OnceLock::new())).collect();
        Self { parts, warnings: mods::idle_orderings(&mechanics, &BUILTIN), mechanics, raid: OnceLock::new(), matches }
    }

    fn load(&self, game: Name, season: Name) -> Result<&Loaded, Fault> {
        let (cell, data) = match self.matches.iter().find(|(known, _)| *known == season) {
            Some((_, cell)) if game == ROYALE => (cell, season::data(season)?),
            _ => (&self.raid, season::find(season).and(builtin::data(game))?),
        };
        Ok(cell.get_or_init(|| Loaded::new(data, &self.parts.edits, &self.mechanics)))
    }

    fn is_sound(&self, game: Name, season: Name) -> bool {
        self.load(game, season).is_ok_and(|loaded| loaded.library().is_ok())
    }

    /// The season that was asked for. Otherwise the first that the mods fit, since one may change a later season's card.
    fn first_season(&self) -> Result<Name, Fault> {
        let fitting = || season::all().find(|&season| self.parts.game == Some(RAID) || self.is_sound(ROYALE, season));
        self.parts.season.map_or_else(|| Ok(fitting().unwrap_or(season::FIRST)), season::find)
    }

    /// The game that was asked for. Otherwise the match, unless the mods fit the raid alone.
    fn first_game(&self, season: Name) -> Name {
        // Only a match has cards, so a mod with one is for the match, however well it would load into a raid.
        let has_cards = || self.load(RAID, season).is_ok_and(Loaded::has_cards);
        let is_for_raid = || !self.is_sound(ROYALE, season) && self.is_sound(RAID, season) && !has_cards();
        self.parts.game.unwrap_or_else(|| if is_for_raid() { RAID } else { ROYALE })
    }

    fn engine(self: &Arc<Self>, game: Name, season: Name, is_held: bool) -> Result<Engine, Fault> {
        Ok(Engine { library: self.load(game, season)?.library()?, recipe: self.clone(), season, is_held })
    }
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
            bots: crowntick_bots::builtin(),
            edits: Vec::new(),
            game: None,
            season: None,
        }
    }

    /// The same code and mods, with the data of a game: `royale` or `raid`. A fault if the mods do not fit that game.
    pub fn for_game(&self, game: Name) -> Result<Self, Fault> {
        let is_it = self.library.data().game() == game;
        if is_it { Ok(self.clone()) } else { self.recipe.engine(game, self.season, self.is_held) }
    }

    /// The same code and mods, held to a season as by [`EngineBuilder::season`].
    pub fn for_season(&self, season: &str) -> Result<Self, Fault> {
        self.recipe.engine(self.library.data().game(), season::find(season.into())?, true)
    }

    /// Whether it has any data mod or assignment.
    pub fn has_mods(&self) -> bool {
        self.recipe.parts.edits.iter().any(|edit| !matches!(**edit, Edit::Preset(..)))
    }

    /// The same code, season and presets, without the data mods and the assignments.
    pub fn without_mods(&self) -> Result<Self, Fault> {
        let mut parts = self.recipe.parts.clone();
        parts.edits.retain(|edit| matches!(**edit, Edit::Preset(..)));
        Arc::new(Recipe::new(parts)).engine(self.library.data().game(), self.season, self.is_held)
    }

    /// The engine for a match that names this season. `locate` says where an unknown one was written.
    pub(crate) fn for_match(&self, named: Option<Name>, locate: impl Fn(Fault) -> Fault) -> Result<Self, Fault> {
        match (self.is_held, season::find(named.unwrap_or(season::FIRST))) {
            // A file's own data may be of a season that is newer than this program.
            (true, _) if named == Some(self.season) => self.for_game(ROYALE),
            (_, Err(fault)) => Err(locate(fault)),
            (false, Ok(season)) if season != self.season => self.recipe.engine(ROYALE, season, false),
            _ => self.for_game(ROYALE),
        }
    }

    /// The season of its cards.
    pub fn season(&self) -> Name {
        self.season
    }

    /// Every season, oldest first.
    pub fn seasons() -> impl Iterator<Item = Name> {
        season::all()
    }

    fn loaded(&self) -> Result<&Loaded, Fault> {
        self.recipe.load(self.library.data().game(), self.season)
    }

    /// What is harmless in its mods but unlikely to be meant, such as a mod that changes nothing.
    pub fn warnings(&self) -> impl Iterator<Item = &Fault> {
        let of_data = self.loaded().map_or(&[][..], Loaded::warnings);
        self.recipe.warnings.iter().chain(of_data)
    }

    /// What its presets, data mods and assignments have changed.
    #[doc(hidden)]
    pub fn changes(&self) -> Changes {
        let values = self.loaded().map_or(&[][..], Loaded::changes);
        Changes::new(self.recipe.parts.edits.iter().map(|edit| &**edit), values)
    }

    /// Its rules and definitions.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Every card that a deck can hold, by name.
    pub fn cards(&self) -> impl Iterator<Item = (&Definition, &crowntick_royale::Card)> {
        let definitions = self.library.data().names().into_iter().filter_map(|name| self.library.definition(name).ok());
        definitions.filter_map(|definition| Some((&**definition, definition.get()?)))
    }

    /// The names of its bots.
    pub fn bot_names(&self) -> impl Iterator<Item = Name> {
        self.recipe.parts.bots.iter().map(|(name, _)| *name)
    }

    /// A new bot of this name, or from the bot file at this path.
    pub fn bot(&self, name: Name) -> Result<Box<dyn Bot>, Fault> {
        self.bot_maker(name).map(|make| make())
    }

    pub(crate) fn bot_maker(&self, name: Name) -> Result<BotMaker, Fault> {
        let path = Path::new(name.as_str());
        match self.recipe.parts.bots.iter().rfind(|(known, _)| *known == name) {
            Some((_, make)) => Ok(make.clone()),
            None if path.extension().is_some() || path.exists() => crowntick_bots::from_file(path),
            None => Err(Fault::unknown("bot", name.as_str(), self.bot_names().map(Name::as_str))),
        }
    }

    /// The same code, with the data that a replay or a snapshot carries in place of its own.
    #[doc(hidden)]
    pub fn carrying(&self, mechanics: &[Name], carried: Node, season: Option<Name>) -> Result<Self, Fault> {
        if let Some(missing) = mechanics.iter().find(|&&name| self.library.mechanics().get(name).is_none()) {
            return Err(Fault::new(format!("it needs the mechanic `{missing}`: open it with the program of that mod")));
        }
        // Sections that are newer than the file keep their built-in values. A rule that one of its own sections lacks
        // takes its default, which is how battles went before there was such a rule.
        let mut data = builtin::data(self.library.data().game())?.rules_only();
        let both = [Some(data.rules()), carried.field("rules")];
        let is_in_both = |section: &&str| both.iter().all(|rules| rules.is_some_and(|it| it.field(section).is_some()));
        let sections = self.library.mechanics().iter().map(|mechanic| mechanic.name().as_str()).filter(is_in_both);
        let removals: String = sections.map(|section| format!("{section:?}: None,")).collect();
        data.apply(Node::parse("the rules", &format!("(rules: {{{removals}}})"))?)?;
        data.apply(carried)?;
        let library = Arc::new(Library::new(data, self.library.mechanics())?);
        Ok(Self { library, season: season.unwrap_or(season::FIRST), is_held: true, ..self.clone() })
    }

    /// Adds the built-in mechanics and the mods' to an app.
    pub(crate) fn register(&self, app: &mut App) {
        register_builtin(app);
        register_mods(&self.recipe.parts.plugins, app);
    }
}

impl Host for Engine {
    fn library(&self) -> &Library {
        &self.library
    }

    fn blank_world(&self) -> World {
        let mut app = App::empty();
        self.register(&mut app);
        std::mem::take(app.world_mut())
    }
}

/// The built-in plugins only declare mechanics, so every world can share one set of declarations.
static BUILTIN: LazyLock<Mechanics> = LazyLock::new(|| {
    let mut app = App::empty();
    crowntick_core::plugin(&mut app);
    crowntick_mechanics::plugin(&mut app);
    crowntick_royale::plugin(&mut app);
    crowntick_raid::plugin(&mut app);
    crowntick_core::declare_released_order(&mut app, crate::released_order::ROWS);
    let mut mechanics = app.world().resource::<Mechanics>().clone();
    mechanics.mark_builtin();
    mechanics
});

fn register_builtin(app: &mut App) {
    app.insert_resource(BUILTIN.clone());
}

fn register_mods(plugins: &[Arc<dyn Plugin>], app: &mut App) {
    plugins.iter().for_each(|plugin| plugin.build(app));
    plugins.iter().for_each(|plugin| plugin.finish(app));
}

/// Gathers code mods, data mods and bots. Faults wait for [`build`](Self::build) or [`check`](Self::check).
///
/// ```
/// # use crowntick_battle as crowntick;
/// use crowntick::prelude::*;
///
/// let engine = Engine::builder()
///     .mod_text("cheap.ron", r#"(patch: {"Knight": (card: (cost: 2))})"#)
///     .set("elixir.start=10")
///     .build()?;
/// let battle = Battle::new(&engine, &Scenario::between_bots())?;
/// assert_eq!(battle.player(Team::Blue).elixir(), 10_000);
/// # Ok::<(), Fault>(())
/// ```
#[derive(Clone)]
pub struct EngineBuilder {
    plugins: Vec<Arc<dyn Plugin>>,
    bots: Vec<(Name, BotMaker)>,
    edits: Vec<Arc<Edit>>,
    game: Option<Name>,
    season: Option<Name>,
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

    /// Says which game the data mods are for: `royale` or `raid`. By default it is the match, unless they fit only the raid.
    pub fn game(self, game: Name) -> Self {
        Self { game: Some(game), ..self }
    }

    /// Holds every match to a season, such as `15.535` or `latest`, whatever its scenario says. Mods lie over the season.
    pub fn season(self, season: &str) -> Self {
        Self { season: Some(season.trim().into()), ..self }
    }

    /// Selects a preset of rules: `client` or `symmetric`, or a mode such as `triple-elixir`. Several can be combined.
    pub fn rules(self, preset: &str) -> Self {
        self.edit(Edit::preset(preset))
    }

    /// Lays a data mod, a file or a folder of them, over the data so far. It is read now.
    pub fn mod_file(self, path: impl AsRef<Path>) -> Self {
        self.edit(Edit::from_path(path.as_ref()))
    }

    /// As [`mod_file`](Self::mod_file), from text that is called `name` in messages.
    pub fn mod_text(self, name: &str, text: &str) -> Self {
        self.edit(Edit::from_text(name, text))
    }

    /// Changes one value, as in `elixir.start=7` or `Knight.body.hitpoints=800`.
    pub fn set(self, assignment: &str) -> Self {
        self.edit(Edit::Set(assignment.to_owned()))
    }

    fn edit(mut self, edit: Edit) -> Self {
        self.edits.push(Arc::new(edit));
        self
    }

    /// Puts the engine together, or gives the first fault in what the mods touch.
    pub fn build(self) -> Result<Engine, Fault> {
        let recipe = Arc::new(Recipe::new(self));
        let season = recipe.first_season()?;
        recipe.engine(recipe.first_game(season), season, recipe.parts.season.is_some())
    }

    /// The data of the game that was asked for, or else of a match, and its engine if that data is sound.
    pub(crate) fn inspect<T>(
        self,
        look: impl FnOnce(Name, Result<&Loaded, Fault>, Option<Engine>, &[Fault]) -> T,
    ) -> T {
        let recipe = Arc::new(Recipe::new(self));
        let game = recipe.parts.game.unwrap_or(ROYALE);
        let season = recipe.first_season();
        let engine = season.clone().and_then(|season| recipe.engine(game, season, true));
        look(game, season.and_then(|season| recipe.load(game, season)), engine.ok(), &recipe.warnings)
    }
}
