//! Batches, tournaments, sweeps, and the bots that play them.

mod bots;
mod changes;
mod commands;
mod deck_files;
mod fair_play;
mod learned;
mod long_runs;
mod runner;
mod studies;
mod support;
mod sweeps;
mod workers;
