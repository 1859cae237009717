//! Why a match refuses a command. When several apply, the first in this list is given.

use crowntick_mechanics::prelude::Refusal;

macro_rules! refusals {
    ($($code:ident: $meaning:literal,)*) => {$(
        #[doc = concat!("Refused, since ", $meaning, ".")]
        pub const $code: Refusal = Refusal::new(stringify!($code), $meaning);
    )*};
}

/// Refused, since the match has ended, or its time for plays has.
pub const GAME_OVER: Refusal = Refusal::GAME_OVER;

refusals! {
    TOO_EARLY: "plays are not open yet",
    DUPLICATE_TEAM: "the side has played on this tick already",
    NOT_IN_HAND: "the card is not in the hand",
    NO_SUCH_UNIT: "no unit of that card with an ability is on the field",
    CARD_PENDING: "a delayed command for that card is on its way",
    NOTHING_TO_MIRROR: "the side has played no card to copy",
    ABILITY_SPENT: "the ability has no use left",
    ABILITY_NOT_READY: "the ability is not ready",
    NOT_ENOUGH_ELIXIR: "the side cannot pay",
    OUT_OF_ARENA: "the point is outside the arena",
    WATER: "the point touches the river",
    NO_DEPLOY: "nothing may be placed there",
    OUT_OF_TERRITORY: "the enemy holds that ground",
    OCCUPIED: "a building stands there",
}
