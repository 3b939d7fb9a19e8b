//! Maps that JavaScript holds and never frees.
//!
//! A finalizer cannot run during a synchronous loop, which would then fill the wasm's memory. So
//! a map's file stays on the JS heap, where the collector sees it, and the wasm keeps only the
//! maps used last. An older one is read again when it is next used.

use super::convert::{copy_in, option_text, read_options, to_js, wrong_type};
use gridstep_core::board::Board;
use gridstep_core::error::Result;
use gridstep_core::rules::Options;
use gridstep_formats::{Opened, ReadOptions, decode};
use js_sys::{Array, Object, Uint8Array, WeakMap};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

const MAX_BYTES: usize = 64 << 20;
const MAX_MAPS: usize = 1024;
/// This many stay whatever their size, so that comparing two huge maps does not reread them.
const MIN_MAPS: usize = 2;

thread_local! {
    /// For each map object, `[id, file, reading options]`.
    static SOURCES: WeakMap = WeakMap::new();
    static RECENT: RefCell<Recent> = const { RefCell::new(Recent { maps: Vec::new(), last_id: 0.0 }) };
}

/// A grid or a graph, and the rules that its file gives.
#[derive(Clone)]
pub struct Prepared {
    pub board: Board,
    pub options: Options,
}

impl From<Opened> for Prepared {
    fn from(Opened { board, options, .. }: Opened) -> Self {
        Self { board, options }
    }
}

/// Prepared maps by id, the one used last at the end.
struct Recent {
    maps: Vec<(f64, Prepared)>,
    last_id: f64,
}

impl Recent {
    fn get(&mut self, id: f64) -> Option<Prepared> {
        let index = self.maps.iter().rposition(|(known, _)| *known == id)?;
        let entry = self.maps.remove(index);
        let map = entry.1.clone();
        self.maps.push(entry);
        Some(map)
    }

    fn keep(&mut self, id: f64, map: Prepared) {
        self.maps.push((id, map));
        let mut bytes: usize = self.maps.iter().map(|(_, map)| map.board.bytes()).sum();
        while self.maps.len() > MIN_MAPS && (bytes > MAX_BYTES || self.maps.len() > MAX_MAPS) {
            bytes -= self.maps.remove(0).1.board.bytes();
        }
    }
}

/// Reads `file` and returns the object that `describe` makes, which from now on stands for the map.
pub fn open(
    file: Uint8Array,
    options: &JsValue,
    describe: fn(&Opened) -> JsValue,
) -> Result<JsValue> {
    let options = reading_options(options)?;
    let reading = read(&file, &options)?;
    let handle = describe(&reading);
    let id = RECENT.with_borrow_mut(|recent| {
        recent.last_id += 1.0;
        recent.keep(recent.last_id, reading.into());
        recent.last_id
    });
    let options = Object::from_entries(&to_js(&options.entries())).unwrap_or_default();
    let source = Array::of3(&id.into(), &file, &options);
    SOURCES.with(|sources| sources.set(handle.unchecked_ref(), &source));
    Ok(handle)
}

/// The map that an object from [`open`] stands for.
pub fn get(handle: &JsValue) -> Result<Prepared> {
    let source: Array =
        SOURCES.with(|sources| sources.get(handle.unchecked_ref())).unchecked_into();
    if source.is_undefined() {
        return Err(wrong_type("the map", "what parseMap returned", handle));
    }
    let id = source.get(0).as_f64().unwrap_or_default();
    if let Some(map) = RECENT.with_borrow_mut(|recent| recent.get(id)) {
        return Ok(map);
    }
    let map =
        Prepared::from(read(source.get(1).unchecked_ref(), &reading_options(&source.get(2))?)?);
    RECENT.with_borrow_mut(|recent| recent.keep(id, map.clone()));
    Ok(map)
}

fn read(file: &Uint8Array, options: &ReadOptions) -> Result<Opened> {
    gridstep_formats::open(&decode(&copy_in(file)?)?, options)
}

fn reading_options(object: &JsValue) -> Result<ReadOptions> {
    let mut options = ReadOptions::default();
    read_options(object, &mut |name, value| {
        // Any few characters can be a wall, so `wall: true` would pass for one.
        let is_plain =
            value.is_null_or_undefined() || value.is_string() || value.as_f64().is_some();
        if name == "wall" && !is_plain {
            return Err(wrong_type("\"wall\"", "a number or a string", &value));
        }
        options.set(name, option_text(&value).as_deref())
    })?;
    Ok(options)
}
