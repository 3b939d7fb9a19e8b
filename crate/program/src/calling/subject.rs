//! The program under test, as something that can be run on maps whatever becomes of its host.

use super::harness::{Call, Crash, Loop, Message, Opened, Outcome, Slot, Survey, Traced};
use super::way::Way;
use crate::host::{Execution, Host, Lost};
use crate::maps::puzzle::Puzzle;
use crate::settings::{Program, Settings};
use gridstep_core::error::Error;
use serde::de::DeserializeOwned;

/// For reading a program with its demo, and without.
const OPENING_SECONDS: [f64; 2] = [6.0, 30.0];
/// On top of a run's own time, which the harness can only keep to between two lines of Python.
const GRACE_SECONDS: f64 = 3.0;

/// What ends a test before it has a verdict.
pub enum Halt {
    Unrunnable(String),
    BadSettings(Error),
}

pub type Result<T> = std::result::Result<T, Halt>;

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::BadSettings(error)
    }
}

pub struct Subject<'a, H> {
    pub program: &'a Program,
    pub settings: &'a Settings,
    pub host: &'a mut H,
    /// How often it has had to be ended from outside, which takes seconds each time.
    pub losses: usize,
    /// How often its loops have gone round in all. Budgets of these end alike on every machine.
    pub ticks: u64,
    is_open: bool,
}

impl<'a, H: Host> Subject<'a, H> {
    pub fn new(program: &'a Program, settings: &'a Settings, host: &'a mut H) -> Self {
        Self { program, settings, host, losses: 0, ticks: 0, is_open: false }
    }

    pub fn is_command(&self) -> bool {
        matches!(self.program, Program::Command { .. })
    }

    pub async fn survey(&mut self) -> Result<Opened> {
        if let Program::Command { command, sample } = self.program {
            let calls = vec![Call { text: command.clone(), reads_input: true, ..Call::default() }];
            let survey = Survey { calls, sample: sample.clone(), ..Survey::default() };
            return Ok(Opened::Surveyed(Box::new(survey)));
        }
        match self.open(true).await? {
            Ok(opened) => Ok(opened),
            Err(_) => self.open(false).await?.map_err(unrunnable),
        }
    }

    /// Has an outcome for the first puzzle, and for as many more as were quickly had.
    pub async fn run(
        &mut self,
        way: &Way,
        puzzles: &[Puzzle],
        slots: Option<&[String]>,
        patience: u64,
    ) -> Result<Vec<Outcome>> {
        let count = if self.is_command() || self.losses > 0 { 1 } else { puzzles.len() };
        let cases: Vec<_> = puzzles[..count].iter().map(|it| way.case(it, patience)).collect();
        let seconds = cases[0].seconds + GRACE_SECONDS;
        let reply = match &cases[0].input {
            Some(input) if self.is_command() => {
                self.host.execute(input, seconds).await.map(|it| vec![outcome_of(it)])
            }
            _ => {
                let (call, container) = (&way.call.text[..], way.encoding.container);
                self.ask(&Message::Run { call, container, cases, slots }, seconds).await?
            }
        };
        let outcomes = match reply {
            Ok(outcomes) if (1..=count).contains(&outcomes.len()) => outcomes,
            Ok(_) => return Err(Halt::Unrunnable("The program disturbed its harness.".into())),
            Err(lost) => {
                self.losses += 1;
                if count > 1 {
                    return Box::pin(self.run(way, puzzles, slots, patience)).await;
                }
                vec![outcome_of_loss(lost)]
            }
        };
        self.ticks += outcomes.iter().map(|outcome| outcome.ticks).sum::<u64>();
        Ok(outcomes)
    }

    pub async fn run_one(&mut self, way: &Way, puzzle: &Puzzle, patience: u64) -> Result<Outcome> {
        Ok(self.run(way, std::slice::from_ref(puzzle), None, patience).await?.swap_remove(0))
    }

    /// With all slots. It gives up on the rest once the host has been lost.
    pub async fn run_all(&mut self, way: &Way, puzzles: &[Puzzle]) -> Result<Vec<Outcome>> {
        let mut outcomes: Vec<Outcome> = Vec::new();
        while outcomes.len() < puzzles.len() && !outcomes.last().is_some_and(|it| it.is_lost) {
            outcomes.extend(self.run(way, &puzzles[outcomes.len()..], None, 1).await?);
        }
        Ok(outcomes)
    }

    pub async fn trace(
        &mut self,
        way: &Way,
        lesson: &Puzzle,
        puzzle: &Puzzle,
    ) -> Result<Option<Traced>> {
        if self.is_command() {
            return Ok(None);
        }
        let floor = lesson.floor().map(|cell| way.pair(cell)).collect();
        let [mut lesson, mut case] = [lesson, puzzle].map(|it| way.case(it, 1));
        (lesson.floor, case.seconds) = (floor, 4.0);
        let (call, container) = (&way.call.text[..], way.encoding.container);
        let message = Message::Trace { call, container, lesson: &lesson, case: &case };
        Ok(self.ask(&message, 5.0 + GRACE_SECONDS).await?.ok())
    }

    async fn open(&mut self, runs_demo: bool) -> Result<std::result::Result<Opened, Lost>> {
        let Program::Python(files) = self.program else { unreachable!("a command is not opened") };
        let call = self.settings.call.as_deref();
        self.exchange(
            &Message::Open { files, call, runs_demo },
            OPENING_SECONDS[usize::from(!runs_demo)],
        )
        .await
    }

    async fn ask<T: DeserializeOwned>(
        &mut self,
        message: &Message<'_>,
        seconds: f64,
    ) -> Result<std::result::Result<T, Lost>> {
        if !self.is_open {
            self.open(false).await?.map_err(unrunnable)?;
        }
        self.exchange(message, seconds).await
    }

    async fn exchange<T: DeserializeOwned>(
        &mut self,
        message: &Message<'_>,
        seconds: f64,
    ) -> Result<std::result::Result<T, Lost>> {
        let message = serde_json::to_string(message).expect("a message is valid JSON");
        let reply = self.host.ask(&message, seconds).await;
        self.is_open = reply.is_ok();
        match reply {
            Ok(text) => serde_json::from_str(&text).map(Ok).map_err(|error| {
                Halt::Unrunnable(format!("The harness's reply could not be read: {error}."))
            }),
            Err(lost) => Ok(Err(lost)),
        }
    }
}

fn unrunnable(lost: Lost) -> Halt {
    match lost {
        Lost::TimedOut => Halt::Unrunnable("Python did not get as far as reading it.".into()),
        Lost::Died(why) => Halt::Unrunnable(format!("Python ended while reading it: {why}")),
    }
}

fn outcome_of(Execution { printed, written, complaints, succeeded }: Execution) -> Outcome {
    let texts = [("printed", Some(printed)), ("output.txt", written)].into_iter();
    let slots = texts.filter_map(|(name, text)| Some((name.into(), Slot::Text(text?))));
    // Many a program exits with 1 to say that there is no path.
    let crash = (!succeeded && !complaints.trim().is_empty()).then(|| {
        let lines = || complaints.lines().map(str::trim).filter(|line| !line.is_empty());
        let is_error = |line: &&str| {
            ["Error", "Exception", "panick", "fault"].iter().any(|it| line.contains(it))
        };
        let summary = lines().find(is_error);
        Crash {
            is_deliberate: summary.is_none(),
            summary: summary.or(lines().next()).unwrap_or_default().chars().take(300).collect(),
            traceback: complaints.chars().take(4000).collect(),
            ..Crash::default()
        }
    });
    Outcome { slots: slots.collect(), crash, ..Outcome::default() }
}

fn outcome_of_loss(lost: Lost) -> Outcome {
    let outcome = Outcome { is_lost: true, ..Outcome::default() };
    match lost {
        Lost::Died(summary) => {
            let kind = summary.split_once(':').map_or("", |it| it.0).into();
            Outcome { crash: Some(Crash { kind, summary, ..Crash::default() }), ..outcome }
        }
        Lost::TimedOut => Outcome { endless: Some(Loop::default()), ..outcome },
    }
}
