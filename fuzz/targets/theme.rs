#![no_main]

crowntick_fuzz::fuzz!(theme);
