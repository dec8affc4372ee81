//! Images, as whole commands. Their peers and their data are Python's, so the script does the timing.

use crate::baseline::python;

fn run(part: &str) {
    print!("{}", python(&["benches/imaging.py", env!("CARGO_BIN_EXE_phaseline"), part]));
}

pub fn against_peers() {
    ["peers", "inpainting", "memory"].into_iter().for_each(run);
}

pub fn estimated_errors() {
    run("errors");
}
