//! A convolution's kernel.

use crate::catalogue::tools::recover::measured::{check_finite, invalid, mismatch};
use crate::data::{Origin, Tensor, shape_text};
use crate::numerics::axes::{axes, squeezed};
use crate::numerics::vector::{square, sum};
use crate::parameter::{Reason, Refusal};

/// With a side for each of x's that is above 1.
pub fn read(kernel: Option<Tensor>, shape: &[usize]) -> Result<Tensor, Refusal> {
    let mut kernel = kernel.ok_or_else(|| {
        Refusal::new(
            Reason::MissingParameter,
            "kernel",
            "operator=convolution needs kernel, the point-spread function that x was blurred by.",
        )
    })?;
    check_finite("kernel", &kernel)?;
    let image = squeezed(shape);
    let sides = [kernel.shape.clone(), squeezed(&kernel.shape)]
        .into_iter()
        .find(|sides| sides.len() == image.len());
    let Some(sides) = sides.filter(|sides| sides.iter().zip(&image).all(|(own, side)| own <= side))
    else {
        let [own, shape] = [&kernel.shape[..], shape].map(shape_text);
        return Err(mismatch(
            "kernel",
            format!(
                "kernel is {own}, but x is {shape}. It must have as many dimensions, and be no larger in any."
            ),
        ));
    };
    kernel.shape = sides;
    if square(&kernel.values) == 0.0 {
        return Err(invalid("kernel", "kernel is 0 everywhere, so it measures nothing."));
    }
    if kernel.shape == image && is_in_the_corners(&kernel) {
        return Err(invalid(
            "kernel",
            "kernel has its weight at its ends, as for an FFT, but its centre must be in the middle. Apply fftshift to it.",
        ));
    }
    // A picture's brightness is arbitrary, and a blur keeps an image's.
    if let Origin::Picture { .. } = kernel.origin {
        let total = sum(&kernel.values);
        kernel.values.iter_mut().for_each(|tap| *tap /= total);
    }
    Ok(kernel)
}

fn is_in_the_corners(kernel: &Tensor) -> bool {
    const NEARLY_ALL: f64 = 0.99;
    const LEAST_SIDE: usize = 16;
    let axes = axes(&kernel.shape);
    let is_outer = |at: usize| {
        axes.iter().all(|axis| {
            axis.length >= LEAST_SIDE
                && axis.place_of(at).abs_diff(axis.length / 2) > axis.length / 4
        })
    };
    let outer = kernel.entries().enumerate().filter(|&(at, _)| is_outer(at));
    outer.map(|(_, tap)| tap.iter().map(|part| part * part).sum::<f64>()).sum::<f64>()
        > NEARLY_ALL * square(&kernel.values)
}
