//! Stored files in a release whose cards or code have changed, and files from a release that is newer.

use std::collections::BTreeMap;
use std::io::Read;

use crowntick::prelude::*;
use crowntick::testing::Fight;
use crowntick::{Replay, Snapshot};

use super::{desk, sample};

#[test]
fn a_replay_and_a_snapshot_outlive_a_balance_update() {
    let updates = ["Knight.attack.damage=150", "Knight.body.hitpoints=900", "Fireball.card.cost=5", "elixir.cap=12"];
    let later = updates.into_iter().fold(Engine::builder(), |builder, update| builder.set(update)).build().unwrap();
    let end = |engine: &Engine, name| {
        let mut battle = Battle::open(engine, sample(name)).unwrap();
        battle.finish();
        battle.hash()
    };
    assert_ne!(end(&later, "scenario.ron"), end(&Engine::new(), "scenario.ron"), "the update matters to this battle");
    assert!(Replay::load(sample("replay-1.ron")).unwrap().verify(&later).unwrap().is_none());
    assert_eq!(end(&later, "snapshot-1.json"), end(&Engine::new(), "replay-1.ron"));
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Diary<Entry> {
    age: u32,
    by_tick: BTreeMap<u32, Page<Entry>>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Page<Entry> {
    Written { entries: Vec<Option<Entry>> },
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Old {
    hp: i32,
}

/// None of its new fields has `#[serde(default)]`, since that is easy to forget.
#[derive(Clone, Default, Serialize, Deserialize)]
struct New {
    hp: i32,
    at: Point,
    wait: Millis,
    seen: Vec<UnitId>,
    kind: Kind,
}

impl From<i32> for Old {
    fn from(hp: i32) -> Self {
        Self { hp }
    }
}

impl From<i32> for New {
    fn from(hp: i32) -> Self {
        Self { hp, ..Self::default() }
    }
}

/// One mechanic in two releases, which differ deep inside its component.
fn diary<Entry>(app: &mut App)
where
    Entry: From<i32> + Clone + Default + Serialize + serde::de::DeserializeOwned + Send + Sync + 'static,
{
    let write = |units: Query<(&mut Diary<Entry>, &Health)>| {
        for (mut diary, health) in units {
            diary.age += 1;
            let (tick, entries) = (diary.age / 10, vec![Some(health.hp.into()), None]);
            diary.by_tick.insert(tick, Page::Written { entries });
        }
    };
    app.mechanic("diary").always().state_on_every_unit::<Diary<Entry>>("diary").systems(Phase::Judge, move || write);
}

#[test]
fn a_replay_and_a_snapshot_outlive_a_new_field() {
    let fight = Fight::new().unit(Team::Blue, "Knight", (9000, 13000)).unit(Team::Red, "Knight", (9000, 14500));
    let mut old = fight.plugin(diary::<Old>).start();
    old.run_to(30);
    let snapshot = Snapshot::from_json(&old.save().to_json()).unwrap();
    old.run_to(60);

    let later = Engine::builder().plugin(diary::<New>).build().unwrap();
    assert!(Replay::from_ron(&old.replay().to_ron()).unwrap().verify(&later).unwrap().is_none());
    let mut resumed = Battle::load(&later, &snapshot).unwrap();
    resumed.run_to(60);
    assert_eq!(resumed.hash(), old.hash());
    let first_entry = &resumed.state().units[&old.unit("Knight").id]["diary"]["by_tick"]["0"]["Written"]["entries"][0];
    assert_eq!(*first_entry, serde_json::json!({"hp": 1766, "at": [0, 0], "wait": 0, "seen": [], "kind": "troop"}));
}

#[test]
fn a_replay_names_the_tick_and_the_mechanic_when_the_rules_code_has_changed() {
    let erode = |clock: Res<Clock>, field: Res<Field>, mut hits: ResMut<Hits>| {
        field.iter().filter(|_| clock.tick == 150).for_each(|unit| hits.drain(unit.id, 1));
    };
    let erosion = move |app: &mut App| _ = app.mechanic("erosion").always().systems(Phase::Status, move || erode);
    let later = Engine::builder().plugin(erosion).build().unwrap();
    let mismatch = Replay::load(sample("replay-1.ron")).unwrap().verify(&later).unwrap().unwrap();
    assert!(mismatch.tick == 151 && mismatch.reason.contains("without the mechanic `erosion`"), "{mismatch}");
}

#[test]
fn a_newer_version_of_any_format_is_refused_by_name() {
    let (desk, mut trace) = (desk(), String::new());
    let packed = std::fs::File::open(desk.path("trace-1.jsonl.gz")).unwrap();
    flate2::read::GzDecoder::new(packed).read_to_string(&mut trace).unwrap();
    desk.write("trace-1.jsonl", trace);
    let formats = [
        ("scenario.ron", "run", "version: ", "this file"),
        ("mod.ron", "run --mod", "version: ", "this file"),
        ("village.ron", "raid sweep", "version: ", "this file"),
        ("army.ron", "raid run --army", "version: ", "this file"),
        ("raid.ron", "raid run", "version: ", "this file"),
        ("replay-1.ron", "verify", "replay: ", "this replay"),
        ("snapshot-1.json", "run", r#""snapshot":"#, "this snapshot"),
        ("trace-1.jsonl", "capture --out still.png", r#""trace":"#, "this trace"),
        ("results-1.jsonl", "merge", r#""results":"#, "this results file"),
    ];
    for (name, command, key, noun) in formats {
        // A newer file may hold anything, so its version is looked at first.
        let unknown = if key.starts_with('"') { r#""novelty":[]"# } else { "novelty: []" };
        desk.write(name, desk.read(name).replacen(&format!("{key}1"), &format!("{key}2, {unknown}"), 1));
        desk.refuses(&format!("{command} {name}"), &[name, &format!("{noun} has format version 2"), "reads up to 1"]);
    }
}
