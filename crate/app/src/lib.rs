//! All of a widget but its buttons and its canvas. Each module imports only from those above it.

pub mod scene;

pub mod workspace;

pub mod session;
