//! Each reader, with its seeds and the use that is made of what it accepts.

use std::io::{Read, Write};
use std::sync::LazyLock;

use crowntick::import::{Import, Options};
use crowntick::live::{Feed, Reader};
use crowntick::pictures::{self, Camera, Moment, Overlay, Panel, Stage};
use crowntick::prelude::*;
use crowntick::raid::{Army, Raid, Village};
use crowntick::{Replay, Snapshot, Trace, batch, mods};
use serde_json::{Map, Value, json};
use tempfile::NamedTempFile;

use super::fuzz;

static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::new);

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/formats/samples/{name}")).unwrap()
}

fn file(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).map(|()| file).unwrap()
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Plays a little. What played must then be stored in a way that loads.
fn play(mut battle: Battle) -> Result<(), Fault> {
    battle.run_to(battle.tick().saturating_add(60));
    draw(&battle.board(), &battle.frame(), &pictures::theme())?;
    let loaded = Battle::load(&ENGINE, &Snapshot::from_json(&battle.save().to_json()).unwrap()).unwrap();
    assert_eq!(loaded.hash(), battle.hash());
    Ok(())
}

fn draw(board: &crowntick::frame::Board, frame: &Frame, theme: &std::sync::Arc<pictures::Theme>) -> Result<(), Fault> {
    let (stage, mut moment) = (Stage::new(theme.clone(), board, Team::Blue, Panel::Beside), Moment::new(frame));
    moment.overlays = Overlay::ALL.into_iter().collect();
    Camera::new(&stage, 2.0).map(|camera| _ = camera.shoot(&stage.scene(&moment)))
}

#[test]
fn scenario() {
    fuzz("scenario", &[sample("scenario.ron")], |bytes| play(Battle::open(&ENGINE, file(bytes))?));
}

#[test]
fn data_mod() {
    fuzz("mod", &[sample("mod.ron")], |bytes| {
        let engine = Engine::builder().mod_file(file(bytes)).build()?;
        for card in ["Squire", "Hailstorm"] {
            mods::sheet(&engine, card.into(), 11)?;
        }
        let scenario = text(&sample("scenario.ron")).replace("Fireball", "Hailstorm");
        play(Battle::new(
            &engine,
            &Scenario::from_ron(&scenario.replace(r#"card: "Knight""#, r#"card: "Squire""#).replace("1500", "9"))?,
        )?)
    });
}

#[test]
fn assignment() {
    let seeds = ["Mini P.E.K.K.A.body.hitpoints=800", "Fireball.play=(Damage: (amount: 3))", "tick.order=MoveFirst"];
    fuzz("assignment", &seeds.map(Vec::from), |bytes| Engine::builder().set(&text(bytes)).build().map(drop));
}

#[test]
fn replay() {
    fuzz("replay", &[sample("replay-1.ron"), sample("raid-replay-1.ron")], |bytes| {
        let replay = Replay::load(file(bytes))?;
        replay.verify(&ENGINE)?;
        play(replay.battle(&ENGINE)?)
    });
}

/// The checksum is put right, or it would refuse every mutation. A forged state is loaded, but not played.
#[test]
fn snapshot() {
    fuzz("snapshot", &[sample("snapshot-1.json"), sample("raid-snapshot-1.json")], |bytes| {
        let forged = serde_json::from_slice(bytes).map(|mut stored: Map<String, Value>| {
            stored.remove("checksum");
            stored.insert("checksum".into(), format!("{:016x}", crowntick_core::state::digest(&stored)).into());
            Value::from(stored).to_string()
        });
        Battle::load(&ENGINE, &Snapshot::from_json(&forged.unwrap_or_else(|_| text(bytes)))?).map(|it| _ = it.hash())
    });
}

#[test]
fn trace() {
    let mut whole = String::new();
    flate2::read::GzDecoder::new(&sample("trace-1.jsonl.gz")[..]).read_to_string(&mut whole).unwrap();
    let lines: Vec<_> = whole.split_inclusive('\n').collect();
    let mut seeds: Vec<Vec<u8>> = [1, 10, 19, 21].map(|at| [lines[0], lines[at], lines[at + 1]].concat().into()).into();
    seeds.push(sample("trace-1.jsonl.gz")[..1500].into());
    fuzz("trace", &seeds, |bytes| {
        let trace = Trace::load(file(bytes))?;
        trace.frames().iter().take(2).try_for_each(|frame| draw(trace.board(), frame, &pictures::theme()))
    });
}

#[test]
fn village() {
    fuzz("village", &[sample("village.ron")], |bytes| {
        let village = Village::load(file(bytes))?;
        let at = village.rim(&ENGINE, 1)?[0];
        play(Battle::new(&ENGINE, &Raid::new(village, "2 Giants, 1 Wall Breaker".parse()?).landing_at(at))?)
    });
}

#[test]
fn raid() {
    let mut raid = Raid::load("tests/formats/samples/raid.ron").unwrap();
    raid.village = Village::new(["TTTT"; 4]);
    fuzz("raid", &[raid.to_ron().into()], |bytes| play(Battle::new(&ENGINE, &Raid::load(file(bytes))?)?));
}

#[test]
fn army() {
    fuzz("army", &["6 Giants, 16 x Archer; 4 wall-breakers".into()], |bytes| {
        // With a slash it would be a path.
        let army: Army = text(bytes).replace(['/', '\\'], "").parse()?;
        Battle::new(&ENGINE, &Raid::new(Village::new(["TTTT"; 4]), army)).map(drop)
    });
}

#[test]
fn match_log() {
    let in_seconds = "Title\nteam;seconds;card;x;y\nplayer;1:15,35;Knight;3;9\nenemy;80;Zap;14;17\n";
    fuzz("log", &[sample("log.csv"), in_seconds.into()], |bytes| {
        let mut options = Options::default();
        (options.seconds, options.tiles) = (bytes.starts_with(b"T"), bytes.starts_with(b"T"));
        let written = Import::load(&ENGINE, file(bytes), &options)?.to_ron();
        Battle::new(&ENGINE, &Scenario::from_ron(&written).unwrap()).map(drop)
    });
}

#[test]
fn deck_link() {
    let link = "https://link.clashroyale.com/en/?clashroyale://copyDeck?deck=26000021%3B26000014;27000000;26000038;\
        26000030;26000010;28000000;28000011&l=Royals&tt=159000000";
    let names = "knight-ev1, Hero Musketeer, Cannon, Zap, Giant, Archers (evo), Minions, Mini P.E.K.K.A";
    fuzz("deck", &[link, names, "hog-cycle"].map(Vec::from), |bytes| {
        let side = Side::new(text(bytes).parse()?);
        Battle::new(&ENGINE, &Scenario::new(side.clone(), side)).map(drop)
    });
}

#[test]
fn deck_file() {
    fuzz("decks", &[sample("decks.csv")], |bytes| batch::load_decks(&ENGINE, file(bytes), None).map(drop));
}

#[test]
fn theme() {
    let seeds = ["colours", "emblems", "looks"].map(|name| std::fs::read(format!("assets/theme/{name}.ron")).unwrap());
    fuzz("theme", &seeds, |bytes| {
        let (theme, battle) =
            (pictures::theme_with(&[file(bytes)])?, Battle::open(&ENGINE, file(&sample("scenario.ron")))?);
        draw(&battle.board(), &battle.frame(), &theme)
    });
}

/// Only the command line reads results.
#[test]
fn results() {
    fuzz("results", &[sample("results-1.jsonl")], |bytes| {
        let (results, page) = (file(bytes), file(b""));
        let mut merge = std::process::Command::new(env!("CARGO_BIN_EXE_crowntick"));
        let done = merge.arg("merge").arg(results.path()).arg("--html").arg(page.path()).output().unwrap();
        match done.status.code() {
            Some(0 | 1) => Ok(()),
            Some(2) => Err(Fault::new(text(&done.stderr))),
            _ => panic!("{}", text(&done.stderr)),
        }
    });
}

#[test]
fn live_stream() {
    let mut battle = Battle::open(&ENGINE, file(&sample("scenario.ron"))).unwrap();
    battle.run_to(112);
    let lines = [
        json!({"live": 1, "title": "a run"}),
        json!({"board": battle.board()}),
        json!({"picture": {"age_ms": 0, "frame": battle.frame()}}),
        json!({"curve": {"age_ms": 9, "name": "loss", "step": 2, "value": 0.5, "points": [[1, 1], [2, 0.5]]}}),
    ];
    fuzz("live_stream", &[lines.map(|line| format!("{line}\n")).concat().into()], |bytes| {
        let mut feed = Feed::default();
        Reader::new().take(bytes, &mut feed);
        for (board, picture) in feed.board.iter().zip(&feed.pictures) {
            draw(board, &picture.frame, &pictures::theme())?;
        }
        feed.complaint.map_or(Ok(()), |complaint| Err(Fault::new(complaint)))
    });
}
