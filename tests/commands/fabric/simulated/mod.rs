//! Builds fabrics in ibsim, lets the real OpenSM route them, and gives advisor what the real tools print.

mod dice;
mod faults;
mod scan;
mod seeded;
mod storage;
mod tools;
mod tree;
mod verdict;
