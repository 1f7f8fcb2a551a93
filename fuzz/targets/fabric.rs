#![no_main]

use rdma_advisor::testing::fuzzing::FABRIC as TARGET;

libfuzzer_sys::fuzz_target!(init: TARGET.write_seeds(), |input: &[u8]| (TARGET.check)(input));
