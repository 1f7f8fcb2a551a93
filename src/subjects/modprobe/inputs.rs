//! What this subject reads, and what a capture keeps of it.
