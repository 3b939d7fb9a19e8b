//! In the wasm, JavaScript converts floats. It must do so as Rust does natively.

use gridstep_core::text::{exact, parse_number};
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test]
fn numbers_are_written_as_rust_writes_them() {
    for value in
        [0.0, 7.0, -1.0, 0.1 + 0.2, 2f64.sqrt(), 1e-6, 1e-7, -1.25e-9, 5e-324, 1e15, 1.7e20]
    {
        assert_eq!(exact(value), value.to_string());
    }
}

#[wasm_bindgen_test]
fn numbers_are_read_as_rust_reads_them() {
    let texts =
        "0 12 +1 -0.5 .5 5. 1e3 1E-3 1e+999 007 0.1234567890123456789 . - e5 1e 1..2 1-2 --1 0x10";
    for text in texts.split(' ').chain(["", " 1"]) {
        assert_eq!(parse_number(text), text.parse().ok(), "{text}");
    }
}
