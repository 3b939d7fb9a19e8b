//! A number as somebody wrote it, which is right if it is right as far as it goes.

use gridstep_core::text::{parse_number, power_of_ten};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub value: f64,
    decimals: i32,
}

impl Figure {
    /// Takes a decimal comma too.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim().replace(',', ".");
        let value = parse_number(&text).filter(|value| value.is_finite())?;
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
        let written = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len().min(99));
        let decimals = (written as i32).saturating_sub(exponent.parse().ok()?);
        // 2 is no way to write 2.24: it is what the wrong heuristic gives.
        Some(Self { value, decimals: decimals.clamp(1, 15) })
    }

    /// Whether it is `exact`, rounded or cut short.
    pub fn is(self, exact: f64) -> bool {
        let unit = power_of_ten(-self.decimals);
        // A long tail of digits ends in the noise of a sum, perhaps of 32-bit floats.
        let noise = exact * if self.decimals > 4 { 1e-6 } else { 1e-14 };
        let short_by = exact - self.value;
        short_by.abs() <= unit / 2.0 + noise || (0.0..unit * 0.999).contains(&short_by)
    }
}
