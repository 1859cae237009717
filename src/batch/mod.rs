//! Batches, tournaments and sweeps.
