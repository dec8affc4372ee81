//! Images, as PNG and as tables.

use phaseline::data::Origin;
use phaseline::parameter::Reason;

use super::support::{array_file, assert_refused, image, inputs};

const GREY: [f64; 6] = [0.0, 10.0, 20.0, 30.0, 40.0, 255.0];

#[test]
fn a_grey_png_keeps_its_values() {
    for (name, values, white) in [
        ("grey.png", GREY, 255.0),
        ("grey-rgb.png", GREY, 255.0),
        ("palette.png", GREY, 255.0),
        ("interlaced.png", GREY, 255.0),
        ("deep.png", GREY.map(|level| 256.0 * level), 65535.0),
        ("bits.png", GREY.map(|level| 255.0 * f64::from(level > 15.0)), 255.0),
    ] {
        let (y, notes) = image(array_file(name), "").unwrap();
        assert_eq!((y.shape, y.values), (vec![2, 3], values.into()), "{name}");
        assert_eq!((y.origin, &*notes), (Origin::Picture { white }, ""), "{name}");
    }
}

#[test]
fn colour_becomes_grey_and_a_transparent_pixel_a_gap() {
    let (y, notes) = image(array_file("red.png"), "").unwrap();
    assert!(y.values[0].is_nan());
    assert_eq!(y.values[1..], GREY.map(|red| 0.299 * red)[1..]);
    assert!(notes.contains("colours") && notes.contains("1 transparent pixel was"), "{notes}");
}

#[test]
fn a_png_that_is_too_large_or_cut_short_is_refused() {
    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 9000, 9000).write_header().unwrap());
    assert_eq!(image(huge, "").unwrap_err().reason, Reason::TooLarge);
    assert_refused(image(&array_file("grey.png")[..45], ""), "truncated or damaged PNG");
}

#[test]
fn other_formats_are_told_what_to_save() {
    let marked = |at, mark: &[u8]| [&vec![0; at], mark, &[0; 9]].concat();
    for (file, advice) in [
        (array_file("grey.jpg"), "JPEG. Save it as PNG"),
        (array_file("grey.tif"), "TIFF. Save it as PNG"),
        (marked(128, b"DICM"), "pydicom"),
        (marked(344, b"n+1"), "nibabel"),
        (marked(0, b"\x89HDF"), "h5py"),
    ] {
        assert_refused(image(file, ""), advice);
    }
}

/// The shape, and the values with _ for NaN.
fn table(text: &str, options: &str) -> String {
    let (y, _) = image(text, options).unwrap_or_else(|refusal| panic!("{text:?}: {refusal}"));
    let values: Vec<_> =
        y.values.iter().map(|value| value.to_string().replace("NaN", "_")).collect();
    format!("{:?} {}", y.shape, values.join(" "))
}

#[test]
fn numbers_in_order_are_data_and_empty_cells_are_gaps() {
    for (text, expected) in [
        ("0,1,2\n0.5,0.1,3", "[2, 3] 0 1 2 0.5 0.1 3"),
        ("0 0.5\n1 0.2\n2 0.1\n3 7", "[4, 2] 0 0.5 1 0.2 2 0.1 3 7"),
        ("0\n5\n9", "[3] 0 5 9"),
        ("1,2,1", "[1, 3] 1 2 1"),
        ("0,1\n1,0\n1,1", "[3, 2] 0 1 1 0 1 1"),
        ("-0,5\n1,25", "[2] -0.5 1.25"),
        (",1,2\n1,5,6\n2,7,", "[3, 3] _ 1 2 1 5 6 2 7 _"),
        (",,\n,1,2\n,,\n,3,4", "[4, 3] _ _ _ _ 1 2 _ _ _ _ 3 4"),
        ("1\t2\n\t\n3\t4", "[3, 2] 1 2 _ _ 3 4"),
        (",0,1\n0,,2\n1,3,\n2,,", "[3, 2] _ 2 3 _ _ _"),
        (",0,1\n0,1,\n1,3,", "[2, 2] 1 _ 3 _"),
        (",0\n0,7\n1,4", "[2] 7 4"),
        ("\"V1\" \"V2\"\n\"1\" NA 2\n\"2\" 3 4", "[2, 2] _ 2 3 4"),
        ("Slice 7\na;b\n1,5;2\n3;4", "[2, 2] 1.5 2 3 4"),
        (";;;\n;1;2;\n;3;4;\n;;;", "[2, 2] 1 2 3 4"),
        ("# type: bool matrix\n# ndims: 2\n 2 3\n 1\n 0\n 1\n 0\n 0\n 1", "[2, 3] 1 1 0 0 0 1"),
    ] {
        assert_eq!(table(text, ""), expected, "{text:?}");
    }
    assert!(image("0,1,2\n4,5,6", "").unwrap().1.contains("set header to true"));
    assert_eq!(table("9,8,7\n4,5,6\n1,2,3", "header=true index=true"), "[2, 2] 5 6 2 3");
    assert_refused(image("1,2,3\n4,5,6\n7,8", ""), "Line 3 has 2 entries");
    assert_refused(image("1,5\n2,25\n0,75", ""), "could mark decimals");
}

#[test]
fn what_is_said_of_y_holds_for_a_mask_only_if_that_fits() {
    for mask in ["1,0,1\n0,1,1", "0,1,2\n1,0,1\n0,1,1"] {
        let files = [("y", &b"0,1,2\n4,5,6\n7,8,9"[..]), ("mask", mask.as_bytes())];
        let mut read = inputs("recover", &files, "operator=samples header=true").unwrap();
        assert_eq!(["y", "mask"].map(|name| read.take_tensor(name).unwrap().shape), [[2, 3]; 2]);
    }
}
