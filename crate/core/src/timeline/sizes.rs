//! The frontier's size over a search, thinned out so that any search fits a small plot.

const MOST_SAMPLES: usize = 512;

/// Sizes count cells, not entries: a cell that is queued twice is one cell.
#[derive(Default)]
pub struct Sizes {
    /// Each is a step and the size after it.
    pub samples: Vec<(u32, u32)>,
    pub peak: u32,
    now: u32,
    /// One less than the power of two between samples.
    gap: u32,
}

impl Sizes {
    #[inline(always)]
    pub(super) fn grow(&mut self, is_new: bool) {
        self.now += u32::from(is_new);
    }

    #[inline(always)]
    pub(super) fn shrink(&mut self) {
        self.now -= 1;
    }

    #[inline(always)]
    pub(super) fn sample(&mut self, step: u32) {
        self.note_peak();
        if step & self.gap == 0 {
            self.keep(step);
        }
    }

    /// A frontier is at its largest between steps.
    #[inline(always)]
    pub(super) fn note_peak(&mut self) {
        self.peak = self.peak.max(self.now);
    }

    /// Samples `step` whatever the gap.
    #[cold]
    pub(super) fn keep(&mut self, step: u32) {
        if self.samples.len() == MOST_SAMPLES {
            self.gap = self.gap * 2 + 1;
            self.samples.retain(|(step, _)| step & self.gap == 0);
        }
        if self.samples.last().is_none_or(|&(last, _)| last < step) {
            self.samples.push((step, self.now));
        }
    }
}
