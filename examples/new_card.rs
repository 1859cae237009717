//! A card made of data alone. To see it: `crowntick cards "Bone Golem" --mod examples/mods/bone-golem.ron`.

use crowntick::prelude::*;
use crowntick::testing::Fight;

fn main() {
    let fight = Fight::new().data(include_str!("mods/bone-golem.ron")).harmless_towers();
    let fight = fight.play(0, Team::Blue, "Bone Golem", (3500, 13500)).unit(Team::Red, "Mini P.E.K.K.A", (3500, 18500));
    let log = fight.start().watch(300);

    let death = log.deaths("Bone Golem")[0];
    println!(
        "The Bone Golem landed {} blows, and fell on tick {death}.",
        log.hits("Bone Golem", "Mini P.E.K.K.A").len()
    );
    assert_eq!(log.births("Bone Knight"), [death]);
    assert_eq!(log.births("Skeleton"), [death; 3]);
}
