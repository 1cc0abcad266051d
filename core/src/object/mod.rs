//! Code objects, and the bundles and libraries that hold them.
