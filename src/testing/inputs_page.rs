//! Writes docs/inputs.md from the inputs of all subjects.
