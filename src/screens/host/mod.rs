//! What screens ask of their host, all of it as plain data. Storage alone is a trait,
//! [`Storage`](crate::save::Storage), because its answer is needed at once.

mod endless;
mod forms;
mod jobs;
mod request;
mod study;
mod task;

pub(super) use endless::{EndlessSupply, Supply};
pub(crate) use jobs::JobId;
pub(super) use jobs::{Job, Jobs};
pub(crate) use request::Request;
pub(crate) use study::{Finding, Study};
pub(crate) use task::{Answer, Task};
