//! Text as people type it, and binary files with their headers spoiled.

mod arrays;
mod bart;
mod complex;
mod images;
mod labels;
mod several;
pub mod support;

use phaseline::parameter::Reason;
use phaseline::read::{Bundle, Options, Parsed, Read, Wanted};
use phaseline::write::npy_header;
use proptest::prelude::*;

fn read_array(bytes: &[u8], name: &str, wanted: Wanted) -> Read<Parsed> {
    phaseline::read::read_array(bytes, name, wanted, Options::default())
}

fn rows(text: &str, wanted: Wanted) -> Vec<Vec<f64>> {
    let matrix = read_array(text.as_bytes(), "A", wanted)
        .unwrap_or_else(|refusal| panic!("{text:?}: {refusal}"))
        .into_matrix()
        .unwrap()
        .into_dense();
    matrix.row_iter().map(|row| row.iter().copied().collect()).collect()
}

#[test]
fn every_spelling_of_a_table_gives_its_numbers() {
    for text in [
        "1.5,-2,30\n0.25,5,6\n",
        "\u{feff}1.5;-2;30\r\n\r\n0.25;5;6\r\n;;\r\n",
        "1,5;-2;30\r0,25;5;6",
        "1,5 -2 30\n0,25 5 6",
        "  1.5 \t -2   3e1\n +.25 5. 6\n",
        "1.5, −2, 3.0D+01,\n0.25, 5, 6,\n",
        "sep=;\nRun 3 of the 2024 series\n\na;b;c\n(m);(s);(kg)\n1.5;-2;30\n0.25;5;6",
        "# a comment\n% another\n,,x,y,z\n,,1.5,-2,30\n,,0.25,5,6",
        ",0,1,2\n0,1.5,-2,30\n1,0.25,5,6",
        "name,\"a, b\",c,d\nfirst,1.5,-2,30\n\"second, too\",0.25,5,6",
        "1.5,\t-2,\t30 # first\n0.25,\t5,\t6",
        "\"7\" 1.5 -2 30\n\"4\" 0.25 5 6",
        "Measurements\n1.5|-2|30\n0.25|5|6",
        "Na,K,Ca\n1.5,-2,30\n0.25,5,6",
        "country,a,b,c\nNA,1.5,-2,30\nZA,0.25,5,6",
        "\"1,5\",-2,30\n\"0,25\",5,6",
        "```csv\n1.5,-2,30\n0.25,5,6\n```",
        "[[1.5, -2, 30],\n [0.25, 5, 6]]",
        "%%MatrixMarket matrix array real general\n% by column\n2 3\n1.5\n.25\n-2\n5\n30\n6",
        "% Exported\n%% MatrixMarket matrix coordinate real general\n2 3 6\n1 1 1.5\n1 2 -2\n1 3 30\n2 1 .25\n2 2 5\n2 3 6",
        "# MatrixMarket data, as a table\n1.5 -2 30\n.25 5 6",
    ] {
        assert_eq!(rows(text, Wanted::Matrix), [[1.5, -2.0, 30.0], [0.25, 5.0, 6.0]], "{text:?}");
    }
    for text in [
        "1.5\n-0.25\n3",
        "y\r\n1,5\r\n-0,25\r\n3\r\n",
        "i,y\n1,1.5\n2,-0.25\n3,3",
        "[1.5, -0.25, 3]",
    ] {
        assert_eq!(rows(text, Wanted::Vector), [[1.5], [-0.25], [3.0]], "{text:?}");
    }
}

#[test]
fn what_is_ambiguous_or_broken_is_refused_with_its_cause() {
    for (text, cause) in [
        ("1,234;2,500\n3;4", "decimals or thousands"),
        ("1,5;2.5\n3;4", "decimals or thousands"),
        ("id,a,b\n1,0.5,0.1\n2,0.7,0.3\n3,0.9,0.2", "Set index"),
        ("0,1,0\n1,1,1\n2,0,0\n3,0,1", "Set index"),
        ("id,0,1\n0,.5,.1\n1,.7,.3\n2,.9,.2", "Set index"),
        ("1,2,3\n4,,6", "row 2, column 2"),
        ("1,2,3\n4,5,", "row 2, column 3 is empty"),
        ("1,2,3\n,5,6", "empty cell on line 2, at row 2, column 1"),
        ("a,b,c\n1,2,\n4,5,", "names more columns"),
        ("a,b\n1,2\n3,NA", "line 3, at row 2, column 2"),
        ("#N/A,2\n3,4", "row 1, column 1"),
        ("1,2\n3,1e999", "row 2, column 2"),
        ("l.5,2,3\n4,5,6", "Set header"),
        ("1,2+3i\n4,5", "complex"),
        ("A.npy", "put @ before"),
        (" \n", "empty"),
        ("[[1, 2], [3]]", "Row 2 has 1 entries"),
        ("[[1, 2], [3, null]]", "row 2, column 2"),
        ("[[1, 2], 3]", "list of rows"),
        ("[[[1, 2], [3, 4]], [[1, 2], [3, 4]]]", "at most two dimensions"),
        ("[[1, 2], [3, 4", "truncated"),
        ("[]", "empty"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n0 1 5", "Line 3"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 3\n1 1 5", "truncated"),
        (
            "%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n2 1 5\n1 2 5",
            "line 4 is in the other",
        ),
        ("MATLAB 7.3 MAT-file", "-v7"),
    ] {
        let refusal = support::inputs("factorize", &[("Y", text.as_bytes())], "")
            .err()
            .unwrap_or_else(|| panic!("{text:?} was read"));
        assert!(refusal.detail.contains(cause), "{text:?}: {refusal}");
    }
}

fn saved(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/saved/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn files_from_r_octave_and_numpy_hold_the_same_system() {
    let expected = read_array(&saved("numpy-fortran.A"), "A", Wanted::Matrix)
        .unwrap()
        .into_matrix()
        .unwrap()
        .into_dense();
    let apart = [
        "r-write-csv",
        "r-write-csv2",
        "r-write-table",
        "r-unquoted",
        "r-write-mm",
        "octave-ascii",
        "octave-text",
        "numpy-fortran",
    ];
    let apart = apart.map(|name| {
        [("A", Wanted::Matrix), ("y", Wanted::Vector)]
            .map(|(part, wanted)| read_array(&saved(&format!("{name}.{part}")), part, wanted))
    });
    let together = ["octave-v4", "octave-v6", "octave-v7-sparse", "numpy-compressed"].map(|name| {
        let bytes = saved(&format!("{name}.data"));
        let mut bundle = Bundle::open(&bytes, &[]).unwrap().unwrap();
        [bundle.take("A", Wanted::Matrix), bundle.take("y", Wanted::Vector)]
    });
    for [a, y] in apart.into_iter().chain(together) {
        assert!(
            a.unwrap().into_matrix().unwrap().into_dense() == expected
                && expected.shape() == (8, 12)
        );
        assert_eq!(
            y.unwrap().into_matrix().unwrap().to_vector().unwrap(),
            expected.col(1).iter().map(|entry| 2.0 * entry).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_header_over_the_limit_is_refused_with_no_data_behind_it() {
    let mut mat = saved("octave-v6.data");
    // The first array's dimensions, after the file's header and three tags.
    mat[160..168].copy_from_slice(&[8193u32, 8192].map(u32::to_le_bytes).concat());
    let market = b"%%MatrixMarket matrix coordinate real general\n9000 9000 67108865".to_vec();
    for bytes in
        [npy_header("<f8", &[8193, 8192]), npy_header("|i1", &[usize::MAX, 2]), mat, market]
    {
        assert_eq!(read_array(&bytes, "A", Wanted::Matrix).err().unwrap().reason, Reason::TooLarge);
    }
    let mut nested = npy_header("<f8", &[1; 30]);
    nested[60..110].fill(b'(');
    let endless = b"\x93NUMPY\x02\0\xff\xff\xff\xff".to_vec();
    for (bytes, cause) in [(nested, "structured"), (endless, "damaged")] {
        support::assert_refused(read_array(&bytes, "A", Wanted::Matrix), cause);
    }
    let at_the_limit = read_array(&npy_header("<f8", &[8192, 8192]), "A", Wanted::Matrix);
    assert!(at_the_limit.err().unwrap().detail.contains("truncated"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_read_as_finite_numbers(
        name in proptest::sample::select(&["octave-v4.data", "octave-v6.data", "octave-v7-sparse.data", "numpy-compressed.data", "numpy-fortran.A", "r-write-csv2.A", "r-write-mm.A"]),
        changes in proptest::collection::vec((0..260usize, prop_oneof![any::<u8>(), proptest::sample::select(b"\0\x01\n;,\" 1")]), 1..4),
        kept in 1..2500usize,
    ) {
        let mut bytes = saved(name);
        changes.into_iter().for_each(|(place, byte)| bytes[place] = byte);
        bytes.truncate(kept);
        if let Ok(array) = read_array(&bytes, "A", Wanted::Matrix) {
            prop_assert!(array.into_matrix().unwrap().into_dense().is_all_finite());
        }
    }
}

#[test]
fn row_numbers_are_told_from_data_or_refused() {
    let spaced = " 0 1\n0 1.5 2\n1 3 4\n2 5 6";
    assert_eq!(rows(spaced, Wanted::Matrix), [[1.5, 2.0], [3.0, 4.0], [5.0, 6.0]]);
    let refusal = read_array(b"0,5\n1,25\n2,75", "y", Wanted::Vector).err().unwrap();
    assert!(refusal.to_string().contains("could mark decimals"));
}
