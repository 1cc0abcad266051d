//! R600 to Cayman: source language, finalizer, machine code and register file.
