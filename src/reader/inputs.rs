//! What the reader itself reads, and what a capture keeps of it.
