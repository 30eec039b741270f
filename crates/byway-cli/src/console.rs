//! All that goes to standard error: notes, errors and the progress bar.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use byway::Control;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

/// Work shorter than this gets no bar.
const PATIENCE: Duration = Duration::from_millis(400);
/// A job with this long to go says so, once its pace has been measured for this long.
const LONG_JOB: Duration = Duration::from_secs(15);
const MEASURED: Duration = Duration::from_secs(2);
const REFRESH: Duration = Duration::from_millis(100);

/// Prints one line. A closed standard error is no reason to stop.
pub(crate) fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", byway::write::printable(&message.to_string()));
}

/// The same, unless the user wants `quiet`.
pub(crate) fn note(quiet: bool, message: impl Display) {
    if !quiet {
        say(message);
    }
}

/// Watches the progress that `control` reports.
pub(crate) struct Watcher<'a> {
    control: &'a Control,
    /// What to add to the note that a job is long.
    advice: &'a str,
    /// The time left that is worth such a note. After one, only a far longer stage gets another.
    long: Duration,
    quiet: bool,
}

impl<'a> Watcher<'a> {
    pub(crate) fn new(control: &'a Control, advice: &'a str, quiet: bool) -> Self {
        Self { control, advice, long: LONG_JOB, quiet }
    }

    /// Runs `work`. If its pace shows that it will take long, says so; and on a terminal, perhaps
    /// draws a bar.
    pub(crate) fn watch<T>(&mut self, with_bar: bool, work: impl FnOnce() -> T) -> T {
        if self.quiet {
            return work();
        }
        let (working, finished) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let style =
                    ProgressStyle::with_template("{wide_bar} {percent:>3}%, about {eta} left");
                let bar = if with_bar { ProgressBar::new(0) } else { ProgressBar::hidden() };
                bar.set_style(style.expect("a valid template"));
                let (mut since, mut first) = (Instant::now(), self.control.progress());
                while finished.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                    let (done, total) = self.control.progress();
                    if total != first.1 || done < first.0 {
                        (since, first) = (Instant::now(), (done, total));
                    } else if done < total && since.elapsed() > PATIENCE {
                        bar.update(|state| state.set_len(total));
                        bar.set_position(done);
                        let left = since.elapsed().as_secs_f64() * (total - done) as f64
                            / (done - first.0) as f64;
                        if let Ok(left) = Duration::try_from_secs_f64(left)
                            && since.elapsed() > MEASURED
                            && left > self.long
                        {
                            self.long = left.saturating_mul(10);
                            bar.suspend(|| {
                                say(format_args!(
                                    "at this pace, about {} to go{}",
                                    HumanDuration(left),
                                    self.advice
                                ))
                            });
                        }
                    }
                }
                bar.finish_and_clear();
            });
            let _working = working;
            work()
        })
    }
}
