//! Cells that are large enough for markers, numbers and parent arrows.

use super::ground::{Shading, state_color};
use super::long_paths::in_view;
use super::shape::text_width;
use super::{
    Align, Color, Ink, Mark, Numbers, Palette, Picture, Point, Rect, Shape, Stroke, Transform,
};
use gridstep_core::map::Cell;
use gridstep_core::rules::{Quantity, Rules};
use gridstep_core::search::{Arrival, Side};
use gridstep_core::text::brief;
use gridstep_core::timeline::{Moment, Status, Visit};

/// The smallest cells that have room for each.
pub const MARKERS: f64 = 18.0;
pub const NUMBERS: f64 = 28.0;
const ALL_NUMBERS: f64 = 42.0;

/// The rounded square that shows a cell's state. It leaves a rim of terrain in view.
#[derive(Clone, Copy)]
pub struct Marker {
    pub fill: Color,
    pub is_dashed: bool,
    pub is_round: bool,
}

impl Marker {
    pub fn plain(fill: Color) -> Self {
        Self { fill, is_dashed: false, is_round: false }
    }

    pub fn of(palette: &Palette, status: Status, side: Side) -> Self {
        Self {
            fill: state_color(palette, status, side),
            is_dashed: status == Status::Open,
            is_round: side == Side::Goal,
        }
    }

    pub fn shape(self, rect: Rect) -> Shape {
        let stroke = Stroke {
            color: self.fill.outline().mixed(self.fill, if self.is_dashed { 0.0 } else { 0.3 }),
            width: 1.0,
            dash: if self.is_dashed { 3.0 } else { 0.0 },
        };
        let radius = rect.width * if self.is_round { 0.36 } else { 0.14 };
        Shape::Box { rect, radius, fill: Some(self.fill), stroke: Some(stroke) }
    }
}

pub fn marker_rect(view: &Transform, cell: Cell) -> Rect {
    let rect = view.rect(cell).inset((view.cell * 0.07).round() + 0.5);
    Rect { width: rect.width - 1.0, height: rect.height - 1.0, ..rect }
}

/// Draws markers and arrows into `under`, and into `over` what must stay readable above any path.
pub fn draw(
    picture: &Picture,
    view: &Transform,
    palette: &Palette,
    under: &mut Vec<Shape>,
    over: &mut Vec<Shape>,
) {
    let (map, shading, (rows, cols)) =
        (picture.map, Shading::new(picture, palette), view.visible());
    let place = |cell: Cell| {
        (cell.row - rows.start) as usize * cols.len() + (cell.col - cols.start) as usize
    };
    let mut on_path = vec![false; rows.len() * cols.len()];
    for at in in_view(view, picture.path(), 1) {
        on_path[place(picture.path()[at])] = true;
    }
    let mut steps = vec![0; on_path.len()];
    for (index, &cell) in picture.order.iter().enumerate().rev() {
        if rows.contains(&cell.row) && cols.contains(&cell.col) {
            steps[place(cell)] = index + 1;
        }
    }
    let mut ends = vec![None; on_path.len()];
    for (cell, end) in picture.ends() {
        if rows.contains(&cell.row) && cols.contains(&cell.col) {
            ends[place(cell)].get_or_insert(end);
        }
    }
    let (has_costs, mut arrows) = (picture.has_costs(), Vec::new());

    for cell in rows.clone().flat_map(|row| cols.clone().map(move |col| Cell::new(row, col))) {
        let (cost, visit, rect) = (map.cost(cell), picture.visit(cell), marker_rect(view, cell));
        let end = ends[place(cell)];
        let marker = match end {
            Some(end) => Some(end.marker(palette)),
            None if on_path[place(cell)] => Some(Marker::plain(palette[Ink::Path])),
            None if steps[place(cell)] > 0 => Some(Marker::plain(palette[Ink::Closed])),
            None => visit.map(|visit| Marker::of(palette, visit.status, visit.side)),
        };
        under.extend(marker.map(|marker| marker.shape(rect)));

        let Some(fill) = marker.map(|marker| marker.fill).or(cost.map(|cost| shading.color(cost)))
        else {
            continue;
        };
        let mut face = Face { rect, color: fill.lettering(), shapes: over };
        let numbers = visit.zip(picture.moment).filter(|_| view.cell >= NUMBERS);
        let step = (steps[place(cell)] > 0).then(|| steps[place(cell)].to_string());
        let (main, detail) = match numbers {
            Some((visit, moment)) => shown_labels(picture.numbers, moment, visit),
            None if end.is_some() => (None, step),
            None => (step, None),
        };
        let main = end.map(|end| end.sign(view.cell < NUMBERS)).or(main);
        let is_covered = picture.marks.contains(&(Mark::Player, cell));
        let detail = detail.filter(|_| view.cell >= ALL_NUMBERS && !is_covered);

        match cost.filter(|_| has_costs).map(brief) {
            Some(cost) if view.cell >= ALL_NUMBERS || (view.cell >= 34.0 && main.is_some()) => {
                face.corner(cost, Align::Left)
            }
            Some(cost) if main.is_none() => face.line(cost, 0.5, 0.42, 13.0, false),
            _ => {}
        }
        let (height, size) = if main.is_some() { (0.8, 0.21) } else { (0.52, 0.25) };
        if let Some(main) = main {
            let is_low = view.cell < ALL_NUMBERS && view.cell >= 34.0 && has_costs;
            let size = if end.is_some() && view.cell < ALL_NUMBERS {
                0.55
            } else if detail.is_some() {
                0.33
            } else {
                0.4
            };
            face.line(main, if is_low { 0.62 } else { 0.49 }, size, 48.0, true);
        }
        if let Some(detail) = detail {
            face.line(detail, height, size, 22.0, false);
        }
        if let Some(sign) = visit
            .and_then(|visit| change_sign(picture.moment?, visit))
            .filter(|_| view.cell >= NUMBERS)
        {
            face.corner(sign.into(), Align::Right);
        }
        if let Some(parent) = visit
            .and_then(|visit| visit.parent?.cell())
            .filter(|_| view.cell >= NUMBERS && !on_path[place(cell)])
        {
            arrows.push(arrow(view, cell, parent, 1.0, palette.muted()));
        }
    }
    under.append(&mut arrows);
}

fn shown_labels(
    numbers: Numbers,
    moment: Moment,
    visit: Visit,
) -> (Option<String>, Option<String>) {
    let (key, parts) = labels(moment, visit);
    let is_waiting = visit.status == Status::Open && !moment.traits().is_recursive();
    match numbers {
        Numbers::Unsummed if is_waiting => (None, parts),
        Numbers::Expanded if is_waiting => (None, None),
        _ => (key, parts),
    }
}

/// The number that the algorithm goes by, and what it is made of.
fn labels(moment: Moment, visit: Visit) -> (Option<String>, Option<String>) {
    let traits = moment.traits();
    let [key, g, h] =
        [traits.key(), Quantity::G, Quantity::H].map(|it| visit.numbers.get(it).known());
    let parts = match (g, h) {
        (Some(g), Some(h)) if traits.uses_f() => {
            let weight = moment.timeline().rules().map_or(1.0, Rules::weight_in_force);
            Some(format!("{}+{}", brief(g), brief(weight * h)))
        }
        (Some(g), _) if traits.key() != Quantity::G => Some(format!("g {}", brief(g))),
        _ => None,
    };
    (key.map(brief), parts)
}

/// What the step in view did to a cell.
pub fn change_sign(moment: Moment, visit: Visit) -> Option<&'static str> {
    let is_fresh = moment.step() == visit.queued && visit.parent.is_some();
    (is_fresh && !moment.traits().is_recursive()).then_some(match visit.arrival {
        Arrival::Opened | Arrival::Duplicated => "+",
        Arrival::Improved | Arrival::Reopened => "↓",
        Arrival::Overwritten => "≠",
    })
}

/// A small arrowhead on the edge of `cell` that points at its parent.
pub fn arrow(view: &Transform, cell: Cell, parent: Cell, weight: f64, fill: Color) -> Shape {
    let (right, down) =
        (f64::from((parent.col - cell.col).signum()), f64::from((parent.row - cell.row).signum()));
    let (center, length) = (view.center(cell), (right * right + down * down).sqrt());
    let size = weight * (view.cell * 0.06).clamp(2.5, 6.0) / length;
    let base: Point =
        (center.0 - 0.5 + right * view.cell * 0.45, center.1 - 0.5 + down * view.cell * 0.45);
    let at = |ahead: f64, aside: f64| {
        (
            base.0 + size * (ahead * right - aside * down),
            base.1 + size * (ahead * down + aside * right),
        )
    };
    Shape::Triangle { corners: [at(1.2, 0.0), at(-0.5, 0.95), at(-0.5, -0.95)], fill }
}

/// Writes on one cell.
struct Face<'a> {
    rect: Rect,
    color: Color,
    shapes: &'a mut Vec<Shape>,
}

impl Face<'_> {
    /// A centered line, `height` of the way down. Its size is a share of the cell's, up to `most`.
    fn line(&mut self, text: String, height: f64, size: f64, most: f64, bold: bool) {
        let at = (self.rect.center().0, self.rect.y + self.rect.height * height);
        self.write(
            at,
            text,
            (self.rect.width * size).min(most),
            if bold { 0.84 } else { 0.92 },
            bold,
            Align::Center,
        );
    }

    fn corner(&mut self, text: String, align: Align) {
        let (size, rect) = ((self.rect.width * 0.2).clamp(8.5, 22.0), self.rect);
        let (x, is_sign) = if align == Align::Left {
            (rect.x + 0.4 * size, false)
        } else {
            (rect.right() - 0.25 * size, true)
        };
        self.write(
            (x, rect.y + 0.8 * size),
            text,
            if is_sign { 1.3 * size } else { size },
            0.85,
            is_sign,
            align,
        );
    }

    /// Shrinks a text to a share of the cell's width, and leaves out what is then too small to read.
    fn write(&mut self, at: Point, text: String, size: f64, share: f64, bold: bool, align: Align) {
        let size = size.max(8.0).min(self.rect.width * share / text_width(&text, 1.0));
        if size >= 6.5 {
            self.shapes.push(Shape::text(at, text, size, bold, align, self.color));
        }
    }
}
