//! Crowntick's window and phase debugger.
