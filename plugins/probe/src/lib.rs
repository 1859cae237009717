//! Records what each phase and mechanic of a Crowntick battle changed.
