//! Studies that are played by workers, which have only the text of the job.

use std::ops::Range;

use crowntick::batch::{Entrant, Runner, Study, Workers};
use crowntick::prelude::*;

/// Plays one game at a time with no mods of its own, and passes its answers through a function.
struct Stranger(fn(u64, String) -> String);

impl Workers for Stranger {
    fn play(&self, job: &str, games: Range<u64>, take: &mut dyn FnMut(&str) -> Result<(), Fault>) -> Result<(), Fault> {
        let study = Study::from_job(&Engine::new(), job)?;
        games.into_iter().try_for_each(|game| take(&self.0(game, study.lines(&Runner::new(), game..game + 1)?)))
    }
}

fn on(workers: Stranger, arguments: &[&str]) -> Result<String, Fault> {
    let mut out = Vec::new();
    assert!(Cli::new().run_on(workers, [&["crowntick"], arguments].concat(), &mut out)?);
    Ok(String::from_utf8(out).unwrap())
}

fn alone(arguments: &[&str]) -> String {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_crowntick")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_kind_of_study_gives_the_same_result_on_workers() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mod.ron");
    let text = r#"(cards: {"Big Hog": (extends: "Hog Rider")}, patch: {"Hog Rider": (body: (hitpoints: 4000))})"#;
    std::fs::write(&path, text).unwrap();
    let data = ["--mod", path.to_str().unwrap(), "--rules", "symmetric", "--set", "elixir.start=9", "--json"];
    let deck = "Big Hog, Evo Knight, Hero Musketeer, Mirror, Zap, 26000001, Minions, Cannon";
    for study in [
        &["batch", "--blue", deck, "--games", "2", "--seed", "5"][..],
        &["tournament", "--top", "3", "--games", "1", "--bot", "random"],
        &["sweep", "--vary", "Hog Rider.attack.damage=100,300", "--games", "1"],
        &["sweep", "assets/viewer/prince.ron", "--vary", "tick.order=AttackFirst,MoveFirst", "--games", "1"],
    ] {
        let arguments = [study, &data].concat();
        assert_eq!(on(Stranger(|_, lines| lines), &arguments).unwrap(), alone(&arguments));
    }
}

#[test]
fn a_game_that_workers_lose_repeat_or_damage_is_a_fault() {
    let fault = |workers| on(workers, &["batch", "--games", "2", "--bot", "random"]).unwrap_err().to_string();
    let loses = Stranger(|game, lines| if game == 1 { String::new() } else { lines });
    assert_eq!(fault(loses), "the workers stopped before game 1");
    assert_eq!(fault(Stranger(|_, lines| lines.repeat(2))), "a worker gave game 0, which is not the one due");
    assert!(fault(Stranger(|_, lines| lines[..40].to_owned())).contains("damaged"));
}

#[test]
fn a_job_of_another_release_or_with_other_data_is_refused() {
    let engine = Engine::builder().set("Hog Rider.body.hitpoints=4321").build().unwrap();
    let entrant = Entrant::new("hogs", "hog-cycle".parse().unwrap(), "random");
    let job = Study::batch(&engine, [entrant.clone(), entrant], 2, 0).unwrap().to_job();
    let fault = |job: &str| Study::from_job(&Engine::new(), job).err().unwrap().to_string();
    assert!(fault(&job.replacen(env!("CARGO_PKG_VERSION"), "0.0.0", 1)).contains("from release 0.0.0"));
    assert!(fault(&job.replace("4321", "4322")).contains("differently"));
    assert!(fault(&job[..job.len() / 2]).contains("damaged"));
}
