//! Conjugate gradients, for Gx = b with G positive definite.

use super::vector::{add_scaled, dot, multiplied};

/// From x = 0, until the residual is `tolerance` of b. `go_on` is asked before each step.
pub fn conjugate_gradients<E>(
    gram: &dyn Fn(&[f64]) -> Vec<f64>,
    mut r: Vec<f64>,
    inverse_diagonal: Option<&[f64]>,
    tolerance: f64,
    most_steps: usize,
    go_on: impl Fn() -> Result<(), E>,
) -> Result<Vec<f64>, E> {
    let precondition =
        |r: &[f64]| inverse_diagonal.map_or_else(|| r.to_vec(), |scales| multiplied(r, scales));
    let mut x = vec![0.0; r.len()];
    let mut p = precondition(&r);
    let mut size = dot(&r, &p);
    let enough = tolerance * tolerance * size;
    for _ in 0..most_steps {
        go_on()?;
        if size <= enough {
            break;
        }
        let image = gram(&p);
        let length = size / dot(&p, &image);
        if !length.is_normal() || length < 0.0 {
            break;
        }
        add_scaled(&mut x, length, &p);
        add_scaled(&mut r, -length, &image);
        let mut z = precondition(&r);
        let size_before = std::mem::replace(&mut size, dot(&r, &z));
        add_scaled(&mut z, size / size_before, &p);
        p = z;
    }
    Ok(x)
}
