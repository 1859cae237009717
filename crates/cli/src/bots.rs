//! The options that name bots.

use std::path::PathBuf;

use clap::Args;
use crowntick_battle::prelude::*;

#[derive(Args, Clone)]
pub(crate) struct BotOptions {
    /// The bot of both sides: random, scripted, search, learned, a mod's, or a .bot file
    #[arg(long, value_name = "BOT")]
    bot: Option<String>,
    /// As --bot, for the deck of --blue alone
    #[arg(long, value_name = "BOT")]
    blue_bot: Option<String>,
    /// As --bot, for the deck of --red alone
    #[arg(long, value_name = "BOT")]
    red_bot: Option<String>,
}

impl BotOptions {
    /// The bot that is asked for each side.
    pub fn get(&self) -> [Option<&str>; 2] {
        [&self.blue_bot, &self.red_bot].map(|own| own.as_deref().or(self.bot.as_deref()))
    }

    pub fn is_empty(&self) -> bool {
        self.get() == [None, None]
    }

    /// What it reads, if a name is that of a file.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.get().into_iter().flatten().map(PathBuf::from)
    }

    /// Hands a scenario's sides to these bots. Its listed commands are still given.
    pub fn seat(&self, engine: &Engine, scenario: &mut Scenario) -> Result<(), Fault> {
        for (bot, side) in self.get().into_iter().zip([&mut scenario.blue, &mut scenario.red]) {
            // Found out now, so that a fault is not laid to the scenario's file.
            let known = bot.map(Name::new).map(|bot| engine.bot(bot).map(|_| bot));
            side.bot = known.transpose()?.or(side.bot);
        }
        Ok(())
    }
}
