//! Arrays of any number of dimensions, and which part each variable of a file is.

use phaseline::Call;
use phaseline::parameter::Reason;
use phaseline::read::metered;
use phaseline::write::npy_header;

use super::support::{array_file, assert_refused, counting, image, inputs, rows_of};

#[test]
fn every_order_comes_out_row_major_with_its_sides_of_1() {
    for (name, parts) in [
        ("cube-c16.npy", 2),
        ("cube-c8-big-fortran.npy", 2),
        ("cube.npz", 2),
        ("cube-v5.mat", 2),
        ("cube-v7-single.mat", 2),
        ("cube-real.mat", 1),
    ] {
        let (cube, _) = image(array_file(name), "").unwrap();
        assert_eq!((cube.shape, cube.values), (vec![2, 3, 1, 2, 4], counting(48, parts)), "{name}");
    }
    let (nested, _) = image("[[[0.5, 1.5]], [[2.5, 3.5]]]", "").unwrap();
    assert_eq!((nested.shape, nested.values), (vec![2, 1, 2], counting(4, 1)));
    assert_refused(image("[[[1], [2]], [[3], [4, 5]]]", ""), "Row 2, 2 has 2 entries");
}

#[test]
fn fortran_order_is_undone_beyond_one_block() {
    let mut file = npy_header("<f8", &[37, 3, 21]);
    let flag = file.windows(5).position(|word| word == b"False").unwrap();
    file[flag..flag + 5].copy_from_slice(b"True ");
    let by_columns = (0..37 * 63).map(|at| (at % 37 * 3 + at / 37 % 3) * 21 + at / 111);
    file.extend(by_columns.flat_map(|k| (f64::from(k) + 0.5).to_le_bytes()));
    assert_eq!(image(file, "").unwrap().0.values, counting(37 * 63, 1));
}

#[test]
fn what_is_not_finite_passes_and_the_rest_is_held_to_its_size() {
    for text in ["[NaN, -Infinity, 2, null]", "NA\n-inf\n2\n\"\"", r#"["NA", "-Inf", 2, "NaN"]"#] {
        let (y, _) = image(text, "").unwrap();
        assert_eq!(format!("{:?} {:?}", y.shape, y.values), "[4] [NaN, -inf, 2.0, NaN]");
    }
    assert_refused(image("[NaN, 1e41]", ""), "y: Its largest entry is 1e41");
    assert_refused(image("[Infinity, 1e-41]", ""), "y: Its largest entry is 1e-41");
}

#[test]
fn a_sparse_file_is_filled_only_within_the_limits() {
    let sparse =
        |side| format!("%%MatrixMarket matrix coordinate real general\n{side} {side} 1\n1 1 5");
    assert_eq!(image(sparse(9000), "").unwrap_err().reason, Reason::TooLarge);
    let (read, claimed) = metered(1 << 20, || image(sparse(1000), ""));
    assert!(read.is_err() && claimed >= 8_000_000);
}

#[test]
fn a_bundle_gives_an_operator_its_parts_unless_they_come_apart() {
    let scan = array_file("scan.mat");
    let mut read = inputs("recover", &[("data", &scan)], "operator=fourier").unwrap();
    let shapes =
        ["y", "mask", "sensitivities", "rows"].map(|name| Some(read.take_tensor(name)?.shape));
    assert_eq!(shapes, [Some(vec![3, 4]), Some(vec![3, 4]), Some(vec![2, 3, 1, 2, 4]), None]);
    let notes = read.notes.join(" ");
    assert!(notes.contains("y: It is the variable kspace") && notes.contains("truth went unused"));

    let mut read =
        inputs("recover", &[("data", &scan), ("mask", b"[1, 0]")], "operator=fourier").unwrap();
    assert_eq!(read.take_tensor("mask").unwrap().values, [1.0, 0.0]);
    assert!(read.notes[0].contains("mask and truth went unused"));
}

#[test]
fn a_variable_of_another_name_is_taken_if_no_other_could_be_meant() {
    assert!(image(array_file("unnamed.npz"), "").unwrap().1.contains("the variable slice_7"));
    assert_refused(image(array_file("unclear.npz"), ""), "no variable y, but first and second");
}

#[test]
fn a_matrix_and_an_operator_exclude_each_other() {
    let [a, y, mask] = ["A", "y", "mask"].map(|name| (name, &b"1"[..]));
    assert_refused(inputs("recover", &[a, y], "operator=dct"), "operator takes the place of A");
    assert_refused(inputs("recover", &[y], ""), "A is missing. In its place, you can set operator");
    assert_refused(inputs("recover", &[a, y, mask], ""), "mask goes with operator");
    assert_refused(inputs("recover", &[mask], "operator=dct"), "needs y, or data");
}

#[test]
fn an_array_in_memory_must_fit_its_shape_and_its_input() {
    let factorize = || Call::new("factorize");
    for (call, cause) in [
        (factorize().complex_array("Y", &[2, 2], &[1.0; 4]), "2 × 2, with two for each entry"),
        (factorize().complex_array("Y", &[2, 2], &[1.0; 8]), "must be real"),
        (factorize().array("Y", &[2, 2, 2], &[1.0; 8]), "at most two dimensions"),
    ] {
        let error = call.run().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_matrix_is_the_same_in_every_order_and_type_and_must_have_just_its_bytes() {
    const SHAPE: [usize; 2] = [37, 5];
    let value = |row: usize, column: usize| (row * SHAPE[1] + column) as f64 - 90.0;
    let expected = Vec::from_iter(
        (0..SHAPE[0]).map(|row| Vec::from_iter((0..SHAPE[1]).map(|column| value(row, column)))),
    );
    let read = |file: &[u8]| inputs("recover", &[("A", file), ("y", b"[1]")], "");
    for (dtype, is_fortran) in
        ["<f8", ">f8", "<f4", "<i2"].map(|own| [(own, false), (own, true)]).concat()
    {
        let mut file = npy_header(dtype, &SHAPE);
        if is_fortran {
            let flag = file.windows(5).position(|word| word == b"False").unwrap();
            file[flag..flag + 5].copy_from_slice(b"True ");
        }
        for at in 0..SHAPE[0] * SHAPE[1] {
            let entry = match is_fortran {
                true => value(at % SHAPE[0], at / SHAPE[0]),
                false => value(at / SHAPE[1], at % SHAPE[1]),
            };
            match dtype {
                "<f8" => file.extend(entry.to_le_bytes()),
                ">f8" => file.extend(entry.to_be_bytes()),
                "<f4" => file.extend((entry as f32).to_le_bytes()),
                _ => file.extend((entry as i16).to_le_bytes()),
            }
        }
        assert_eq!(rows_of(&mut read(&file).unwrap(), "A"), expected, "{dtype} {is_fortran}");
        for missing in [1, 300] {
            assert_refused(read(&file[..file.len() - missing]), "truncated");
        }
        assert_refused(read(&[&file[..], &[0]].concat()), "more data than its header says");
    }
}
