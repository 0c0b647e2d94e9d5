//! The tools that gg gives a Rust program. The catalogue is reflected from this crate's documentation.

#![deny(missing_docs)]

pub mod board;
pub mod context;
pub mod core;
pub mod delegation;
pub mod docs;
pub mod files;
pub mod memories;
pub mod programs;
pub mod session;
pub mod shell;
pub mod skills;
pub mod tasks;
pub mod views;

#[doc(hidden)]
pub mod guest;
mod wire;

pub use crate::core::{ApiError, Edit, ErrorCode, Failure};
