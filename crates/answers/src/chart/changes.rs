//! What does this patch or season change?

use crowntick_battle::describe::family;
use crowntick_battle::prelude::*;
use crowntick_report::words::{count, list, verb};
use crowntick_report::{Body, Cell, Mark, Report, Table, spreadsheet_text};
use crowntick_royale::cards_behind;

use super::Chart;
use super::count::{Entry, count_hits};
use super::report::{csv_hits, to_csv};
use crate::driver::Work;
use crate::units::{face, is_tower};
use crate::{Answer, Basis, Driver};

/// The flips that a finding tells of.
const TOLD: usize = 2;

/// A pair of a chart whose count of hits has changed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Flip {
    /// As the chart names it.
    pub attacker: String,
    /// As the chart names it.
    pub victim: String,
    /// The hits that it took, unless the pair could not hit.
    pub before: Option<u32>,
    /// The hits that it takes now.
    pub after: Option<u32>,
    /// The same as a player would say it, such as `Arrows no longer kill Archers`.
    pub words: String,
    #[serde(skip)]
    cards: [Name; 2],
}

/// How a chart differs between two sets of data.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct ChangesAnswer {
    /// Every flip. Those of the fewest hits come first.
    pub changes: Vec<Flip>,
    /// Every card, form and tower whose data, or that of a unit that it brings, has changed.
    pub reached: Vec<Name>,
    /// The cards that were not there before.
    pub added: Vec<Name>,
    /// The season that it is compared with.
    pub since: Name,
    /// The level of every card whose name has no `@`.
    pub level: u8,
    /// The newer data.
    #[serde(flatten)]
    pub basis: Basis,
}

impl Chart {
    /// Compares an engine with itself without its mods, or with the season `since` without them. One that has no mods is
    /// compared with the season before its own.
    pub fn changes(&self, engine: &Engine, since: Option<&str>, driver: &dyn Driver) -> Result<ChangesAnswer, Fault> {
        let earlier = baseline(engine, since)?;
        let is_known = |card: Name| earlier.library().definition(card).is_ok();
        let [all, _] = Self::default().entries(engine)?;
        let cards = all.iter().map(|it| it.card).filter(|&it| face(engine, it).is_some() || is_tower(engine, it));
        let (known, added): (Vec<_>, _) = cards.partition(|&card| is_known(card));
        let is_reached = |card: Name| texts(&earlier, card) != texts(engine, card);
        // A rule may bear on any pair.
        let has_new_rules = earlier.library().data().rules() != engine.library().data().rules();
        let [(changed_attackers, attackers), (changed_victims, victims)] = self.entries(engine)?.map(|entries| {
            let old = entries.into_iter().filter(|entry| is_known(entry.card));
            old.partition::<Vec<_>, _>(|entry| has_new_rules || is_reached(entry.card))
        });

        let (works, mut changes) = ([&earlier, engine].map(|engine| Work::new(engine, driver)), Vec::new());
        let victims = [&changed_victims[..], &victims].concat();
        for (start, attackers, victims) in [(0.0, &changed_attackers, &victims), (0.5, &attackers, &changed_victims)] {
            let before = count_hits(&earlier, &works[0], start..start + 0.25, attackers, victims)?;
            let after = count_hits(engine, &works[1], start + 0.25..start + 0.5, attackers, victims)?;
            let pairs = attackers.iter().flat_map(|attacker| victims.iter().map(move |victim| (attacker, victim)));
            let counts = before.into_iter().flatten().zip(after.into_iter().flatten());
            changes.extend(pairs.zip(counts).filter(|(_, (before, after))| before != after).map(Flip::new));
        }
        // A finding leads with the cards that players know best: those before forms, and forms before lesser units.
        let obscurity = |card| face(engine, card).map_or(2, |face| u8::from(face.form.is_some()));
        changes.sort_by_cached_key(|it| {
            (
                it.fewest(),
                it.cards.map(obscurity).iter().sum::<u8>(),
                it.attacker.clone(),
                it.before,
                it.after,
                it.victim.clone(),
            )
        });
        let reached = known.into_iter().filter(|&card| is_reached(card)).collect();
        Ok(ChangesAnswer {
            changes,
            reached,
            added,
            since: earlier.season(),
            level: self.level,
            basis: Basis::of(engine),
        })
    }
}

fn baseline(engine: &Engine, since: Option<&str>) -> Result<Engine, Fault> {
    let season_before = Engine::seasons().take_while(|&season| season != engine.season()).last().map(Name::as_str);
    match since.or(season_before.filter(|_| !engine.has_mods())) {
        Some(season) => engine.without_mods()?.for_season(season).map_err(|fault| fault.in_field("since")),
        None if engine.has_mods() => engine.without_mods(),
        None => Err(Fault::new("there is nothing to compare: give a mod, an assignment or a later season")),
    }
}

/// All the data that playing a card reads.
fn texts(engine: &Engine, card: Name) -> Vec<String> {
    let members = cards_behind(engine.library(), card).flat_map(|card| family(engine, card).unwrap_or_default());
    members.map(|member| member.source().to_string()).collect()
}

impl Flip {
    fn new(((attacker, victim), (before, after)): ((&Entry, &Entry), (Option<u32>, Option<u32>))) -> Self {
        let (cards, words) = ([attacker.card, victim.card], String::new());
        let flip = Self { attacker: attacker.label.clone(), victim: victim.label.clone(), before, after, words, cards };
        Self { words: flip.said_of(&flip.victim, attacker.is_cast), ..flip }
    }

    fn fewest(&self) -> u32 {
        self.before.into_iter().chain(self.after).min().unwrap_or(0)
    }

    fn said_of(&self, victim: &str, is_cast: bool) -> String {
        let (attacker, [kills, needs]) = (&self.attacker, ["kill", "need"].map(|word| verb(self.cards[0], word)));
        let (blow, at_once) = if is_cast { ("cast", "") } else { ("hit", " in one hit") };
        match (self.before, self.after) {
            (_, None) => format!("{attacker} can no longer hit {victim}"),
            (Some(1), _) => format!("{attacker} no longer {kills} {victim}{at_once}"),
            (_, Some(1)) => format!("{attacker} now {kills} {victim}{at_once}"),
            (None, Some(after)) => format!("{attacker} can now hit {victim}, and {needs} {}", count(after, blow)),
            (Some(before), Some(after)) => format!("{attacker} {needs} {after} {blow}s for {victim}, not {before}"),
        }
    }
}

impl Answer for ChangesAnswer {
    fn report(&self) -> Report {
        let told: Vec<_> = self.changes.iter().take(TOLD).map(|flip| format!("{}.", flip.words)).collect();
        let finding = match self.changes.len() {
            0 => "No interaction changes: everything dies in as many hits as before.".to_owned(),
            1..=TOLD => told.join(" "),
            all => format!("{} In all, {all} interactions change.", told.join(" ")),
        };
        let title = format!("What has changed from the plain season {}, at level {}", self.since, self.level);
        let mut report = Report::new(finding, title, self.basis.after([]));
        for (heading, cards) in [("The cards and forms that it reaches", &self.reached), ("New cards", &self.added)] {
            if !cards.is_empty() {
                let mut table = Table::new(1, [count(cards.len(), "card")]);
                table.rows.extend(
                    cards.chunks(4).map(|cards| vec![Cell { text: list(cards), mark: Mark::Cards(cards.into()) }]),
                );
                report.add(heading, Body::Table(table));
            }
        }
        let (kills, others) = self.changes.split_at(self.changes.partition_point(|flip| flip.fewest() <= 1));
        for (heading, flips) in [("Kills with one hit or cast", kills), ("Other counts", others)] {
            let mut table = Table::new(1, ["Interaction", "Before", "After"]);
            for flip in flips {
                let [before, after] = [flip.before, flip.after].map(|hits| hits.map_or("-".into(), Cell::from));
                table.row([Cell { text: flip.words.clone(), mark: Mark::Cards(flip.cards.into()) }, before, after]);
            }
            if !flips.is_empty() {
                report.add(heading, Body::Table(table));
            }
        }
        report.notes.push(
            "Only counts of hits are compared. `duel` and `batch` show what a speed, a range or a cost changes.".into(),
        );
        report
    }

    /// A row for each flip.
    fn to_csv(&self) -> Option<String> {
        let headings = ["attacker", "victim", "before", "after", "words"].map(str::to_owned).into();
        Some(to_csv([headings].into_iter().chain(self.changes.iter().map(|flip| {
            let [attacker, victim, words] = [&flip.attacker, &flip.victim, &flip.words].map(|it| spreadsheet_text(it));
            vec![attacker, victim, csv_hits(flip.before), csv_hits(flip.after), words]
        }))))
    }
}
