//! The reasons why held-out samples can be too hopeful. With any of them, x is not `recovered`.

#[derive(Clone, Copy)]
pub enum Doubt {
    Blur,
    UncentredKSpace,
    UncentredImage,
    RealKSpace,
    NoMean,
    Holes,
    Regular,
    Sensitivities,
    Gaps,
    UnevenMatrix,
    FewSamples,
}

impl Doubt {
    /// Whether x may then be wrong altogether.
    pub fn is_boundless(self, is_spiky: bool) -> bool {
        match self {
            Self::UncentredKSpace
            | Self::UncentredImage
            | Self::RealKSpace
            | Self::NoMean
            | Self::FewSamples => true,
            // Nothing about it says which of the folded places a spike belongs to.
            Self::Regular => is_spiky,
            _ => false,
        }
    }

    pub fn cause(self) -> &'static str {
        match self {
            Self::Blur => {
                "A blur removes fine detail from every sample, so none can show how much was lost."
            }
            Self::UncentredKSpace => {
                "k-space does not seem to be centred: its power lies at the edges. Apply fftshift to y and to any mask, and ifftshift to the image before its FFT."
            }
            Self::UncentredImage => {
                "The image does not seem to be centred: its halves look swapped. y should be fftshift(fft(ifftshift(x))). If ifftshift was left out, apply fftshift to x."
            }
            Self::RealKSpace => {
                "y is real, so x is symmetric about its centre. k-space is complex: check that y is not its real part, its magnitude or the image itself."
            }
            Self::NoMean => {
                "The image's mean is not measured. Include the centre of k-space, or row 0, and the slow frequencies about it."
            }
            Self::Holes => {
                "The mask leaves holes in k-space: over 30% of the frequencies are far from any sample, so the error there is a guess. x cannot have their detail unless some are measured."
            }
            Self::Regular => {
                "The mask is regular, so parts of the image fold onto one another, and no sample can tell them apart. Sample at random or, in MRI, use more coils."
            }
            Self::Sensitivities => {
                "The coils disagree where k-space is strongest, so the sensitivities do not seem to be those of this scan."
            }
            Self::Gaps => {
                "The samples leave wide gaps, which could hide anything. If they are wider than you meant, check that mask is 1 where y was measured."
            }
            Self::UnevenMatrix => {
                "A sees some pixels or some scales of detail far more weakly than others, so its own rows cannot show the error there."
            }
            Self::FewSamples => {
                "There are too few samples to hold some out and tell. If there should be more, check that mask is 1 where y was measured."
            }
        }
    }
}
