//! Plans each recorded route of a JSON Lines file, and counts those that come out exactly.
//!
//! A line has `start`, `target`, `reach`, `buildings` and the recorded `cells`, goal first. A recording may lack the cells
//! next to the start, so a route matches when it begins with them.

use std::error::Error;

use crowntick::{Engine, RouteQuery, plan_route};

#[derive(serde::Deserialize)]
struct Recorded {
    #[serde(flatten)]
    query: RouteQuery,
    cells: Vec<(u8, u8)>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: routes FILE.jsonl")?;
    let text = std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
    let (engine, mut exact, mut total) = (Engine::new(), 0, 0);
    for recorded in serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter::<Recorded>() {
        let recorded = recorded.map_err(|error| format!("{path}: {error}"))?;
        total += 1;
        match plan_route(engine.library(), &recorded.query) {
            Some(planned) if planned.starts_with(&recorded.cells) => exact += 1,
            planned => println!("route {total} differs: planned {:?}", planned.unwrap_or_default()),
        }
    }
    println!("{exact} of {total} exact");
    Ok(())
}
