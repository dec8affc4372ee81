//! A large image and a large factorisation as whole commands, on two threads against one.

use std::path::Path;
use std::process::Command;

use crate::baseline::python;
use crate::{report_against, seconds};

const TARGET: f64 = 1.6;
const ROUNDS: usize = 2;

const COMMANDS: [(&str, &str); 2] = [
    ("a 1024² image from a quarter of k-space", "recover operator=fourier y=kspace.npy"),
    ("three factors of a 4000×4000 table", "factorize Y=table.npy rank=3"),
];

/// Seconds for the whole command, which is run in this folder.
pub fn command(folder: &Path, words: &str) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_phaseline"));
    command.current_dir(folder).args(words.split(' '));
    seconds(|| {
        let output = command.output().expect("phaseline starts");
        assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
    })
}

pub fn two_against_one() {
    let folder = tempfile::tempdir().expect("a folder");
    let folder = folder.path();
    python(&["benches/large_inputs.py", &folder.to_string_lossy()]);
    for (what, words) in COMMANDS {
        let mut best = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            let [one, two] = [1, 2].map(|threads| {
                let time = command(folder, &format!("{words} --threads {threads} -o result.npz"));
                best[threads - 1] = best[threads - 1].min(time);
                std::fs::read(folder.join("result.npz")).expect("a result")
            });
            assert!(one == two, "{what}: the result depends on the threads");
        }
        let ([one, two], gain) = (best, best[0] / best[1]);
        let figure = format!("{one:.2} s, {two:.2} s, {gain:.2}×");
        report_against(what, figure, &format!("≥ {TARGET}×"), gain >= TARGET);
    }
}
