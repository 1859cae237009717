//! Turns a Crowntick frame into shapes, and shapes into pictures.
