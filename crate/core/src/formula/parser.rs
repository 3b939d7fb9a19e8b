//! Python's grammar of expressions, a function for each level, the loosest first.

use super::MAX_DEPTH;
use super::expression::{Expression, divide, floor_divide, power, remainder};
use Expression::*;

/// What is wrong, to follow "the formula".
type Parsed = Result<Expression, String>;
type Operators = &'static [(&'static str, fn(f64, f64) -> f64)];

const COMPARISONS: Operators = &[
    ("<", |a, b| f64::from(a < b)),
    ("<=", |a, b| f64::from(a <= b)),
    (">", |a, b| f64::from(a > b)),
    (">=", |a, b| f64::from(a >= b)),
    ("==", |a, b| f64::from(a == b)),
    ("!=", |a, b| f64::from(a != b)),
];
const SUMS: Operators = &[("+", |a, b| a + b), ("-", |a, b| a - b), ("−", |a, b| a - b)];
const PRODUCTS: Operators = &[
    ("*", |a, b| a * b),
    ("×", |a, b| a * b),
    ("/", divide),
    ("//", floor_divide),
    ("%", remainder),
];

pub fn parse(text: &str, variables: &[&str]) -> Parsed {
    let mut parser = Parser { text, rest: text, variables, depth: 0 };
    let whole = parser.choice()?;
    match parser.peek() {
        "" => Ok(whole),
        "^" => Err(parser.fault("has a ^", "a power is written **")),
        _ => Err(parser.unexpected("an operator")),
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    variables: &'a [&'a str],
    depth: usize,
}

/// The grammar.
impl Parser<'_> {
    fn choice(&mut self) -> Parsed {
        let value = self.or()?;
        if !self.take("if") {
            return Ok(value);
        }
        let condition = self.or()?;
        self.expect("else")?;
        Ok(Choice([value, condition, self.within(Self::choice)?].into()))
    }

    fn or(&mut self) -> Parsed {
        let mut value = self.and()?;
        while self.take("or") {
            value = Or([value, self.and()?].into());
        }
        Ok(value)
    }

    fn and(&mut self) -> Parsed {
        let mut value = self.not()?;
        while self.take("and") {
            value = And([value, self.not()?].into());
        }
        Ok(value)
    }

    fn not(&mut self) -> Parsed {
        if self.take("not") {
            return Ok(Unary(|a| f64::from(a == 0.0), self.within(Self::not)?.into()));
        }
        self.comparison()
    }

    /// `a < b < c` is `a < b and b < c`.
    fn comparison(&mut self) -> Parsed {
        let (mut left, mut chain) = (self.sum()?, None);
        while let Some(compare) = self.operator(COMPARISONS) {
            let right = self.sum()?;
            let link = Binary(compare, [left, right.clone()].into());
            chain = Some(match chain {
                Some(before) => And([before, link].into()),
                None => link,
            });
            left = right;
        }
        self.limit_growth(chain.unwrap_or(left))
    }

    fn sum(&mut self) -> Parsed {
        self.series(SUMS, |parser| parser.series(PRODUCTS, Self::factor))
    }

    fn series(&mut self, operators: Operators, term: fn(&mut Self) -> Parsed) -> Parsed {
        let mut value = term(self)?;
        while let Some(apply) = self.operator(operators) {
            value = Binary(apply, [value, term(self)?].into());
        }
        Ok(value)
    }

    fn factor(&mut self) -> Parsed {
        if let Some(apply) = self.operator(SUMS) {
            return Ok(Binary(apply, [Number(0.0), self.within(Self::factor)?].into()));
        }
        let base = self.atom()?;
        if self.take("**") {
            return Ok(Binary(power, [base, self.within(Self::factor)?].into()));
        }
        Ok(base)
    }

    fn atom(&mut self) -> Parsed {
        let word = self.peek();
        if self.take("(") {
            let inner = self.within(Self::choice)?;
            return self.expect(")").map(|()| inner);
        }
        let name = ["math.", "np.", "numpy."].iter().find_map(|it| word.strip_prefix(it));
        let value = match name.unwrap_or(word) {
            "inf" => Number(f64::INFINITY),
            "True" => Number(1.0),
            "False" => Number(0.0),
            "float" => return self.spelled_infinity(),
            "abs" | "fabs" => return self.call_with_one(f64::abs),
            "sqrt" => return self.call_with_one(f64::sqrt),
            "floor" => return self.call_with_one(f64::floor),
            "ceil" => return self.call_with_one(f64::ceil),
            "int" => return self.call_with_one(f64::trunc),
            "round" => return self.call_with_one(f64::round_ties_even),
            "min" => return self.call_with_many(f64::min),
            "max" => return self.call_with_many(f64::max),
            "hypot" => return self.call_with_many(|a, b| (a * a + b * b).sqrt()),
            _ => self.number_or_variable()?,
        };
        self.take(word);
        Ok(value)
    }

    fn number_or_variable(&self) -> Parsed {
        let word = self.peek();
        let place = self.variables.iter().position(|&variable| variable == word);
        let known = place.map(Variable).or_else(|| crate::text::parse_number(word).map(Number));
        known.ok_or_else(|| match word.starts_with(char::is_alphabetic) {
            true => {
                let advice = format!("its variables are {}", self.variables.join(", "));
                self.fault(&format!("has the unknown name \"{word}\""), &advice)
            }
            false => self.unexpected("a number, a variable or a bracket"),
        })
    }

    fn spelled_infinity(&mut self) -> Parsed {
        let mut spellings = ["float('inf')", "float(\"inf\")"].into_iter();
        let rest = spellings.find_map(|it| self.rest.trim_start().strip_prefix(it));
        self.rest =
            rest.ok_or_else(|| self.fault("has float", "it serves only as float('inf')"))?;
        Ok(Number(f64::INFINITY))
    }

    fn call_with_one(&mut self, apply: fn(f64) -> f64) -> Parsed {
        let argument = self.first_argument()?;
        self.expect(")").map(|()| Unary(apply, argument.into()))
    }

    /// Two arguments or more.
    fn call_with_many(&mut self, apply: fn(f64, f64) -> f64) -> Parsed {
        let mut value = self.first_argument()?;
        self.expect(",")?;
        loop {
            value = Binary(apply, [value, self.within(Self::choice)?].into());
            if !self.take(",") {
                return self.expect(")").map(|()| value);
            }
        }
    }

    fn first_argument(&mut self) -> Parsed {
        self.take(self.peek());
        self.expect("(")?;
        self.within(Self::choice)
    }
}

/// Its limits.
impl Parser<'_> {
    fn within(&mut self, level: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == MAX_DEPTH {
            return Err(format!("is nested deeper than the limit of {MAX_DEPTH} levels"));
        }
        self.depth += 1;
        let inner = level(self);
        self.depth -= 1;
        inner
    }

    /// A chain of comparisons holds its middle terms twice, so chains within chains would double.
    fn limit_growth(&self, expression: Expression) -> Parsed {
        fn size(expression: &Expression) -> usize {
            1 + match expression {
                Number(_) | Variable(_) => 0,
                Unary(_, part) => size(part),
                Binary(_, parts) | And(parts) | Or(parts) => parts.iter().map(size).sum(),
                Choice(parts) => parts.iter().map(size).sum(),
            }
        }
        match size(&expression) <= 2 * self.text.len() {
            true => Ok(expression),
            false => Err("has too many chains of comparisons within one another".into()),
        }
    }
}

/// Its words.
impl<'a> Parser<'a> {
    /// The next name, number or sign. Empty at the end.
    fn peek(&self) -> &'a str {
        let rest = self.rest.trim_start();
        let is_number = rest.starts_with(|it: char| it.is_ascii_digit() || it == '.');
        let ends_word = |&(at, letter): &(usize, char)| match letter {
            '+' | '-' => !(is_number && rest[..at].ends_with(['e', 'E'])),
            _ => !(letter.is_alphanumeric() || letter == '.' || letter == '_'),
        };
        let length = match rest.char_indices().find(ends_word) {
            _ if ["**", "//", "<=", ">=", "==", "!="].iter().any(|it| rest.starts_with(it)) => 2,
            Some((0, sign)) => sign.len_utf8(),
            Some((end, _)) => end,
            None => rest.len(),
        };
        &rest[..length]
    }

    fn take(&mut self, word: &str) -> bool {
        let is_next = self.peek() == word;
        if is_next {
            self.rest = &self.rest.trim_start()[word.len()..];
        }
        is_next
    }

    fn operator(&mut self, operators: Operators) -> Option<fn(f64, f64) -> f64> {
        operators.iter().find(|(sign, _)| self.take(sign)).map(|&(_, apply)| apply)
    }

    fn expect(&mut self, word: &str) -> Result<(), String> {
        if self.take(word) { Ok(()) } else { Err(self.unexpected(&format!("\"{word}\""))) }
    }

    fn unexpected(&self, wanted: &str) -> String {
        match self.peek() {
            "" => format!("ends where it needs {wanted}"),
            word => self.fault(&format!("has \"{word}\""), &format!("it needs {wanted} there")),
        }
    }

    fn fault(&self, what: &str, advice: &str) -> String {
        let before = &self.text[..self.text.len() - self.rest.trim_start().len()];
        format!("{what} at character {}: {advice}", before.chars().count() + 1)
    }
}
