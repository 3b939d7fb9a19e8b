//! A parsed formula, and its value. Where Python would raise an error, the value is NaN.

#[derive(Clone, Debug)]
pub enum Expression {
    Number(f64),
    /// Its place among the variables.
    Variable(usize),
    Unary(fn(f64) -> f64, Box<Self>),
    Binary(fn(f64, f64) -> f64, Box<[Self; 2]>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
    /// In the order that they are written: the value if so, the condition, and the value if not.
    Choice(Box<[Self; 3]>),
}

impl Expression {
    pub fn value(&self, variables: &[f64]) -> f64 {
        let value = |part: &Self| part.value(variables);
        match self {
            Self::Number(number) => *number,
            Self::Variable(place) => variables[*place],
            Self::Unary(apply, part) => unless_nan([value(part)], |[a]| apply(a)),
            Self::Binary(apply, parts) => {
                unless_nan([value(&parts[0]), value(&parts[1])], |[a, b]| apply(a, b))
            }
            Self::And(parts) => {
                unless_nan([value(&parts[0])], |[a]| if a == 0.0 { a } else { value(&parts[1]) })
            }
            Self::Or(parts) => {
                unless_nan([value(&parts[0])], |[a]| if a == 0.0 { value(&parts[1]) } else { a })
            }
            Self::Choice(parts) => {
                unless_nan([value(&parts[1])], |[a]| value(&parts[if a == 0.0 { 2 } else { 0 }]))
            }
        }
    }
}

/// A comparison, `min` or `max` would else hide a division by zero.
fn unless_nan<const N: usize>(values: [f64; N], then: impl FnOnce([f64; N]) -> f64) -> f64 {
    if values.iter().any(|value| value.is_nan()) { f64::NAN } else { then(values) }
}

pub fn divide(a: f64, b: f64) -> f64 {
    if b == 0.0 { f64::NAN } else { a / b }
}

/// It has the sign of `b`, as in Python.
pub fn remainder(a: f64, b: f64) -> f64 {
    let rest = a % b;
    if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest }
}

pub fn floor_divide(a: f64, b: f64) -> f64 {
    divide(a - remainder(a, b), b).round()
}

/// The `libm` crate gives the same digits natively and in wasm, which `powf` need not.
pub fn power(base: f64, exponent: f64) -> f64 {
    if base == 0.0 && exponent < 0.0 { f64::NAN } else { libm::pow(base, exponent) }
}
