//! Complex numbers in every format, and the inputs that refuse them.

use phaseline::data::{Matrix, Scalar};

use super::support::{array_file, assert_refused, counting, image, inputs};

#[test]
fn every_format_gives_the_same_complex_matrix_and_array() {
    let dense = [
        "matrix-v4.mat",
        "matrix.mtx",
        "matrix-savetxt.txt",
        "matrix-savetxt.csv",
        "matrix-pandas.csv",
    ];
    let sparse = [
        "sparse-v4.mat",
        "sparse-v7.mat",
        "sparse-csr.npz",
        "sparse-coo.npz",
        "sparse-dia.npz",
        "sparse.mtx",
    ];
    for name in dense.into_iter().chain(sparse) {
        let file = array_file(name);
        let (array, _) = image(&file, "").unwrap_or_else(|refusal| panic!("{name}: {refusal}"));
        assert_eq!((array.shape, array.values), (vec![3, 4], counting(12, 2)), "{name}");

        let mut read = inputs("recover", &[("A", &file), ("y", &file)], "").unwrap();
        assert_eq!(read.take_tensor("y").unwrap().values, counting(12, 2), "{name}");
        let (real, imaginary) = read.take_complex_matrix("A").unwrap();
        assert_eq!(matches!(real, Matrix::Sparse(_)), sparse.contains(&name));
        let parts = [real, imaginary.unwrap()].map(Matrix::into_dense);
        let values: Vec<_> = (0..24).map(|at| parts[at % 2][(at / 8, at / 2 % 4)]).collect();
        assert_eq!(values, counting(12, 2), "{name}");

        assert_refused(inputs("factorize", &[("Y", &file)], ""), "Y: It holds complex numbers");
    }
}

#[test]
fn every_spelling_gives_the_same_complex_numbers() {
    for text in [
        "(1.5+0j),-2j\n0j,(0.001-40j)",
        "0,1\n(1.5+0j),-2j\n0j,(0.001-40j)",
        " (1.5e+00+0.0e+00j)  (0.0e+00+-2.0e+00j)\n (0e+00+0e+00j)  (1.0e-03+-4.0e+01j)",
        "1.5,-0-2i\n0,0.001-40i",
        "\"\",\"V1\",\"V2\"\n\"1\",1.5+0i,0-2i\n\"2\",0+0i,1e-03-4e+01i",
        "\"V1\";\"V2\"\n1,5+0,0i;0-2i\n0+0i;0,001-40,0i",
        "1.5 + 0.0im\t0.0 - 2.0im\n0.0 + 0.0im\t0.001 - 40.0im",
        "# name: y\n# type: complex matrix\n# rows: 2\n# columns: 2\n (1.5,0) (0,-2)\n (0,0) (0.001,-40)\n",
        "# type: complex matrix\n# ndims: 2\n 2 2\n (1.5,0)\n (0,0)\n (0,-2)\n (0.001,-40)\n",
        r#"{"im": [[0, -2], [0, -40]], "re": [[1.5, 0], [0, 0.001]]}"#,
        r#"[[1.5, {"re": 0, "im": -2}], [0, "0.001-40i"]]"#,
    ] {
        let read =
            inputs("recover", &[("A", b"[[1, 2, 3], [4, 5, 6]]"), ("y", text.as_bytes())], "");
        let y =
            read.unwrap_or_else(|refusal| panic!("{text:?}: {refusal}")).take_tensor("y").unwrap();
        assert_eq!((y.shape, y.scalar), (vec![2, 2], Scalar::Complex), "{text:?}");
        assert_eq!(y.values, [1.5, 0.0, 0.0, -2.0, 0.0, 0.0, 0.001, -40.0], "{text:?}");
    }
}

#[test]
fn only_a_hermitian_matrix_is_conjugated_as_it_is_mirrored() {
    for (kind, above) in
        [("hermitian", [3.0, -4.0]), ("symmetric", [3.0, 4.0]), ("skew-symmetric", [-3.0, -4.0])]
    {
        let text = format!("%%MatrixMarket matrix coordinate complex {kind}\n2 2 1\n2 1 3 4");
        assert_eq!(image(text, "").unwrap().0.values[2..6], [above, [3.0, 4.0]].concat());
    }
}

#[test]
fn a_broken_complex_number_is_refused() {
    for (text, cause) in [
        ("1.0 +2.0j\n3.0 -4.0j", "+2.0j stands apart from its real part"),
        ("1+2i,3+4i\n5+6i,7+8\n1i,2i\n1i,2i", "\"7+8\" on line 2, at row 2, column 2"),
        (r#"{"re": [1, 2], "im": [1]}"#, "Its re is 2, but its im is 1"),
        (r#"{"re": [1, 2]}"#, "of two such lists"),
        ("[1, \"1+1e50i\"]", "Rescale"),
    ] {
        assert_refused(image(text, ""), cause);
    }
    let a = br#"{"re": [[1, 2]], "im": [[0, null]]}"#;
    assert_refused(inputs("recover", &[("A", a), ("y", b"1")], ""), "NaN at row 1, column 2");
}

#[test]
fn variances_weights_and_fields_must_be_real() {
    let market = b"%%MatrixMarket matrix coordinate complex general\n2 2 1\n2 1 3 4";
    assert_refused(inputs("communities", &[("graph", market)], ""), "must be real");
    assert_refused(inputs("communities", &[("graph", b"a b 1+2i\nb c 2+1i")], ""), "must be real");
    let fields = [("graph", &b"1 2"[..]), ("external_fields", b"1+2i\n3+1i")];
    assert_refused(inputs("marginals", &fields, ""), "must be real");
    let noise = [("A", &b"1\n2"[..]), ("y", b"1\n2"), ("noise", b"1+2i\n1+0i")];
    assert_refused(inputs("recover", &noise, "algorithm=bayes-amp"), "noise: It holds complex");
}

#[test]
fn a_name_such_as_2i_stays_a_name() {
    let mut read =
        inputs("factorize", &[("Y", b"well,a,b\n1i,0.5,1\n2i,2,3\n2j,4,5")], "").unwrap();
    assert_eq!(read.take_matrix("Y").unwrap().shape(), [3, 2]);
}
