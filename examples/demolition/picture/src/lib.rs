//! Draws the match as SVG. `fixgen port --keep picture` has left this crate and its glam in floats.

use glam::{Vec2, vec2};

/// A body's corners, in metres.
pub type Outline = Vec<Vec2>;

/// One frame of the match.
pub struct Panel {
    pub frame: usize,
    /// Each peer's.
    pub hashes: [u64; 2],
    /// The players' balls come first.
    pub bodies: Vec<Outline>,
    /// Where the peers first showed the bodies.
    pub guesses: Vec<Outline>,
}

const PIXELS_PER_METRE: f32 = 25.0;
const BALLS: [&str; 2] = ["#4cc2ff", "#ffb347"];
const BLOCK: &str = "#a9b7d0";
const GUESS: &str = "#ff5c8a";

/// The picture has a background of its own, so it reads on a light page and on a dark one.
pub fn draw(panels: &[Panel; 4]) -> String {
    let placed = panels.iter().enumerate().map(|(index, panel)| {
        let (x, y) = (227 + 426 * (index % 2), 226 + 256 * (index / 2));
        format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", draw_panel(panel))
    });
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="880" height="560" viewBox="0 0 880 560" font-family="system-ui, sans-serif" font-size="13" fill="{BLOCK}" stroke-linejoin="round">
<title>Two peers knock down a tower under rollback, and have the same hash at every frame</title>
<rect x="0.5" y="0.5" width="879" height="559" rx="14" fill="#111827" stroke="#374357"/>
{}<rect x="252" y="529" width="12" height="12"/><text x="272" y="540">confirmed</text>
<rect x="372" y="529" width="12" height="12" fill="none" stroke="{GUESS}"/><text x="392" y="540">a peer's wrong guess, since rolled back</text>
</svg>
"##,
        placed.collect::<String>()
    )
}

/// The origin is the middle of the ground.
fn draw_panel(Panel { frame, hashes, bodies, guesses }: &Panel) -> String {
    let mut parts = vec![
        r##"<rect x="-200" y="-205" width="400" height="205" fill="#1a2336" stroke="#374357"/>"##
            .into(),
        format!(r#"<text x="-190" y="-185" font-weight="600">Frame {frame}</text>"#),
    ];
    for ((hash, colour), (x, anchor)) in
        hashes.iter().zip(BALLS).zip([(-200, "start"), (200, "end")])
    {
        parts.push(format!(
            r#"<text x="{x}" y="19" text-anchor="{anchor}" font-family="ui-monospace, monospace" fill="{colour}">{hash:016x}</text>"#
        ));
    }
    for (guess, body) in guesses.iter().zip(bodies.iter().cycle()) {
        if guess.iter().zip(body).any(|(guessed, real)| guessed.distance(*real) > 0.1) {
            parts.push(format!(
                r#"<polygon points="{}" fill="none" stroke="{GUESS}"/>"#,
                points(guess)
            ));
        }
    }
    for (index, body) in bodies.iter().enumerate() {
        let colour = BALLS.get(index).unwrap_or(&BLOCK);
        parts.push(format!(
            r##"<polygon points="{}" fill="{colour}" stroke="#1a2336"/>"##,
            points(body)
        ));
    }
    parts.join("\n") + "\n"
}

fn points(outline: &Outline) -> String {
    let pixels = outline.iter().map(|corner| corner * vec2(1.0, -1.0) * PIXELS_PER_METRE);
    pixels.map(|Vec2 { x, y }| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}
