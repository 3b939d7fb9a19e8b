//! What a program did, step by step, and which of its numbers is which.

pub mod columns;
pub mod evidence;
