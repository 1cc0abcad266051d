//! Rules that need the file a kernel came from.
