//! Draws what each peer saw, as SVG. This is ordinary float code.

use fixgen::StateHash;
use lockstep_simulation::{HALF_HEIGHT, HALF_WIDTH, PLAYERS, Sprite, World};

use crate::game::Game;

const PIXELS_PER_METRE: f32 = 25.0;
const SHIPS: [&str; PLAYERS] = ["#4cc2ff", "#ffb347"];
const PUCK: &str = "#a9b7d0";
const GUESS: &str = "#ff5c8a";

/// The picture has a background of its own, so it reads on a light page and on a dark one.
pub fn draw([first, second]: &[Game; PLAYERS]) -> String {
    let (left, right) = (panel(first, 0), panel(second, 1));
    let [blue, orange] = SHIPS;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="880" height="470" viewBox="0 0 880 470" font-family="system-ui, sans-serif" font-size="13" fill="#a9b7d0" stroke-linecap="round" stroke-linejoin="round">
<title>Two peers guess each other's moves, roll back, and reach the same state hash</title>
<rect x="0.5" y="0.5" width="879" height="469" rx="14" fill="#111827" stroke="#374357"/>
<g transform="translate(227 190)">
{left}</g>
<g transform="translate(653 190)">
{right}</g>
<g transform="translate(0 444)" stroke-width="2.5">
<path d="M187 0h12" stroke="{blue}"/><path d="M203 0h12" stroke="{orange}"/><text x="224" y="4">confirmed path</text>
<path d="M362 0h28" stroke="{GUESS}"/><text x="399" y="4">wrong guess, rolled back</text>
<circle cx="604" r="6"/><text x="619" y="4">puck</text>
</g>
</svg>
"##
    )
}

/// One peer's arena, centred on the origin, over a chart of its rollbacks.
fn panel(game: &Game, player: usize) -> String {
    let [x, y] = [HALF_WIDTH, HALF_HEIGHT].map(|metres| metres.to_f32() * PIXELS_PER_METRE);
    let (width, height, title) = (2.0 * x, 2.0 * y, -y - 15.0);
    let (colour, frame, hash) = (SHIPS[player], game.world.frame, game.world.state_hash());
    let mut parts = vec![
        format!(
            r#"<text x="-{x}" y="{title}" font-size="16" font-weight="600" fill="{colour}">Peer {player}</text>"#
        ),
        format!(
            r##"<text x="{x}" y="{title}" text-anchor="end">hash at frame {frame}: <tspan font-family="ui-monospace, monospace" fill="#6ee7a8">{hash:016x}</tspan></text>"##
        ),
        format!(
            r##"<rect x="-{x}" y="-{y}" width="{width}" height="{height}" rx="8" fill="#1a2336" stroke="#374357"/>"##
        ),
    ];

    let confirmed: Vec<&World> = game.history.iter().map(|(_, world)| world).collect();
    let bodies = 0..game.world.bodies.len();
    for body in PLAYERS..bodies.end {
        parts.push(trail(confirmed.iter().copied(), body, PUCK, 1.0, 0.22));
    }
    for worlds in &game.rollbacks {
        let other = 1 - player;
        let Sprite { x, y, .. } = sprite(&worlds[worlds.len() - 1], other);
        parts.push(trail(worlds, other, GUESS, 1.8, 1.0));
        parts.push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.2" fill="{GUESS}"/>"#));
    }
    for (ship, colour) in SHIPS.into_iter().enumerate() {
        parts.push(trail(confirmed.iter().copied(), ship, colour, 2.2, 1.0));
    }
    parts.extend(bodies.map(|body| disc(sprite(&game.world, body), SHIPS.get(body).copied())));

    let (base, count) = (y + 56.0, game.rollbacks.len());
    let bars = game.rollbacks.iter().map(|worlds| {
        let across = width * worlds[0].frame as f32 / frame as f32 - x;
        format!("M{across:.1} {base}v-{}", 3 * (worlds.len() - 1))
    });
    let (bars, label) = (bars.collect::<String>(), base + 20.0);
    parts.extend([
        format!(r#"<path d="{bars}" stroke="{GUESS}" stroke-width="3" stroke-linecap="butt"/>"#),
        format!(r##"<path d="M-{x} {base}h{width}" stroke="#56647d"/>"##),
        format!(r#"<text x="-{x}" y="{label}">0</text><text x="{x}" y="{label}" text-anchor="end">{frame}</text>"#),
        format!(r#"<text y="{label}" text-anchor="middle">{count} rollbacks, by frame and depth</text>"#),
    ]);
    parts.join("\n") + "\n"
}

fn sprite(world: &World, body: usize) -> Sprite {
    world.bodies[body].sprite(PIXELS_PER_METRE)
}

fn trail<'a>(
    worlds: impl IntoIterator<Item = &'a World>,
    body: usize,
    colour: &str,
    width: f32,
    opacity: f32,
) -> String {
    let sprites = worlds.into_iter().map(|world| sprite(world, body));
    let mut points: Vec<_> = sprites.map(|Sprite { x, y, .. }| format!("{x:.1},{y:.1}")).collect();
    points.dedup();
    let points = points.join(" ");
    format!(
        r#"<polyline fill="none" stroke="{colour}" stroke-width="{width}" opacity="{opacity}" points="{points}"/>"#
    )
}

/// A puck, or a ship in its colour.
fn disc(Sprite { x, y, radius, degrees }: Sprite, ship: Option<&str>) -> String {
    let (colour, arrow) = match ship {
        Some(colour) => (colour, r##"<path d="M9 0L-6 7L-3 0L-6 -7z" fill="#111827"/>"##),
        None => (PUCK, ""),
    };
    format!(
        r##"<g transform="translate({x:.1} {y:.1}) rotate({degrees:.0})"><circle r="{radius:.1}" fill="{colour}" stroke="#1a2336" stroke-width="1.5"/>{arrow}</g>"##
    )
}
