//! The columns of an observation's tables. Each is an integer in the engine's units, over the value that counts as 1.

use crate::figure::Figure;

macro_rules! tables {
    ($($(#[$doc:meta])* $table:ident { $($column:ident / $whole:expr),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub(crate) struct $table {
            $(pub $column: i32,)*
        }

        impl $table {
            pub const NAMES: &[&str] = &[$(stringify!($column)),*];
            pub const WIDTH: usize = Self::NAMES.len();

            #[allow(dead_code, reason = "only the tables of a card's data are shown as they are")]
            pub fn values(self) -> [i32; Self::WIDTH] {
                [$(self.$column),*]
            }

            /// A row of an observation, in which each column is then in parts of [`ONE`](crate::ONE).
            #[allow(dead_code, reason = "the learned bot reads only some tables")]
            #[inline]
            pub fn read<N: Figure>(row: &[N]) -> Self {
                let [$($column),*] = std::array::from_fn(|index| row[index].fixed());
                Self { $($column),* }
            }

            #[inline]
            pub fn figures<N: Figure>(self) -> [N; Self::WIDTH] {
                [$(N::ratio(self.$column, $whole)),*]
            }
        }
    )*};
}

const WIDE: i32 = 18_000;
const LONG: i32 = 32_000;

tables! {
    /// A unit, as version 1 has it.
    UnitRow {
        present / 1, enemy / 1, x / WIDE, y / LONG, health / 1, hitpoints / 8000, shield / 2000, flies / 1,
        building / 1, tower / 1, deploying / 1, stunned / 1, untargetable / 1, attacking / 1, facing_x / 256,
        facing_y / 256,
    }

    /// What else can be seen of a unit now.
    UnitState {
        level / 16, walk_rate / 200, attack_rate / 200, deploy_time / 4000, stun_time / 4000, clone / 1,
        invulnerable / 1, underground / 1,
    }

    /// What a unit's data says of it.
    Traits {
        max_hitpoints / 8000, max_shield / 2000, damage / 2000, peak_damage / 2000, damage_rate / 1000, period / 5000,
        range / 12_000, sight / 12_000, speed / 200, radius / 2000, airborne / 1, hits_ground / 1, hits_air / 1,
        seeks_buildings / 1, splash / 4000, shoots / 1, lifetime / 100_000, spawns / 1, acts_on_death / 1, rushes / 1,
        stuns / 1, slows / 1, crosses_water / 1, has_ability / 1,
    }

    /// Where a card stands in its deck.
    CardState {
        present / 1, in_hand / 1, wait / 4, cost / 10, level / 16, evolves / 1, evolution / 12, stands_in / 1,
        pending / 1,
    }

    /// What a card's data says of it, and of all the units that it brings.
    Face {
        troop / 1, building / 1, spell / 1, anywhere / 1, evolved / 1, hero / 1, count / 16, total_hitpoints / 8000,
        total_damage_rate / 2000,
    }

    /// What a card does by itself, apart from its units.
    Blast {
        spell_damage / 2000, spell_tower_damage / 1000, spell_radius / 6000, spell_duration / 10_000,
        spell_hits_air / 1, spell_stuns / 1, spell_slows / 1, spell_helps / 1, spell_moves / 1,
    }

    /// A play or a press that has shown.
    PlayRow { present / 1, ability / 1, placed / 1, x / WIDE, y / LONG, cost / 10, tick / 6000, age / 200 }

    /// A command that is on its way.
    PendingRow { present / 1, ability / 1, x / WIDE, y / LONG, cost / 10, ticks_left / 200 }

    /// A shot or an area.
    SpellRow {
        present / 1, enemy / 1, shot / 1, cast / 1, waiting / 1, x / WIDE, y / LONG, aim_x / WIDE, aim_y / LONG,
        radius / 6000, half_width / 6000, half_length / 6000,
    }

    /// What else is known of a button.
    ButtonState { charges / 4, cooldown / 600 }
}

impl UnitRow {
    /// The place of the one column whose whole is the unit's own.
    pub const HEALTH: usize = 4;
}
