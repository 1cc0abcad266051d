//! Limits on R600 programs.
