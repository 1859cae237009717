//! The entities that show the board, kept from frame to frame.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;
use crowntick_core::prelude::UnitId;
use crowntick_scene::{Figure, Layers, Shape, Spot, Stage};

use super::in_world;
use super::memo::Memo;
use super::mesher::Mesher;

/// The most pixels by which an edge may stray from its curve.
const TOLERANCE: f32 = 0.25;
/// The frames between two clearings of what has not been used.
const MEMO_FRAMES: u32 = 256;

/// The entity that shows a unit's body. Its `Transform` follows that unit, so its children do too.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// The unit.
    pub unit: UnitId,
}

/// The layers, by their z.
#[derive(Clone, Copy)]
enum Depth {
    Terrain,
    Ground,
    Border,
    Buildings,
    Shadows,
    Troops,
    Air,
    Marks,
    Labels,
    Panel,
}

/// A layer that is one mesh, which is made again when its shapes change.
struct Sheet {
    entity: Entity,
    mesh: Handle<Mesh>,
    shapes: Vec<Shape>,
}

/// A text, its size, and its colours.
type Lettering = (String, u32, [Option<[u8; 4]>; 2]);

#[derive(Resource, Default)]
pub(super) struct Easel {
    mesher: Mesher,
    material: Option<Handle<ColorMaterial>>,
    frame: u32,
    sheets: [Option<Sheet>; Depth::Panel as usize + 1],
    /// The mesh of each guise and of each label.
    figures: Memo<u64, Handle<Mesh>>,
    letterings: Memo<Lettering, Handle<Mesh>>,
    /// Each unit's entity, and the last frame that showed it.
    pieces: HashMap<UnitId, (Entity, u32)>,
    labels: Vec<Entity>,
}

impl Easel {
    pub fn show(&mut self, world: &mut World, stage: &Stage, is_new: bool, layers: Layers, scale: f32) {
        // Curves are cut again only when the scale has doubled or halved.
        let tolerance = TOLERANCE / scale.max(8.0).log2().ceil().exp2();
        if is_new || tolerance != self.mesher.tolerance {
            self.mesher.tolerance = tolerance;
            (self.figures, self.letterings) = Default::default();
            self.sheets.iter_mut().flatten().for_each(|sheet| sheet.shapes = vec![Shape::circle(Spot::default(), 0.0)]);
            self.lay(world, stage, Depth::Terrain, stage.bare().terrain.to_vec());
        }
        self.frame += 1;
        if self.frame.is_multiple_of(MEMO_FRAMES) {
            self.mesher.age();
            self.figures.age();
            self.letterings.age();
        }
        let (texts, leaders) = layers.labels.into_iter().partition(|it| matches!(it.figure, Figure::Text { .. }));
        for (depth, shapes) in [
            (Depth::Ground, layers.ground),
            (Depth::Border, layers.border),
            (Depth::Shadows, layers.shadows),
            (Depth::Air, layers.air),
            (Depth::Marks, layers.marks),
            (Depth::Labels, leaders),
            (Depth::Panel, layers.panel),
        ] {
            self.lay(world, stage, depth, shapes);
        }
        self.stand(world, stage, Depth::Buildings, &layers.buildings);
        self.stand(world, stage, Depth::Troops, &layers.troops);
        for (_, (entity, _)) in self.pieces.extract_if(|_, (_, shown)| *shown != self.frame) {
            world.despawn(entity);
        }
        self.write(world, stage, texts);
    }

    fn spawn(&mut self, world: &mut World, mesh: Handle<Mesh>, more: impl Bundle) -> Entity {
        let material = self.material.get_or_insert_with(|| {
            let material = ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..default() };
            world.resource_mut::<Assets<ColorMaterial>>().add(material)
        });
        world.spawn((Mesh2d(mesh), MeshMaterial2d(material.clone()), NoFrustumCulling, more)).id()
    }

    fn lay(&mut self, world: &mut World, stage: &Stage, depth: Depth, shapes: Vec<Shape>) {
        let mut sheet = self.sheets[depth as usize].take().unwrap_or_else(|| {
            let mesh = world.resource::<Assets<Mesh>>().reserve_handle();
            Sheet { entity: self.spawn(world, mesh.clone(), Visibility::Hidden), mesh, shapes: Vec::new() }
        });
        if sheet.shapes != shapes {
            let mesh = self.mesher.mesh(stage.theme(), &shapes);
            let visibility = if mesh.is_some() { Visibility::Inherited } else { Visibility::Hidden };
            if let Some(mesh) = mesh {
                world.resource_mut::<Assets<Mesh>>().insert(&sheet.mesh, mesh).expect("the sheet holds its handle");
            }
            let place = in_world(stage, Spot::default()).extend(depth as u8 as f32);
            update(world, sheet.entity, place, &sheet.mesh);
            world.get_mut::<Visibility>(sheet.entity).iter_mut().for_each(|it| _ = it.set_if_neq(visibility));
            sheet.shapes = shapes;
        }
        self.sheets[depth as usize] = Some(sheet);
    }

    fn stand(&mut self, world: &mut World, stage: &Stage, depth: Depth, pieces: &[crowntick_scene::Piece]) {
        for (index, piece) in pieces.iter().enumerate() {
            let make = || add(world, self.mesher.mesh(stage.theme(), &stage.figure(piece)));
            let mesh = self.figures.get(piece.guise, make);
            let place = in_world(stage, piece.at).extend(depth as u8 as f32 + index as f32 / pieces.len() as f32);
            let known = self.pieces.get_mut(&piece.unit.id);
            match known.filter(|(entity, _)| update(world, *entity, place, mesh)) {
                Some((_, shown)) => *shown = self.frame,
                None => {
                    let (mesh, unit) = (mesh.clone(), piece.unit.id);
                    let entity = self.spawn(world, mesh, (Piece { unit }, Transform::from_translation(place)));
                    self.pieces.insert(unit, (entity, self.frame));
                }
            }
        }
    }

    fn write(&mut self, world: &mut World, stage: &Stage, texts: Vec<Shape>) {
        self.labels.drain(texts.len().min(self.labels.len())..).for_each(|entity| _ = world.despawn(entity));
        for (index, mut shape) in texts.into_iter().enumerate() {
            let paints = [shape.fill, shape.stroke.map(|(colour, _)| colour)].map(|paint| paint.map(|it| it.0));
            let Figure::Text { text, at, size, .. } = &mut shape.figure else { continue };
            let (key, at) = ((text.clone(), size.to_bits(), paints), std::mem::take(at));
            let mesh = self.letterings.get(key, || add(world, self.mesher.mesh(stage.theme(), &[shape]))).clone();
            let place = in_world(stage, at).extend(Depth::Labels as u8 as f32 + 0.5);
            match self.labels.get(index) {
                Some(&entity) => _ = update(world, entity, place, &mesh),
                None => {
                    let entity = self.spawn(world, mesh, Transform::from_translation(place));
                    self.labels.push(entity);
                }
            }
        }
    }
}

fn add(world: &mut World, mesh: Option<Mesh>) -> Handle<Mesh> {
    mesh.map(|mesh| world.resource_mut::<Assets<Mesh>>().add(mesh)).unwrap_or_default()
}

/// Moves an entity and gives it a mesh, unless it has them. Returns false if something else has despawned it.
fn update(world: &mut World, entity: Entity, place: Vec3, mesh: &Handle<Mesh>) -> bool {
    let Ok(mut entity) = world.get_entity_mut(entity) else { return false };
    if let Some(mut transform) = entity.get_mut::<Transform>().filter(|it| it.translation != place) {
        transform.translation = place;
    }
    if let Some(mut shown) = entity.get_mut::<Mesh2d>().filter(|it| it.0 != *mesh) {
        shown.0 = mesh.clone();
    }
    true
}
