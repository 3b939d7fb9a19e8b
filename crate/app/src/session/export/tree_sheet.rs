//! The two pages of "Draw the search tree": one with room to draw, and its key.

use super::paper::{BLANK, heading};
use crate::scene::Palette;
use crate::scene::tree::{TreeDrawing, legend};
use gridstep_core::error::{Error, Result};
use gridstep_core::text::escape_markup;
use gridstep_core::timeline::Moment;
use gridstep_teach::explain::{SearchTree, TreeScope};
use gridstep_teach::learn::tree_task;
use gridstep_teach::learn::worksheet::Worksheet;

/// A page is as high as fits on both A4 and Letter, and the tree has what the words leave.
pub const STYLE: &str = "<style>section{display:flex;flex-direction:column;height:246mm}\
.task>svg{float:right;margin:.6em 0 0 1em;max-width:100%;max-height:92mm;height:auto}\
.task>.wide+svg{float:none;display:block;margin:auto}p,ul{margin:.4em 0}ul{font-size:9pt}\
.room{flex:1;position:relative;border:1px solid #999;margin:.4em 0 1em}\
.room svg{position:absolute;inset:2mm 0;margin:0 auto;max-width:99%;max-height:calc(100% - 4mm)}\
.keys span{margin-right:1.2em}.keys svg{vertical-align:-2px}</style>\n";

/// About the pixels that the key's page has for its tree.
const ROOM: (f64, f64) = (678.0, 760.0);
/// How far a tree may be shrunk with the working of each f, and without.
const LEAST_SCALES: [(bool, f64); 2] = [(true, 0.7), (false, 0.4)];

/// `board` is its picture, which the words flow round unless it `is_wide`.
pub fn pages(
    title: &str,
    sheet: &Worksheet,
    end: Moment,
    (board, is_wide): (&str, bool),
) -> Result<[String; 2]> {
    let scope = TreeScope::usual(end);
    let tree = SearchTree::new(end, scope);
    let fitting = |(has_working, least): (bool, f64)| {
        let drawing = TreeDrawing::new(&tree, has_working);
        (drawing.width * least <= ROOM.0 && drawing.height * least <= ROOM.1).then_some(drawing)
    };
    let drawing = LEAST_SCALES.into_iter().find_map(fitting).filter(|_| !tree.is_cut);
    let drawing = drawing.ok_or_else(|| {
        Error::Invalid(format!("the search tree of \"{title}\" is too large to draw on one page"))
    })?;

    // A cell is not broken across lines.
    let task = escape_markup(&tree_task(end.problem(), scope));
    let task = format!("<p>{}</p>", task.replace('(', "<span>(").replace(')', ")</span>"));
    let rules: String = sheet.rules.iter().map(|it| format!("<li>{}", escape_markup(it))).collect();
    let wide = if is_wide { "<div class=wide></div>" } else { "" };
    let blank = format!(
        "{}<div class=task>{wide}{board}{task}<ul>{rules}</ul></div><div class=room></div>\
         <p>Path {BLANK}{BLANK} Cost __________</section>\n",
        heading(title, false)
    );
    let palette = Palette::LIGHT;
    let keys = legend(&tree, &palette).into_iter().map(|key| key.with_svg(&palette));
    let keys: String = keys.map(|(label, svg)| format!("<span>{svg} {label}</span> ")).collect();
    let key = format!(
        "{}{task}<div class=room>{}</div><p class=keys>{keys}<p>{}</section>\n",
        heading(title, true),
        drawing.scene(&palette).svg("The search tree"),
        escape_markup(&sheet.result)
    );
    Ok([blank, key])
}
