//! No file may panic a reader, and whatever is read must survive being written.
#![no_main]

use gridstep_app::workspace::Workspace;
use gridstep_core::map::Map;
use gridstep_formats::{Format, ReadOptions};

const OPTIONS: [(&str, &str); 11] = [
    ("layout", "bare"),
    ("layout", "header"),
    ("layout", "footer"),
    ("layout", "table"),
    ("layout", "maze"),
    ("wall", "0"),
    ("wall", "-2"),
    ("wall", ".S"),
    ("floor", "costs"),
    ("coordinates", "x-y-up"),
    ("base", "1"),
];

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(text) = gridstep_formats::decode(file) else { return };
    let _ = gridstep_formats::read_scenarios(&text);
    if let Ok(workspace) = Workspace::load(&text)
        && workspace.map.cell_count() <= 400
    {
        let again = Workspace::load(&workspace.save().unwrap()).unwrap();
        assert_eq!((again.map, again.runs), (workspace.map, workspace.runs));
    }
    // The length picks an option, so that any map file serves as a seed as it is.
    let mut options = ReadOptions::default();
    if let Some((name, value)) = OPTIONS.get(file.len() % (2 * OPTIONS.len())) {
        options.set(name, Some(value)).unwrap();
    }
    let Ok(reading) = gridstep_formats::read(&text, &options) else { return };
    if reading.map.cell_count() <= 400 {
        write_and_read(&reading.map);
    }
});

fn write_and_read(map: &Map) {
    for &format in Format::FOR_GRIDS {
        let written = gridstep_formats::write(map, format).unwrap();
        let read = gridstep_formats::parse(&written.text).expect(&written.text);
        assert_eq!(read == *map, written.losses.is_empty(), "{}", written.text);
    }
}
