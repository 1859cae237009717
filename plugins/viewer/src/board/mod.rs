//! The board, drawn by Bevy: a mesh for each unit and each label, gizmos for the overlays, and a mesh for each other layer.
//!
//! How everything looks is the business of `crowntick_scene`. This module only keeps what it has made of those shapes.

mod easel;
mod follow;
mod guides;
mod memo;
mod mesher;

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use crowntick_core::prelude::{Point, Team, UnitId};
use crowntick_scene::{Control, Moment, Overlays, Panel, Spot, Stage, Theme};

use easel::Easel;
pub use easel::Piece;

/// Draws the battle of `BattlePlugin`, which should tick at 20 Hz. Add it after Bevy's `DefaultPlugins`.
///
/// One unit of the world is one tile. With Blue at the bottom, the board's corner `(0, 0)` is the origin, and x and y run
/// as they do in the battle. The board lies between z = 0 and z = 10. If the app starts with no `Camera2d`, the plugin
/// adds one that fits the board.
#[derive(Clone)]
#[non_exhaustive]
pub struct BoardPlugin {
    /// The board's colours and shapes.
    pub theme: Arc<Theme>,
    /// The side at the bottom.
    pub bottom: Team,
    /// What shows beside the board.
    pub panel: Panel,
    /// The overlays that are on at the start.
    pub overlays: Overlays,
}

impl Default for BoardPlugin {
    fn default() -> Self {
        let (theme, overlays) = (crowntick_pictures::theme(), Overlays::default());
        Self { theme, bottom: Team::Blue, panel: Panel::Beside, overlays }
    }
}

impl Plugin for BoardPlugin {
    fn build(&self, app: &mut App) {
        furnish(app);
        app.world_mut().resource_mut::<Board>().overlays = self.overlays;
        follow::arrange(app, self.theme.clone(), self.bottom, self.panel);
    }
}

/// Where things are drawn. It is up to date from `Update` on, so a system there can draw on the board with `Gizmos`.
#[derive(Resource, Default)]
pub struct Board {
    /// The overlays that are on. In `crowntick view` they follow the window's keys.
    pub overlays: Overlays,
    /// The unit that is singled out. In `crowntick view` it is the one in the inspector.
    pub selected: Option<UnitId>,
    stage: Option<Stage>,
    units: HashMap<UnitId, Vec2>,
}

impl Board {
    /// Where a unit stands, between the last two ticks.
    pub fn unit(&self, unit: UnitId) -> Option<Vec2> {
        self.units.get(&unit).copied()
    }

    /// Where a point of the battle is drawn, whichever side is at the bottom.
    pub fn place(&self, point: Point) -> Vec2 {
        self.stage.as_ref().map_or(Vec2::ZERO, |stage| in_world(stage, stage.spot(point)))
    }

    /// The point of the battle that is drawn at a place, if the place is on the board.
    pub fn point(&self, place: Vec2) -> Option<Point> {
        let stage = self.stage.as_ref()?;
        stage.point(Spot::new(place.x + stage.field().min.x, stage.field().max.y - place.y))
    }
}

/// A spot of a scene in the world, whose y runs the other way.
pub(crate) fn in_world(stage: &Stage, spot: Spot) -> Vec2 {
    Vec2::new(spot.x - stage.field().min.x, stage.field().max.y - spot.y)
}

/// The board's camera. Meshes and gizmos have no soft edges of their own.
pub(crate) fn camera() -> impl Bundle {
    (Camera2d, Msaa::Sample4)
}

/// Readies an app for [`show`].
pub(crate) fn furnish(app: &mut App) {
    app.init_resource::<Board>().init_resource::<Easel>();
    guides::arrange(app);
}

/// Shows a moment at `scale` pixels to a tile, and gives what can be pressed in it.
pub(crate) fn show(
    world: &mut World,
    stage: &Stage,
    moment: &Moment,
    scale: f32,
) -> Vec<(crowntick_scene::Rect, Control)> {
    let mut layers = stage.layers(moment);
    let board = world.resource_mut::<Board>().into_inner();
    let is_new = board.stage.as_ref().is_none_or(|old| !Arc::ptr_eq(&old.bare().terrain, &stage.bare().terrain));
    if is_new {
        board.stage = Some(stage.clone());
    }
    (board.overlays, board.selected) = (moment.overlays, moment.selected);
    board.units.clear();
    board.units.extend(layers.buildings.iter().chain(&layers.troops).map(|it| (it.unit.id, in_world(stage, it.at))));

    let [red, green, blue, _] = stage.theme().background().0;
    world.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)));
    guides::keep(world, stage.field(), &mut layers, scale);
    let controls = std::mem::take(&mut layers.controls);
    world.resource_scope(|world, mut easel: Mut<Easel>| easel.show(world, stage, is_new, layers, scale));
    controls
}
