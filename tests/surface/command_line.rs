//! Lists every command with its arguments and flags, from the help.

use crate::desk::Desk;

pub fn listing() -> String {
    usage(&Desk::new(), "crowntick")
}

/// A command's arguments and flags, and then those of the commands under it.
fn usage(desk: &Desk, command: &str) -> String {
    let help = desk.exits(0, &format!("{command} -h")["crowntick ".len()..]).0;
    let (mut text, mut inner, mut section) = (format!("\n{command}"), String::new(), "");
    for line in help.lines() {
        let (first, indent) = (line.trim_start().split("  ").next().unwrap(), line.len() - line.trim_start().len());
        if indent == 0 {
            section = line;
        } else if section == "Commands:" && indent == 2 && first != "help" {
            inner += &usage(desk, &format!("{command} {first}"));
        } else if indent <= 6 && first.starts_with(['-', '<', '[']) {
            text += &format!("\n  {first}");
        }
    }
    format!("{text}\n{inner}")
}
