//! Background work, a worker for each job. Tasks and answers cross as JSON.

use std::collections::BTreeMap;

use wasm_bindgen::prelude::*;
use web_sys::js_sys::Array;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

use super::dom::{Deliver, Program, log_panics, window};
use crate::screens::{Answer, JobId, Machine, Task};

/// The memory that a search may use on a phone or a tablet, which ends a page that takes too much.
const HANDHELD_BYTES: usize = 256 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(answer: &str);
}

/// A worker's entry point. It cannot receive messages while it runs, so cancelling terminates it.
#[wasm_bindgen]
pub fn work(task: &str, is_handheld: bool) -> Result<(), JsError> {
    log_panics();
    let send = |answer| post_message(&serde_json::to_string(&answer).unwrap_or_default());
    let max_bytes = if is_handheld { HANDHELD_BYTES } else { Task::USUAL_BYTES };
    serde_json::from_str::<Task>(task)?.run(max_bytes, &|| true, &send);
    Ok(())
}

type Listener = Closure<dyn Fn(MessageEvent)>;

pub(super) struct Workers {
    program: Program,
    deliver: Deliver,
    running: BTreeMap<JobId, (Worker, Listener)>,
}

impl Workers {
    pub fn new(program: Program, deliver: Deliver) -> Self {
        Self { program, deliver, running: BTreeMap::new() }
    }

    pub fn start(&mut self, job: JobId, task: &Task, machine: &mut Machine) {
        if self.try_to_start(job, task).is_none() {
            machine.answer(job, Answer::Failed);
        }
    }

    fn try_to_start(&mut self, job: JobId, task: &Task) -> Option<()> {
        let (options, deliver) = (WorkerOptions::new(), self.deliver);
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&self.program.script, &options).ok()?;
        // An error comes the same way, with no text.
        let listener = Listener::new(move |event: MessageEvent| {
            event.prevent_default();
            let text = event.data().as_string().unwrap_or_default();
            deliver(&|machine| {
                machine.answer(job, serde_json::from_str(&text).unwrap_or(Answer::Failed))
            });
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        let task = serde_json::to_string(task).ok()?;
        let is_handheld = window().navigator().max_touch_points() > 0;
        worker
            .post_message(&Array::of3(&self.program.module, &task.into(), &is_handheld.into()))
            .ok()?;
        self.running.insert(job, (worker, listener));
        Some(())
    }

    pub fn cancel(&mut self, job: JobId) {
        if let Some((worker, _listener)) = self.running.remove(&job) {
            worker.set_onmessage(None);
            worker.set_onerror(None);
            worker.terminate();
        }
    }
}
