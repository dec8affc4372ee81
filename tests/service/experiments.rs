//! An experiment has the same bits however its work is divided: by threads, turns or shards.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Server, complaint, eventually, phaseline, printed};

const GRID: &str = "model=sensing-experiment alpha=0.2,0.5,0.8 rho=0.1,0.3,0.5 n=90 trials=70";

#[test]
fn a_cell_is_the_same_alone_or_in_a_grid_on_any_threads() {
    let alone = printed(&format!("sweep {GRID} --threads 1"));
    let server = Server::start(&["--threads", "3"]);
    let grid: Value = serde_json::from_slice(&alone).unwrap();
    let mut request = grid["params"].clone();
    request["model"] = grid["model"].clone();
    assert!(printed(&format!("sweep {GRID} --threads 4")) == alone);
    assert!(
        server.result(&server.run(&request), "").body == alone
            && server.post("/grid", &request).body == alone
    );

    (request["alpha"], request["rho"]) = (json!(0.2), json!(0.3));
    let point = server.post("/solve", &request).expect(200).json();
    for (field, value) in point["result"].as_object().unwrap() {
        assert_eq!(&grid["fields"][field][0][1], value, "{field}");
    }
}

#[test]
fn a_running_job_says_how_long_it_has_left_even_within_one_cell() {
    let server = Server::start(&[]);
    let job = server
        .submit(json!({"model": "sensing-experiment", "alpha": 0.5, "rho": 0.3, "trials": 1e7}));
    let running =
        eventually(|| Some(server.get(&job).json()).filter(|job| job["seconds_left"].is_number()));
    assert!(running["seconds_left"].as_f64().unwrap() > 100.0 && running["progress"]["done"] == 0);
    server.run(json!({"alpha": "0:1:50", "rho": "0:1:50"}));
    assert!(server.cancel(&job).json()["seconds_left"].is_null());
}

#[test]
fn an_impossible_experiment_is_refused_at_once() {
    let server = Server::start(&[]);
    for (query, parameter) in [
        ("alpha=0.1,1&n=8193", "n"),
        ("alpha=0&n=1e9", "n"),
        ("alpha=0.5&lambda=0.1", "lambda"),
        ("alpha=0.5,1.1&matrix=dct", "alpha"),
        ("alpha=1.1&noise=0,0.1", "algorithm"),
        ("alpha=0.5&trials=0", "trials"),
    ] {
        assert_eq!(
            server
                .get(&format!("/grid?model=sensing-experiment&rho=0.1&{query}"))
                .expect(422)
                .json()["parameter"],
            parameter
        );
    }
    server
        .get("/solve?model=sensing-experiment&rho=0.1&alpha=0.5&n=5000")
        .problem(422, "too_costly");
}

#[test]
fn merged_shards_have_the_bits_of_one_run() {
    for (grid, shards) in
        [(GRID, 4), ("alpha=0:1:300 rho=0:1:300", 3), ("alpha=0:1:9 rho=0:1:9", 2)]
    {
        let directory = TempDir::new().unwrap();
        for shard in 0..shards {
            assert!(
                phaseline(
                    directory.path(),
                    &format!("sweep {grid} --shard {shard}/{shards} -o new/parts/")
                )
                .status
                .success()
            );
        }
        for options in ["format=npz", "format=png fields=mse"] {
            let merged = phaseline(directory.path(), &format!("merge new/parts {options}"));
            assert!(
                merged.stdout == printed(&format!("sweep {grid} {options}")),
                "{grid} {options}"
            );
        }
    }
}

#[test]
fn shards_are_skipped_when_done_and_merge_names_what_is_wrong() {
    const SWEEP: &str = "sweep alpha=0:1:400 rho=0:1:400";
    let directory = TempDir::new().unwrap();
    let here = directory.path();
    let shard = |index: usize| {
        String::from_utf8(phaseline(here, &format!("{SWEEP} --shard {index}/7 -o parts")).stderr)
            .unwrap()
    };
    assert_eq!([shard(0), shard(2), shard(6)], [""; 3]);
    assert!(shard(2).contains("already done"));
    std::fs::write(here.join("parts/1-of-7.partXYZ.partial"), "interrupted").unwrap();
    assert!(
        complaint(here, "merge parts -o all.npz", 1)
            .contains("lacks 4 of its 7 shards. These are missing: 1,3-5")
    );
    assert!(!here.join("all.npz").exists());
    let partial: Value =
        serde_json::from_slice(&phaseline(here, "merge parts partial=true fields=phase").stdout)
            .unwrap();
    assert_eq!(
        json!([
            partial["complete"],
            partial["fields"]["computed"][0][0],
            partial["fields"]["computed"][50][0]
        ]),
        json!([false, true, false])
    );

    assert!(
        complaint(here, &format!("{SWEEP} signal=binary --shard 2/7 -o parts"), 1)
            .contains("different requests")
    );
    assert!(
        complaint(here, &format!("{SWEEP} --shard 1/8 -o parts"), 1).contains("numbers of shards")
    );
    assert!(complaint(here, &format!("{SWEEP} --shard 7/7 -o parts"), 2).contains("counts from 0"));
    assert!(
        complaint(here, &format!("{SWEEP} fields=mse --shard 1/7 -o parts"), 2)
            .contains("to merge")
    );
    phaseline(here, &format!("{SWEEP} signal=binary --shard 1/7 -o other"));
    std::fs::copy(here.join("other/1-of-7.part"), here.join("parts/1-of-7.part")).unwrap();
    assert!(complaint(here, "merge parts", 1).contains("different requests"));

    let mut bytes = std::fs::read(here.join("parts/0-of-7.part")).unwrap();
    bytes[100_000] ^= 1;
    std::fs::write(here.join("parts/0-of-7.part"), bytes).unwrap();
    std::fs::remove_file(here.join("parts/1-of-7.part")).unwrap();
    assert!(complaint(here, "merge parts partial=true", 1).contains("0-of-7.part cannot be read"));
    assert!(shard(0).contains("Delete it"));
}

#[test]
fn parts_of_different_solver_versions_are_not_merged() {
    use std::io::Write;
    let directory = TempDir::new().unwrap();
    phaseline(directory.path(), "sweep alpha=0:1:9 rho=0.5 --shard 0/2 -o .");
    let mut first =
        zip::ZipArchive::new(std::fs::File::open(directory.path().join("0-of-2.part")).unwrap())
            .unwrap();
    let mut header: Value = serde_json::from_reader(first.by_name("header.json").unwrap()).unwrap();
    (header["solver_version"], header["shard"]["index"]) = (json!(99), json!(1));
    let mut second =
        zip::ZipWriter::new(std::fs::File::create(directory.path().join("1-of-2.part")).unwrap());
    second.start_file("header.json", zip::write::SimpleFileOptions::DEFAULT).unwrap();
    write!(second, "{header}").unwrap();
    second.finish().unwrap();
    assert!(
        complaint(directory.path(), "merge .", 1).contains("different solver versions: 2 and 99")
    );
}

/// The mock accepts every job but the one named in `REFUSED`.
#[cfg(target_os = "linux")]
#[test]
fn the_slurm_script_fails_when_sbatch_refuses() {
    use std::os::unix::fs::PermissionsExt;
    let directory = TempDir::new().unwrap();
    let sbatch = directory.path().join("sbatch");
    let mock =
        "#!/bin/sh\ncase \"$*\" in *job-name=phaseline-$REFUSED*) exit 1;; esac\necho '7;lab'\n";
    std::fs::write(&sbatch, mock).unwrap();
    std::fs::set_permissions(&sbatch, std::fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", directory.path().display(), std::env::var("PATH").unwrap());
    for refused in ["nothing", "sweep", "merge"] {
        let output = std::process::Command::new("bash")
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/slurm-sweep.sh"))
            .args(["2", "all.npz", "alpha=0:1:9", "rho=0.5"])
            .envs([("PATH", &*path), ("REFUSED", refused)])
            .env("PHASELINE", env!("CARGO_BIN_EXE_phaseline"))
            .current_dir(&directory)
            .output()
            .unwrap();
        let says = |text: &[u8], words| String::from_utf8_lossy(text).contains(words);
        assert_eq!(output.status.success(), refused == "nothing");
        assert_eq!(says(&output.stdout, "Submitted array 7 "), refused == "nothing");
        assert_eq!(says(&output.stderr, "Array 7 is queued"), refused == "merge");
    }
}
