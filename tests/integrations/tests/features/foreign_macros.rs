//! Other crates' macros and attributes, in and around annotated code.

use clap::Parser;
use fixgen::{Error, Q8_8, fixed};
use serde::{Deserialize, Serialize};

fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future)
}

#[test]
#[fixed(Q8_8, saturating)]
fn the_arguments_of_json() {
    let (count, x) = (3u8, 100.0f32);
    let value =
        serde_json::json!([count as f32 / 2.0, { "square": x * x, "list": [-0.25, null] }, -x]);
    assert_eq!(value.to_string(), r#"[1.5,{"list":[-0.25,null],"square":127.996},-100.0]"#);
}

#[test]
fn the_branches_of_select() {
    macro_rules! polling {
        ($sum:expr) => {
            #[fixed(Q8_8, saturating)]
            async fn poll(x: f32) -> f32 {
                tokio::select! {
                    y = async { x }, if $sum * 2 == 10 && x * x > 1.0 => y * y,
                    else => 0.0,
                }
            }
        };
    }
    polling!(4 + 1);
    assert_eq!(block_on(poll(Q8_8::from_int(100))), Q8_8::MAX);
}

const OUTSIDE: usize = 6;

#[fixed(Q8_8, wrapping)]
mod assertions {
    const SIDE: usize = 4;
    const STEP: f32 = 0.25;
    static_assertions::const_assert_eq!(SIDE * SIDE, 16);
    static_assertions::const_assert!(super::OUTSIDE % super::OUTSIDE == 0 && STEP * STEP < STEP);
}

#[test]
fn the_arguments_of_clap() {
    #[fixed(Q8_8)]
    #[derive(Parser)]
    struct Options {
        #[arg(long, default_value_t = -1.0 / 4.0, value_parser = clap::value_parser!(f32))]
        offset: f32,
        #[cfg_attr(test, arg(long, num_args = 1.., default_values_t = [0.5, std::f32::consts::PI]))]
        gains: Vec<f64>,
        #[fixed(skip)]
        #[arg(long, default_value_t = 1e-9)]
        real: f64,
    }
    let Options { offset, gains, real } = Options::parse_from(["program"]);
    assert_eq!((offset.to_raw(), gains, real), (-64, [128, 804].map(Q8_8::from_raw).into(), 1e-9));
}

#[fixed(Q8_8)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 2]", into = "[f32; 2]")]
struct Span {
    start: f32,
    length: f32,
}

#[fixed(Q8_8)]
impl From<[f32; 2]> for Span {
    fn from([start, end]: [f32; 2]) -> Self {
        Self { start, length: end - start }
    }
}

#[fixed(Q8_8)]
impl From<Span> for [f32; 2] {
    fn from(span: Span) -> Self {
        [span.start, span.start + span.length]
    }
}

/// Its conversion is not under the attribute.
#[fixed(Q8_8)]
#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Kilo(f32);

impl TryFrom<f64> for Kilo {
    type Error = &'static str;

    fn try_from(units: f64) -> Result<Self, Self::Error> {
        Q8_8::checked_from_f64(units / 1000.0).map(Self).ok_or("too large")
    }
}

#[test]
fn the_types_that_serde_converts_through() {
    let span: Span = serde_json::from_str("[0.5,2.0]").unwrap();
    assert_eq!((span.length.to_raw(), &*serde_json::to_string(&span).unwrap()), (384, "[0.5,2.0]"));
    assert_eq!(serde_json::from_str::<Kilo>("2500.0").unwrap().0.to_raw(), 640);
}

#[tracing::instrument(skip_all, err)]
#[fixed(Q8_8, fallible)]
fn traced(x: f32) -> Result<f32, Error> {
    let own = || x + 1.0;
    Ok(own() * x)
}

#[tracing::instrument(skip_all, ret)]
#[fixed(Q8_8, fallible)]
async fn traced_later(x: f32) -> Option<f32> {
    Some(x * x)
}

#[async_trait::async_trait]
trait Square {
    async fn square(&self, x: Q8_8) -> Result<Q8_8, Error>;
}

#[async_trait::async_trait]
#[fixed(Q8_8, fallible)]
impl Square for () {
    async fn square(&self, x: f32) -> Result<f32, Error> {
        Ok(x * x)
    }
}

#[async_trait::async_trait]
impl Square for u8 {
    #[fixed(Q8_8, fallible)]
    async fn square(&self, x: f32) -> Result<f32, Error> {
        Ok(x * x)
    }
}

#[test]
fn fallible_returns_through_what_another_attribute_has_wrapped_around_it() {
    for (whole, fits) in [(2, true), (100, false)] {
        let x = Q8_8::from_int(whole);
        let results = [
            traced(x).ok(),
            block_on(traced_later(x)),
            block_on(().square(x)).ok(),
            block_on(0.square(x)).ok(),
        ];
        assert_eq!(results, [6, 4, 4, 4].map(|whole| fits.then(|| Q8_8::from_int(whole))));
    }
}
