//! Formats that are not read, and what to save instead.

use super::{Read, unreadable};

const JPEG: &str = "It is a JPEG. Save it as PNG, from the original if you have it.";
const TIFF: &str = "It is a TIFF. Save it as PNG, or with np.save(FILE, tifffile.imread(…)).";
const DICOM: &str =
    "It is DICOM. Save its pixels with np.save(FILE, pydicom.dcmread(…).pixel_array).";
const NIFTI: &str = "It is NIfTI. Save its array with np.save(FILE, nibabel.load(…).get_fdata()).";
const HDF5: &str = "It is HDF5, as MATLAB's v7.3 is. Save it with save(…, '-v7'), or the array you mean with np.save(FILE, h5py.File(…)[NAME]).";

/// Where a format's mark stands, the mark, and the advice.
const FORMATS: [(usize, &[u8], &str); 10] = [
    (0, b"\xff\xd8\xff", JPEG),
    (128, b"DICM", DICOM),
    (0, b"II*\0", TIFF),
    (0, b"II+\0", TIFF),
    (0, b"MM\0*", TIFF),
    (344, b"n+1\0", NIFTI),
    (344, b"ni1\0", NIFTI),
    (4, b"n+2\0", NIFTI),
    (0, b"MATLAB 7.3", HDF5),
    (0, b"\x89HDF", HDF5),
];

pub fn refuse(bytes: &[u8]) -> Read<()> {
    let has = |at: usize, mark| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    let found = FORMATS.into_iter().find(|&(at, mark, _)| has(at, mark));
    found.map_or(Ok(()), |(.., advice)| Err(unreadable(advice)))
}
