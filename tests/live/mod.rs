//! Watching a run from another process. `tests/debugger/window.sh` tests the window itself.

mod publishing;
mod reading;

use crowntick::prelude::*;

/// The match between bots, at a tick.
fn battle_at(tick: u32) -> Battle {
    let mut battle = Battle::new(&Engine::new(), &Scenario::between_bots()).unwrap();
    battle.run_to(tick);
    battle
}
