//! Limits on binaries.
