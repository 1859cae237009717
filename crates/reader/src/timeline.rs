//! Parts a recording into matches, and gives each frame its time in its match, by the timer.

use crowntick_screen::Reading;

/// Frames that are closer than this, in seconds, tell no more of the plays, so only one is kept.
const CLOSEST: f64 = 0.12;
/// The most frames that are kept of a match: an hour, at five to a second.
const MAX_SAMPLES: usize = 18_000;
/// A new match has begun when so many timers in a row are so many seconds earlier than the last.
const RESTART: (usize, f64) = (3, 30.0);
/// The timers within this many seconds of a frame set its time.
const NEARBY: f64 = 3.0;

/// A frame that shows a match.
pub(crate) struct Sample {
    pub frame: u32,
    /// Its time in the file.
    pub seconds: f64,
    /// The seconds since the match began: the middle of the timer's second at first, and the best estimate once it is timed.
    pub elapsed: Option<f64>,
    pub reading: Reading,
}

/// Keeps the frames of one match at a time, so memory does not grow with a recording's length.
pub(crate) struct Timeline {
    /// When regular time and overtime end, in seconds.
    ends: [f64; 2],
    samples: Vec<Sample>,
    /// The frames since the last one in step whose timers are far too early.
    early: Vec<usize>,
    /// The latest times that were in step.
    latest: Vec<f64>,
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

impl Timeline {
    pub fn new(ends: [f64; 2]) -> Self {
        Self { ends, samples: Vec::new(), early: Vec::new(), latest: Vec::new() }
    }

    /// Returns the match before, if this frame shows that another has begun.
    pub fn add(&mut self, frame: u32, seconds: f64, reading: Reading) -> Option<Vec<Sample>> {
        if self.samples.last().is_some_and(|last| seconds - last.seconds < CLOSEST) {
            return None;
        }
        let latest = median(self.latest.clone());
        let elapsed = reading.timer.map(|timer| {
            let [regular, overtime] = self.ends.map(|end| (end - f64::from(timer.seconds) + 0.5).max(0.0));
            // The box's colour can mislead, but a timer that has run on from the last cannot.
            let follows = |time: &f64| latest.is_some_and(|latest| (-3.0..15.0).contains(&(time - latest)));
            [regular, overtime].into_iter().find(follows).unwrap_or(if timer.is_overtime { overtime } else { regular })
        });
        match elapsed {
            Some(elapsed) if latest.is_some_and(|latest| elapsed < latest - RESTART.1) => {
                self.early.push(self.samples.len())
            }
            Some(elapsed) => {
                self.early.clear();
                self.latest.push(elapsed);
                self.latest.drain(..self.latest.len().saturating_sub(2 * RESTART.0 - 1));
            }
            None => {}
        }
        self.samples.push(Sample { frame, seconds, elapsed, reading });
        let end = if self.early.len() >= RESTART.0 { self.early[0] } else { MAX_SAMPLES };
        (end <= self.samples.len()).then(|| {
            (self.early, self.latest) = Default::default();
            timed(self.samples.drain(..end).collect())
        })
    }

    /// The last match, which may have no frames.
    pub fn finish(self) -> Vec<Sample> {
        timed(self.samples)
    }
}

/// A timer has whole seconds, and may be misread, so each frame takes the file's time plus the usual lag of its neighbours.
fn timed(mut samples: Vec<Sample>) -> Vec<Sample> {
    let lags: Vec<_> = samples.iter().filter_map(|it| Some((it.seconds, it.elapsed? - it.seconds))).collect();
    let mut before = 0.0_f64;
    for sample in &mut samples {
        let place = |seconds: f64| lags.partition_point(|lag| lag.0 < seconds);
        let first = place(sample.seconds - NEARBY).min(place(sample.seconds).saturating_sub(2));
        let near = &lags[first..place(sample.seconds + NEARBY).max(place(sample.seconds) + 3).min(lags.len())];
        let Some(usual) = median(near.iter().map(|lag| lag.1).collect()) else { continue };
        let sound: Vec<_> = near.iter().map(|lag| lag.1).filter(|lag| (lag - usual).abs() <= 1.0).collect();
        let estimate = sample.seconds + sound.iter().sum::<f64>() / sound.len() as f64;
        // Screenshots are unevenly spaced, so a frame's own timer holds if it is believable.
        let own = sample.elapsed.filter(|own| (own - estimate).abs() < 2.5);
        before = own.map_or(estimate, |own| estimate.clamp(own - 0.5, own + 0.5)).max(before);
        sample.elapsed = Some(before);
    }
    samples
}
