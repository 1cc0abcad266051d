//! Teaching links: steps, notes and goals.
