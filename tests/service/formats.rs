//! A grid is the same numbers in every format, from every route, on any number of threads.

use std::io::{Cursor, Read};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::rigged::{self, DIVERGES, Rigged, VERSION_1};
use crate::support::{Server, printed, square};

/// Three tiles, whose ends fall inside rows.
const GRID: &str = "alpha=0:1.2:190&rho=1e-9:1:181:log";

fn array<T: npyz::Deserialize>(npz: &[u8], name: &str) -> (Vec<u64>, Vec<T>) {
    let mut archive = zip::ZipArchive::new(Cursor::new(npz)).unwrap();
    let file = npyz::NpyFile::new(archive.by_name(&format!("{name}.npy")).unwrap()).unwrap();
    (file.shape().to_vec(), file.into_vec().unwrap())
}

fn flat(nested: &Value) -> Vec<&Value> {
    nested.as_array().map_or(vec![nested], |items| items.iter().flat_map(flat).collect())
}

#[test]
fn json_csv_and_npz_hold_the_same_bits() {
    let server = Server::start(&[]);
    let [json, csv, npz] = ["json", "csv", "npz"]
        .map(|format| server.get(&format!("/grid?{GRID}&format={format}")).expect(200));
    let (json, npz) = (json.json(), npz.body);
    let mut reader = csv::Reader::from_reader(&csv.body[..]);
    let names = reader.headers().unwrap().clone();
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!(
        (&json["shape"], &json["complete"], rows.len()),
        (&json!([190, 181]), &json!(true), 190 * 181)
    );
    assert_eq!(names.len(), 2 + json["fields"].as_object().unwrap().len());

    let [alphas, rhos] = ["alpha", "rho"].map(|name| array::<f64>(&npz, name).1);
    assert_eq!(
        json["axes"],
        json!([{"name": "alpha", "values": alphas}, {"name": "rho", "values": rhos}])
    );
    let labels = array::<String>(&npz, "phase_labels").1;
    let (phases, converged) = (array::<i8>(&npz, "phase").1, array::<bool>(&npz, "converged").1);
    for (cell, (row, phase)) in rows.iter().zip(flat(&json["fields"]["phase"])).enumerate() {
        assert_eq!(
            [&row[0], &row[1]].map(|text| text.parse::<f64>().unwrap()),
            [alphas[cell / 181], rhos[cell % 181]]
        );
        assert_eq!([&row[2], phase.as_str().unwrap()], [&labels[phases[cell] as usize]; 2]);
        assert!(converged[cell] && &row[13] == "true");
    }
    for (column, name) in names.iter().enumerate().take(13).skip(3) {
        let (shape, values) = array::<f64>(&npz, name);
        assert_eq!(shape, [190, 181]);
        for ((value, row), in_json) in values.iter().zip(&rows).zip(flat(&json["fields"][name])) {
            assert_eq!(row[column].parse::<f64>().unwrap().to_bits(), value.to_bits());
            assert_eq!(in_json.as_f64(), value.is_finite().then_some(*value));
        }
    }
    assert_eq!(&rows[190 * 181 - 1][7], "inf");

    for (i, j) in (0..190).map(|i| (i, i * 7 % 181)) {
        let point = server.post("/solve", json!({"alpha": alphas[i], "rho": rhos[j]})).json();
        for (name, value) in point["result"].as_object().unwrap() {
            assert_eq!(&json["fields"][name][i][j], value, "{name} at {i}, {j}");
        }
    }
}

#[test]
fn every_route_and_thread_count_gives_the_same_bytes() {
    for format in ["json", "csv", "npz"] {
        let words = format!("sweep {} format={format}", GRID.replace('&', " "));
        let expected = printed(&format!("{words} --threads 1"));
        assert!(printed(&format!("{words} --threads 5")) == expected);
        for threads in ["1", "3"] {
            let server = Server::start(&["--threads", threads]);
            let body = json!({"rho": {"start": 1e-9, "stop": 1, "num": 181.0, "scale": "log"}, "alpha": "0:1.2:190"});
            assert!(server.post(&format!("/grid?format={format}"), &body).body == expected);
            assert!(
                server.result(&server.run(&body), &format!("format={format}")).body == expected
            );
        }
    }
}

#[test]
fn fields_are_selected_in_the_order_asked_for() {
    let server = Server::start(&[]);
    let job = server.run(json!({"alpha": [0, 1], "rho": 0.25}));
    let reply = server.result(&job, "format=csv&fields=mse,phase");
    assert_eq!(reply.text(), "alpha,mse,phase\n0.0,0.25,failure\n1.0,0.0,success\n");
    assert!(reply.header("content-disposition").ends_with(".csv\""));
    let npz = server.result(&job, "format=npz&fields=mse").body;
    assert_eq!(zip::ZipArchive::new(Cursor::new(npz)).unwrap().len(), 2);
}

#[test]
fn a_grid_without_axes_has_bare_values() {
    let server = Server::start(&[]);
    let job = server.run(json!({"alpha": 0, "rho": 0.25}));
    let result = server.result(&job, "").json();
    assert_eq!(
        [&result["shape"], &result["axes"], &result["fields"]["mse"]],
        [&json!([]), &json!([]), &json!(0.25)]
    );
    assert_eq!(array::<f64>(&server.result(&job, "format=npz").body, "mse"), (vec![], vec![0.25]));
}

#[test]
fn an_unconverged_cell_is_undefined_in_every_format() {
    let directory = TempDir::new().unwrap();
    let service = Rigged::start(directory.path(), VERSION_1, &rigged::limits(2));
    let client = &service.client;
    let job = client.run(json!({"x": [1, DIVERGES], "gate": 0}));
    assert_eq!(
        client.get(&job).json()["progress"],
        json!({"done": 2, "total": 2, "unconverged": 1})
    );
    let fields = json!({"y": [1.0, null], "kind": ["plain", null], "converged": [true, false]});
    assert_eq!(client.result(&job, "").json()["fields"], fields);
    assert_eq!(
        client.result(&job, "format=csv").text(),
        "x,y,kind,converged\n1.0,1.0,plain,true\n7.0,,,false\n"
    );
    let npz = client.result(&job, "format=npz").body;
    assert!(array::<f64>(&npz, "y").1[1].is_nan());
    assert_eq!(array::<i8>(&npz, "kind").1, [0, -1]);
}

#[test]
fn three_axes_nest_in_declared_order() {
    let directory = TempDir::new().unwrap();
    let service = Rigged::start(directory.path(), VERSION_1, &rigged::limits(2));
    let result = service.client.get("/grid?b=1,2,3&a=1.0,2&x=1.0,2&gate=0&fields=y").json();
    assert_eq!(result["shape"], json!([2, 2, 3]));
    assert_eq!(result["fields"]["y"], json!(([[[1.0; 3]; 2], [[2.0; 3]; 2]])));
}

#[test]
fn a_result_is_compressed_only_on_request() {
    let server = Server::start(&[]);
    let job = server.run(square(150));
    let plain = server.result(&job, "format=csv");
    let packed = server.with("Accept-Encoding", "gzip").result(&job, "format=csv");
    assert_eq!([plain.header("content-encoding"), packed.header("content-encoding")], ["", "gzip"]);
    let best = server.with("Accept-Encoding", "gzip, br, zstd").result(&job, "format=csv");
    assert!(zstd::decode_all(&best.body[..]).unwrap() == plain.body);
    assert!(
        server.with("Accept-Encoding", "gzip;q=0, br").result(&job, "format=csv").body
            == plain.body
    );
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&packed.body[..]).read_to_end(&mut unpacked).unwrap();
    assert!(unpacked == plain.body && packed.body.len() < plain.body.len() / 2);
}
