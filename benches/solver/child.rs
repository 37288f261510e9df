//! Runs a program that answers in JSON, and tells what it used.

use std::process::{Command, Stdio};

use serde::de::DeserializeOwned;
use wait4::Wait4;

pub struct Run<T> {
    pub answer: T,
    pub gave_up: bool,
    /// Of processor time, over all threads.
    pub seconds: f64,
    /// The most that was resident.
    pub bytes: f64,
}

pub fn run<T: DeserializeOwned>(command: &mut Command) -> Run<T> {
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let answer = serde_json::from_reader(child.stdout.take().unwrap()).unwrap();
    let ended = child.wait4().unwrap();
    Run {
        answer,
        gave_up: ended.status.code() == Some(3),
        seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        bytes: ended.rusage.maxrss as f64,
    }
}
