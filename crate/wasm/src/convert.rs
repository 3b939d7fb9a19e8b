//! Values and errors on their way between Rust and JavaScript.

use gridstep_core::board::{Board, Path, Place};
use gridstep_core::error::{Error, Result};
use gridstep_core::map::Cell;
use gridstep_core::memory;
use gridstep_core::text::excerpt;
use gridstep_formats::{MAX_BYTES, decode};
use js_sys::{Array, ArrayBuffer, Object, Reflect, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// A value as `JSON.parse` would give it: `null` for `None`, and plain objects.
pub fn to_js<T: Serialize + ?Sized>(value: &T) -> JsValue {
    // Only an integer past 2^53 or a map with odd keys can fail, and neither ever crosses.
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

#[wasm_bindgen(inline_js = "export function pairUp(numbers) {
  const pairs = new Array(numbers.length / 2);
  for (let at = 0; at < pairs.length; at++) pairs[at] = [numbers[2 * at], numbers[2 * at + 1]];
  return pairs;
}")]
extern "C" {
    #[wasm_bindgen(js_name = pairUp)]
    fn pair_up(numbers: &[i32]) -> Array;
}

/// The same as `to_js(cells)`, which would cross the boundary several times for each cell.
fn cells_to_js(cells: &[Cell]) -> Array {
    let numbers: Vec<[i32; 2]> = cells.iter().map(|cell| [cell.row, cell.col]).collect();
    pair_up(numbers.as_flattened())
}

/// Cells, or the names of nodes.
pub fn path_to_js(board: &Board, path: &Path) -> Array {
    match path {
        Path::Cells(cells) => cells_to_js(cells),
        Path::Hops(_) => path.places().map(|place| JsValue::from(board.name(place))).collect(),
    }
}

/// Reads a cell, or a node by its name, which may be given as a number.
pub fn read_end(board: &Board, option: &str, value: &JsValue) -> Result<Option<Place>> {
    match board.graph() {
        None => Ok(read_cell(option, value)?.map(Place::Cell)),
        Some(_) => option_text(value).map(|name| board.parse_place(option, &name)).transpose(),
    }
}

/// Calls `set` for each property. Serde would pass over a misspelt name in silence.
pub fn read_options(
    options: &JsValue,
    set: &mut dyn FnMut(&str, JsValue) -> Result<()>,
) -> Result<()> {
    if options.is_null_or_undefined() {
        return Ok(());
    }
    if !options.is_object() || options.is_array() || options.is_instance_of::<js_sys::Map>() {
        return Err(wrong_type("the options", "a plain object", options));
    }
    for key in Object::keys(options.unchecked_ref::<Object>()) {
        let name = key.as_string().unwrap_or_default();
        let unreadable = |_| Error::Invalid(format!("reading \"{}\" threw", excerpt(&name)));
        set(&name, Reflect::get(options, &key).map_err(unreadable)?)?;
    }
    Ok(())
}

/// An option's value as a link or a flag would spell it. `null` and `undefined` are the default.
pub fn option_text(value: &JsValue) -> Option<String> {
    if value.is_null_or_undefined() {
        return None;
    }
    // As an attribute, an empty value would mean yes.
    Some(value.as_string().filter(|text| !text.is_empty()).unwrap_or_else(|| describe(value)))
}

/// Reads `[row, col]` or `"row,col"`. A cast alone would take NaN and 0.5 for 0.
pub fn read_cell(option: &str, value: &JsValue) -> Result<Option<Cell>> {
    let whole = |item: JsValue| item.as_f64().filter(|&number| f64::from(number as i32) == number);
    if let Some(pair) = value.dyn_ref::<Array>().filter(|items| items.length() == 2)
        && let (Some(row), Some(col)) = (whole(pair.get(0)), whole(pair.get(1)))
    {
        return Ok(Some(Cell::new(row as i32, col as i32)));
    }
    match value.as_string() {
        Some(text) => Cell::parse(option, &text).map(Some),
        None if value.is_null_or_undefined() => Ok(None),
        None => Err(wrong_type(&format!("\"{option}\""), "[row, col], as whole numbers", value)),
    }
}

/// Reads a cell, or a node's number.
pub fn read_place(value: &JsValue) -> Result<Option<Place>> {
    match value.as_f64() {
        Some(node) => Ok(Some(Place::Node(node as u32))),
        None => Ok(read_cell("place", value)?.map(Place::Cell)),
    }
}

pub fn wrong_type(what: &str, expected: &str, value: &JsValue) -> Error {
    Error::Invalid(format!("{what} must be {expected}, not {}", excerpt(&describe(value))))
}

/// A value as an error quotes it. This runs none of the caller's code, such as a `toString`.
fn describe(value: &JsValue) -> String {
    match value.dyn_ref::<Array>() {
        Some(items) => {
            let items: Vec<String> =
                items.iter().take(16).map(|item| describe_one(&item)).collect();
            format!("[{}]", items.join(", "))
        }
        None => describe_one(value),
    }
}

fn describe_one(value: &JsValue) -> String {
    match value.as_string() {
        Some(text) => format!("'{text}'"),
        None if value.is_object() => "an object".into(),
        None if value.is_function() => "a function".into(),
        None => stringify(value),
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String)]
    fn stringify(value: &JsValue) -> String;

    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &JsValue) -> Uint8Array;
}

/// A copy of a file given as text or as bytes, still outside the wasm's memory.
pub fn file_bytes(file: &JsValue) -> Result<Uint8Array> {
    // `instanceof Uint8Array` would refuse the bytes of another frame.
    let view: &Uint8Array = file.unchecked_ref();
    if file.is_string() {
        Ok(TextEncoder::new().encode(file))
    } else if let Some(buffer) = file.dyn_ref::<ArrayBuffer>() {
        Ok(Uint8Array::new(&buffer.slice(0)))
    } else if ArrayBuffer::is_view(file) && view.length() == view.byte_length() {
        Ok(Uint8Array::new(file))
    } else {
        Err(wrong_type("a map file", "a string, a Uint8Array or an ArrayBuffer", file))
    }
}

/// Brings a file into the wasm's memory: of one past the limit, just enough for `decode` to refuse.
pub fn copy_in(file: &Uint8Array) -> Result<Vec<u8>> {
    let length = file.length().min(MAX_BYTES as u32 + 1);
    let mut bytes = memory::filled(0, length as usize)?;
    file.subarray(0, length).copy_to(&mut bytes);
    Ok(bytes)
}

/// The text of a file given as text or as bytes.
pub fn file_text(file: &JsValue) -> Result<String> {
    let bytes = copy_in(&file_bytes(file)?)?;
    let text = decode(&bytes)?;
    memory::check_room(text.len())?;
    Ok(text.into_owned())
}
