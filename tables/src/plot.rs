//! Draws each table's function above its error.

use std::ops::Range;
use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::error::{Error, refuse};
use crate::file;
use crate::source::Source;

const PANEL_SIZE: (u32, u32) = (800, 280);
const FONT: &str = "sans-serif";
const VALUE_COLOUR: RGBColor = RGBColor(0, 114, 178);
const ERROR_COLOUR: RGBColor = RGBColor(213, 94, 0);

type Drawn = Result<(), Box<dyn std::error::Error>>;

impl Source {
    /// Draws each table's function and error into an SVG file. Needs the `plot` feature.
    pub fn write_plot(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        file::replace(path, self.__svg()?).map_err(|cause| Error::io("write", path, cause))
    }

    /// The plot's text, for the `fixgen` command. It may change in any release.
    #[doc(hidden)]
    pub fn __svg(&self) -> Result<String, Error> {
        if self.traces.is_empty() {
            refuse!("there is no table to plot, only constants");
        }
        let mut svg = String::new();
        self.draw(&mut svg).map_err(Error::new)?;
        Ok(svg)
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let rows = 2 * self.traces.len();
        let page = SVGBackend::with_string(svg, (PANEL_SIZE.0, PANEL_SIZE.1 * rows as u32))
            .into_drawing_area();
        page.fill(&WHITE)?;
        for ((title, trace), panels) in
            self.traces.iter().zip(page.split_evenly((rows, 1)).chunks(2))
        {
            let values = trace.columns().map(|column| (column.x, column.y));
            panel(&panels[0], title, "value", values, VALUE_COLOUR)?;
            let errors = trace.columns().flat_map(|column| {
                [(column.x, column.least_error), (column.x, column.greatest_error)]
            });
            let title = format!("worst error {:.3e}", trace.worst_error());
            panel(&panels[1], &title, "error (table − exact)", errors, ERROR_COLOUR)?;
        }
        Ok(page.present()?)
    }
}

fn panel(
    area: &DrawingArea<SVGBackend, Shift>,
    title: &str,
    y_label: &str,
    points: impl Iterator<Item = (f64, f64)> + Clone,
    colour: RGBColor,
) -> Drawn {
    let (x_axis, y_axis) =
        (axis(points.clone().map(|(x, _)| x)), axis(points.clone().map(|(_, y)| y)));
    let mut chart = ChartBuilder::on(area)
        .caption(title, (FONT, 18))
        .margin(12)
        .x_label_area_size(40)
        .y_label_area_size(80)
        .build_cartesian_2d(x_axis.clone(), y_axis.clone())?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style((FONT, 14))
        .x_desc("x")
        .y_desc(y_label)
        .x_label_formatter(&|&x| tick(x, &x_axis))
        .y_label_formatter(&|&y| tick(y, &y_axis))
        .draw()?;
    chart.draw_series(LineSeries::new(points, colour))?;
    Ok(())
}

/// The extent of `values` with a margin, and never too short for plotters to divide.
fn axis(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (least, greatest) = values.fold((f64::MAX, f64::MIN), |(least, greatest), value| {
        (least.min(value), greatest.max(value))
    });
    let margin = if least == greatest { 1.0 } else { (greatest - least) / 50.0 };
    let margin = margin.max(greatest.abs() * 1e-6);
    least - margin..greatest + margin
}

fn tick(value: f64, axis: &Range<f64>) -> String {
    // Ticks are sums of steps, so they carry rounding errors, even at zero.
    match value.abs() {
        size if size < (axis.end - axis.start) * 1e-9 => "0".to_owned(),
        1e-3..1e6 => format!("{}", value as f32),
        _ => format!("{:e}", value as f32),
    }
}
