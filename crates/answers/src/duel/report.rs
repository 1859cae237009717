//! A duel in words, and as a film.

use std::path::Path;

use crowntick_battle::prelude::*;
use crowntick_core::notation::{seconds, tile};
use crowntick_pictures::film::{Film, Format};
use crowntick_pictures::{Moment, Panel, Rect, Spot, Stage};
use crowntick_report::words::list;
use crowntick_report::{Body, Cell, Poster, Report, Table};

use super::DuelAnswer;
use crate::Answer;

/// The ticks from one picture of a film to the next, and how many pictures its last frame stays for.
const PACE: usize = 2;
const PAUSE: usize = 25;
/// The least side of the part of the arena that shows without towers, and the room round the fight, in tiles.
const LEAST_VIEW: f32 = 14.0;
const ROOM: f32 = 2.5;

impl Answer for DuelAnswer {
    fn report(&self) -> Report {
        let [blue, red] = self.elixir;
        let trade = match self.elixir_trade {
            0 => "an even trade".to_owned(),
            lead => format!("{} is up {}", if lead > 0 { Team::Blue } else { Team::Red }, lead.abs()),
        };
        let towers = if self.scenario.idle_towers { "The towers take no part." } else { "The towers take part." };
        let facts = [format!("Blue spends {blue} elixir and Red {red}: {trade}. {towers}")];
        let mut report = Report::new(self.finding(), self.title(), self.basis.after(facts));

        let mut survivors = Table::new(2, ["Side", "Unit", "Hitpoints"]);
        for unit in &self.survivors {
            let shield = if unit.shield > 0 { format!(", and a shield of {}", unit.shield) } else { String::new() };
            let left = Cell::bar(format!("{} of {}{shield}", unit.hp, unit.max_hp), unit.hp, unit.max_hp);
            survivors.row([unit.team.into(), Cell::card(unit.name, unit.name), left]);
        }
        let mut hits = Table::new(3, ["Side", "Attacker", "Victim", "Hits", "Damage"]);
        for it in &self.hits {
            let [attacker, victim] = [it.attacker, it.victim].map(|name| Cell::card(name, name));
            hits.row([it.team.into(), attacker, victim, it.hits.into(), it.damage.into()]);
        }
        let (mut plays, start) = (Table::new(4, ["After", "Side", "Card", "Tile"]), self.scenario.start);
        for play in &self.plays {
            let card = Cell::card(play.card, play.card);
            plays.row([seconds(play.tick - start).into(), play.team.into(), card, tile(play.at).into()]);
        }
        for press in &self.scenario.abilities {
            let card = Cell::card(press.card, format!("{}'s ability", press.card));
            plays.row([seconds(press.tick - start).into(), press.team.into(), card, "".into()]);
        }
        for (heading, table) in [("Survivors", survivors), ("Hits", hits), ("Plays", plays)] {
            if !table.rows.is_empty() {
                report.add(heading, Body::Table(table));
            }
        }
        let (frames, mut poster) = self.footage();
        self.show(&mut poster, &frames, frames.len() - 1);
        report.add("The end", Body::Picture(poster.into(), Vec::new()).page_only());
        report
    }

    fn scenario(&self) -> Option<&Scenario> {
        Some(&self.scenario)
    }

    /// The fight under a caption as a GIF or an MP4, or its end as a PNG.
    fn save_picture(&self, path: &Path) -> Result<(), Fault> {
        let (frames, mut poster) = self.footage();
        let (camera, last) = (poster.camera()?, frames.len() - 1);
        let shown: Vec<_> = match Format::of(path)? {
            Format::Png => vec![last],
            _ => (0..last).step_by(PACE).chain([last; PAUSE]).collect(),
        };
        let mut film = Film::create(path, camera.size(), PACE as u32 * TICK_MS as u32, false)?;
        for index in shown {
            self.show(&mut poster, &frames, index);
            film.add(frames[index].tick, camera.shoot(&poster.captioned_scene()))?;
        }
        film.finish()
    }
}

impl DuelAnswer {
    /// The part of the arena in which it happens, on a stage with no panel and with Blue at the bottom.
    #[doc(hidden)]
    pub fn view(&self) -> Rect {
        self.footage().1.view
    }

    fn title(&self) -> String {
        let [blue, red] = Team::BOTH.map(|team| {
            let plays = self.plays.iter().filter(|play| play.team == team);
            let cards =
                list(plays.map(|it| it.level.map_or(it.card.to_string(), |level| format!("{}@{level}", it.card))));
            format!("{team}'s {}", if cards.is_empty() { "towers" } else { &cards })
        });
        format!("{blue} against {red}, at level {}", self.scenario.blue.level)
    }

    fn finding(&self) -> String {
        let (time, [blue, red]) = (seconds(self.ticks), Team::BOTH.map(|team| self.left(team)));
        let mut finding = match (self.winner, &blue, &red) {
            _ if self.hits.is_empty() => "Nothing is hit: these cards cannot reach each other.".to_owned(),
            (Some(team), Some(left), _) | (Some(team), _, Some(left)) => {
                format!("{team} wins after {time}, with {left} left.")
            }
            (Some(team), ..) => format!("{team} wins after {time}: nothing of {}'s is left.", team.enemy()),
            (None, Some(blue), Some(red)) => format!("Neither side wins: Blue has {blue} left, and Red {red}."),
            (None, ..) if self.elixir.contains(&0) => format!("It is over after {time}."),
            (None, ..) => format!("Nothing is left on either side after {time}."),
        };
        for team in Team::BOTH.into_iter().filter(|team| self.tower_damage[team.index()] > 0) {
            let king = if self.king_activated[team.index()] { ", and its king wakes" } else { "" };
            finding += &format!(" {team}'s towers lose {}{king}.", self.tower_damage[team.index()]);
        }
        if !self.scenario.idle_towers && !self.hits.is_empty() && self.tower_damage == [0; 2] {
            finding += " No tower is hurt.";
        }
        finding
    }

    /// A side's survivors, if it has any. Several of one name are counted.
    fn left(&self, team: Team) -> Option<String> {
        let mut units: Vec<_> = self.survivors.iter().filter(|unit| unit.team == team).collect();
        units.sort_by_key(|unit| unit.name.as_str());
        let groups = units.chunk_by(|one, other| one.name == other.name).map(|alike| match alike {
            [only] => format!("{} ({} of {} hitpoints)", only.name, only.hp, only.max_hp),
            _ => format!("{} × {}", alike.len(), alike[0].name),
        });
        Some(list(groups)).filter(|left| !left.is_empty())
    }

    /// Every frame, and a poster of the part of the arena in which they happen.
    fn footage(&self) -> (Vec<Frame>, Poster) {
        let mut battle = Battle::new(&self.engine, &self.scenario).expect("it has been played before");
        let frames: Vec<_> = std::iter::from_fn(|| battle.step().then(|| battle.frame())).collect();
        let stage = Stage::new(crowntick_pictures::theme(), &battle.board(), Team::Blue, Panel::None);
        let involved = frames
            .iter()
            .flat_map(|frame| &frame.units)
            .filter(|it| it.kind != Kind::Tower || it.hp < it.max_hp || it.target.is_some());
        let spots = involved.map(|unit| unit.position()).chain(self.plays.iter().map(|play| play.at));
        let (low, high) = spots.map(|at| stage.spot(at)).fold((stage.size(), Spot::default()), |(low, high), spot| {
            (Rect::between(low, spot).min, Rect::between(high, spot).max)
        });
        let (size, fight) = (stage.size(), Rect::between(low, high).grown(ROOM));
        let least = if self.scenario.idle_towers { LEAST_VIEW } else { size.x };
        let [(x, width), (y, height)] = [|it: Spot| it.x, |it: Spot| it.y].map(|axis: fn(Spot) -> f32| {
            let side = axis(fight.size()).max(least).min(axis(size));
            ((axis(fight.centre()) - side / 2.0).clamp(0.0, axis(size) - side), side)
        });
        let mut poster = Poster::new(stage.clone(), stage.bare());
        (poster.view, poster.pixels) = (Rect::sized(Spot::new(x, y), width, height), 640.0);
        (frames, poster)
    }

    /// Puts one frame on the poster. Its caption has the clock, and at the end the finding.
    fn show(&self, poster: &mut Poster, frames: &[Frame], index: usize) {
        let mut moment = Moment::new(&frames[index]);
        moment.earlier = frames[index.saturating_sub(Moment::MEMORY)..index].iter().collect();
        poster.scene = poster.stage.scene(&moment);
        let time = seconds(frames[index].tick - self.scenario.start);
        poster.caption = [self.title(), if index + 1 < frames.len() { time } else { self.finding() }];
    }
}
