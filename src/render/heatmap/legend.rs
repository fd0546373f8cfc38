//! The column beside a heatmap that says what each colour and mark means.

use super::marks::{self, Start};
use super::scale::extremes;
use super::{Heatmap, Scale, Tile};
use crate::render::color::{Color, EMPTY, FAINT_INK, WALL};
use crate::render::draw::{Align, Canvas, Font, Label, Point, Rect};
use crate::render::words::{grouped, percent, power_of_ten, round_step, trimmed};

/// Whole numbers get a swatch each up to this many, and a bar past it.
const MOST_SWATCHES: usize = 13;
/// Sizes in the layout's units.
const SWATCH: f32 = 20.0;
const ROW: f32 = 25.0;
const BAR: f32 = 280.0;

enum Key {
    Color(Color),
    Blocked,
    Enemy,
    Wall,
    Start(Start),
}

enum Entry {
    Heading(String),
    Key(Key, String),
    /// The palette from the bottom up, with labels at positions from 0 to 1.
    Bar(Vec<Color>, Vec<(f64, String)>),
    Space,
}

pub(super) struct Legend {
    entries: Vec<Entry>,
    unit: f32,
    font: Font,
}

impl Legend {
    pub fn new(map: &Heatmap) -> Self {
        let mut entries = scale_entries(map);
        let start = Start::for_tiles(&map.layout, map.marked.len());
        let keys = [
            (!map.empty_label.is_empty(), Key::Color(EMPTY), &*map.empty_label),
            (map.tiles.contains(&Tile::Blocked), Key::Blocked, "blocked"),
            (!map.enemies.is_empty(), Key::Enemy, "enemy"),
            (!map.walls.is_empty() && map.layout.shows_walls(), Key::Wall, "wall"),
            (!map.marked.is_empty(), Key::Start(start), &*map.marked_label),
        ];
        let present = keys.into_iter().filter(|(present, ..)| *present);
        entries.extend(present.map(|(_, key, name)| Entry::Key(key, name.to_owned())));
        let unit = map.layout.unit;
        Self { entries, unit, font: Font::regular(15.0 * unit) }
    }

    pub fn width(&self) -> f32 {
        let widths = self.entries.iter().map(|entry| match entry {
            Entry::Heading(text) => self.font.width(text),
            Entry::Key(_, text) => self.indent() + self.font.width(text),
            Entry::Bar(_, ticks) => {
                self.indent() + self.font.widest(ticks.iter().map(|(_, text)| text))
            }
            Entry::Space => 0.0,
        });
        widths.fold(0.0, f32::max)
    }

    pub fn height(&self) -> f32 {
        self.entries.iter().map(|entry| self.height_of(entry)).sum()
    }

    fn indent(&self) -> f32 {
        (SWATCH + 9.0) * self.unit
    }

    fn height_of(&self, entry: &Entry) -> f32 {
        self.unit
            * match entry {
                Entry::Heading(_) => 20.0,
                Entry::Key(..) => ROW,
                Entry::Bar(..) => BAR + 12.0,
                Entry::Space => 8.0,
            }
    }

    pub fn draw(&self, canvas: &mut Canvas, [x, mut y]: Point) {
        let side = (SWATCH * self.unit) as i64;
        let label = |text: &str, x: f32, y: f32| Label::new(text, self.font, [x, y], Align::Start);
        for entry in &self.entries {
            match entry {
                Entry::Heading(text) => canvas.text(&label(text, x, y + 0.5 * self.font.size)),
                Entry::Key(key, text) => {
                    let rect = Rect::new([x as i64, y as i64], [side; 2]);
                    key.draw(canvas, rect, self.unit);
                    canvas.text(&label(text, x + self.indent(), rect.center()[1]));
                }
                Entry::Bar(palette, ticks) => {
                    let (left, top) = (x as i64, (y + 4.0 * self.unit) as i64);
                    let height = (BAR * self.unit) as i64;
                    for row in 0..height {
                        let level = (height - 1 - row) as usize * palette.len() / height as usize;
                        canvas.fill(Rect::new([left, top + row], [side, 1]), palette[level]);
                    }
                    let levels = palette.len() as f64;
                    for (position, text) in ticks {
                        let centre_of_level = (position * (levels - 1.0) + 0.5) / levels;
                        let row = top + (height as f64 * (1.0 - centre_of_level)) as i64;
                        canvas.fill(
                            Rect::new([left + side, row], [side / 4, self.unit as i64]),
                            FAINT_INK,
                        );
                        canvas.text(&label(text, x + self.indent(), row as f32));
                    }
                }
                Entry::Space => {}
            }
            y += self.height_of(entry);
        }
    }
}

impl Key {
    fn draw(&self, canvas: &mut Canvas, rect: Rect, unit: f32) {
        canvas.fill(rect, EMPTY);
        let side = rect.width;
        match *self {
            Self::Color(color) => canvas.fill(rect, color),
            Self::Blocked => marks::blocked(canvas, rect),
            Self::Enemy => marks::enemy(canvas, rect),
            Self::Wall => {
                canvas.fill(Rect::new([rect.x, rect.y + side * 2 / 5], [side, side / 5]), WALL)
            }
            Self::Start(Start::Ring) => Start::Ring.draw(canvas, rect.grown(-side * 2 / 5), unit),
            Self::Start(style) => style.draw(canvas, rect, unit),
        }
    }
}

fn scale_entries(map: &Heatmap) -> Vec<Entry> {
    let palette = map.scale.palette(map.colormap);
    let swatches = |names: Vec<String>| -> Vec<Entry> {
        palette
            .iter()
            .zip(names)
            .map(|(&color, name)| Entry::Key(Key::Color(color), name))
            .collect()
    };
    let bar = |ticks: Vec<(f64, String)>| {
        let placed = ticks.into_iter().map(|(value, text)| (map.scale.position(value), text));
        vec![Entry::Bar(palette.clone(), spaced(placed.collect()))]
    };
    let (label, body) = match map.scale {
        Scale::Kinds(ref names) => return swatches(names.clone()),
        Scale::Whole { ref label, low, high } => {
            let (least, most) = extremes(&map.tiles);
            let name = |value: u64| match grouped(value) {
                text if value == high && most > high as f32 => format!("≥ {text}"),
                text if value == low && least < low as f32 => format!("≤ {text}"),
                text => text,
            };
            if palette.len() <= MOST_SWATCHES {
                (label, swatches((low..=high).map(name).collect()))
            } else {
                let step = round_step((high - low) as f64 / 8.0) as usize;
                let inner = (low.next_multiple_of(step as u64)..high).step_by(step);
                let values = [low].into_iter().chain(inner).chain([high]);
                (label, bar(values.map(|value| (value as f64, name(value))).collect()))
            }
        }
        Scale::Share { ref label, low, high } => {
            let inner = (low.log10().ceil() as i32..=high.log10().floor() as i32).map(|exponent| {
                let share = 10_f64.powi(exponent);
                match exponent {
                    -5.. => (share, format!("{}%", trimmed(100.0 * share, 3))),
                    _ => (share, format!("{}%", power_of_ten(exponent + 2))),
                }
            });
            let end = |share: f64| [(share, percent(100.0 * share))];
            (label, bar(end(low).into_iter().chain(inner).chain(end(high)).collect()))
        }
    };
    let heading = label.lines().map(|line| Entry::Heading(line.to_owned()));
    heading.chain([Entry::Space]).chain(body).chain([Entry::Space]).collect()
}

/// Both ends, and the ticks between that stand clear of their neighbours.
fn spaced(ticks: Vec<(f64, String)>) -> Vec<(f64, String)> {
    const CLEARANCE: f64 = 20.0 / BAR as f64;
    let last = ticks.len() - 1;
    let mut below = f64::MIN;
    let clear = ticks.into_iter().enumerate().filter(|&(index, (position, _))| {
        let keep = index == last || (position - below >= CLEARANCE && 1.0 - position >= CLEARANCE);
        below = if keep { position } else { below };
        keep
    });
    clear.map(|(_, tick)| tick).collect()
}
